import { describe, expect, it } from "vitest";
import { RunDisplay } from "./run_display.ts";

function display(size) {
  const screen = {
    text: "",
    time: 0,
    size,
    now: () => screen.time,
    write: (text) => void (screen.text += text),
  };
  const shown = new RunDisplay(screen);
  const advance = (time, answered) => {
    screen.time = time;
    shown.handle({ type: "progress", model: "m", answered, total: 100, costUsd: answered / 100 });
  };
  return { screen, shown, advance };
}

describe("RunDisplay", () => {
  it("logs a plain line now and then, with the time left at this run's own pace", () => {
    const { screen, advance } = display();
    advance(0, 50);
    advance(1000, 51);
    advance(10_000, 60);
    expect(screen.text).toBe("m  50/100  US$ 0.50  starting\nm  60/100  US$ 0.60  40 s left\n");
  });

  it("redraws in place on a terminal, within its width", () => {
    const { screen, advance } = display(() => ({ columns: 10, rows: 24 }));
    advance(0, 10);
    advance(1000, 20);
    expect(screen.text).toBe("m  10/100\n\x1b[1F\x1b[Jm  20/100\n");
  });

  it("mentions a repeated retry once, and disarms a server's escape codes", () => {
    const { screen, shown } = display();
    const retry = { type: "retry", model: "m", kind: "transient", message: "\x1b[2J", waitMs: 900 };
    shown.handle(retry);
    shown.handle(retry);
    expect(screen.text).toBe("m: trying again in 1 s: \\x1b[2J\n");
  });
});
