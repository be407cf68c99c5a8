import { describe, expect, it } from "vitest";
import { entryTarget } from "./entry_target.ts";

const json = (value) => typeof value === "string" ? value : JSON.stringify(value);
/** An event is its data, or its name and its data. */
const sse = (...events) =>
  events.map((one) =>
    Array.isArray(one) ? `event: ${one[0]}\ndata: ${json(one[1])}\n\n` : `data: ${json(one)}\n\n`
  ).join("");
const lines = (...values) => values.map((one) => `${json(one)}\n`).join("");
const chat = (delta, finish_reason = null) => ({ choices: [{ delta, finish_reason }] });
const typed = (type, delta?) => ({ type, delta });
const CHAT = "choices.0.delta.content";
const ANSWER = "Sim, é 5.";

/** Asks one target once for each body. A stream's content type is often wrong, so none is sent. */
async function ask(bodies, caminhoResposta?) {
  const queue = [...bodies];
  const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
  await using server = Deno.serve(options, () => new Response(queue.shift()));
  const baseUrl = `http://127.0.0.1:${server.addr.port}`;
  const entry = { id: "p", provedor: "http", baseUrl, corpo: ["{{prompt}}"], caminhoResposta };
  const target = await entryTarget(entry, {});
  const outcomes = [];
  for (const _ of bodies) outcomes.push(await target.complete({ turns: [] }).catch((e) => e));
  return outcomes;
}

/** Protocols that always mark their end, each with the path to its pieces. */
const MARKED = {
  "Chat Completions": [
    ": ping\n\n" + sse(
      chat({ role: "assistant", content: "", reasoning_content: "Não" }),
      chat({ content: "Sim, " }),
      chat({ content: "é 5." }),
      chat({}, "stop"),
      "[DONE]",
    ),
    CHAT,
  ],
  "the Responses API": [
    sse(
      typed("response.created"),
      { type: "response.output_item.added", item: { id: "c", phase: "commentary" } },
      { ...typed("response.output_text.delta", "Vou ver."), item_id: "c" },
      typed("response.reasoning_summary_text.delta", "Não"),
      typed("response.output_text.delta", "Sim, "),
      typed("response.output_text.delta", "é 5."),
      typed("response.completed"),
    ),
    "delta",
  ],
  "the AI SDK's events": [
    sse(
      typed("start-step"),
      typed("reasoning-delta", "Não"),
      { type: "tool-output-error", errorText: "Falhou" },
      typed("text-delta", "Sim, "),
      typed("text-delta", "é 5."),
      { type: "finish", finishReason: "stop" },
      "[DONE]",
    ),
  ],
  "the AI SDK's older lines": [
    lines(
      'f:{"messageId":"m"}',
      'g:"Não"',
      '9:{"toolName":"t"}',
      '0:"Sim, "',
      '2:["x"]',
      '0:"é 5."',
      'd:{"finishReason":"stop"}',
    ),
  ],
  "Ollama's lines": [
    lines({ response: "Sim, ", done: false }, { response: "é 5.", done: true }),
    "response",
  ],
};

const OTHERS = {
  "plain pieces": [sse(["status", "Buscando"], "Sim,", " é ", "5", ".", ["end", "ok"])],
  "quoted pieces, with CRLF": [sse('"Sim, "', '"é 5."', "[DONE]").replaceAll("\n", "\r\n")],
  "lines with no end": [lines({ t: "Sim, " }, { id: 1 }, { t: "é 5." }), "t"],
  "named events": [
    sse(
      ["thinking", { t: "Não" }],
      ["aviso", { t: "Olá" }],
      ["token", { t: "Sim, " }],
      ["toolResult", { t: "Não" }],
      ["token", { t: "é 5." }],
      ["done", { t: ANSWER }],
    ),
    "t",
  ],
  "kinds under other names": [
    sse({ kind: "status", t: "Não" }, { event_type: "thinking", t: "Não" }, { t: ANSWER }),
    "t",
  ],
  "events with no blank line": [
    sse({ t: "Sim, " }, { t: "é 5." }, "[DONE]").replaceAll("\n\n", "\n"),
    "t",
  ],
  "Flowise's events": [
    sse({ event: "token", data: ANSWER }, { event: "end", data: "[DONE]" })
      .replaceAll("data: ", "message:\ndata:"),
    "data",
  ],
  "thoughts among parts": [lines({ p: { t: "Não", thought: true } }, { p: { t: ANSWER } }), "p.t"],
  "all the text so far": [sse({ t: "Sim" }, { t: "Sim, é" }, { t: ANSWER }), "t"],
  "all of it again": [sse({ t: "Sim, " }, { t: "é 5." }, { t: ANSWER, done: true }), "t"],
};

describe("a streamed reply", () => {
  for (const [name, [body, path]] of Object.entries({ ...MARKED, ...OTHERS })) {
    it(`gives the answer alone, from ${name}`, async () => {
      expect(await ask([body], path)).toMatchObject([{ text: ANSWER, stop: "fim" }]);
    });
  }

  for (const [name, [body, path]] of Object.entries(MARKED)) {
    it(`gives no part of an answer, wherever ${name} is cut`, async () => {
      // Its first few characters could as well be a plain answer.
      const cuts = Array.from(body, (_, length) => body.slice(0, length)).slice(14)
        .filter((cut, index) => index % 7 === 0 || cut.endsWith("\n"));
      const texts = (await ask(cuts, path)).flatMap(({ text }) => text ?? []);
      expect(texts.filter((text) => text !== ANSWER)).toEqual([]);
    });
  }

  it("is cut if it lacks the end that the product's others had", async () => {
    const piece = sse({ t: "Sim" });
    expect(await ask([`${piece}event: end\n\n`, piece], "t"))
      .toMatchObject([{ text: "Sim" }, { kind: "transient" }]);
  });

  it("is a failure to try again if it reports an error after some text", async () => {
    const piece = sse({ t: "Sim" });
    const bodies = [
      piece + sse(["error", "Caiu"], "[DONE]"),
      piece + "event: error\n\n",
      piece + sse({ error: { message: "Caiu" } }, "[DONE]"),
      piece + sse({ type: "error", t: "Caiu" }),
      piece + sse(typed("abort"), "[DONE]"),
      piece + sse({ finish_reason: "error" }, "[DONE]"),
      lines({ t: "Sim" }, { erro: "Caiu" }),
      lines('0:"Sim"', '3:"Caiu"', 'd:{"finishReason":"stop"}'),
    ];
    for (const body of bodies) {
      expect(await ask([body], "t")).toMatchObject([{ kind: "transient" }]);
    }
  });

  it("keeps why it stopped", async () => {
    const bodies = ["length", "content_filter"].map((why) => sse(chat({ content: "Si" }, why)));
    expect(await ask(bodies, CHAT)).toMatchObject([{ stop: "max_tokens" }, { stop: "recusa" }]);
  });

  it("is refused, with the reason, if the answer cannot be told from the rest", async () => {
    const refusals = [
      [sse({ a: { b: "Sim" } }), "t", "It has text at a.b"],
      [sse("conectado", { t: "Sim" }), undefined, 'no "caminhoResposta"'],
      [sse(["um", { t: "Sim" }], ["dois", { t: "Não" }]), "t", "um, dois"],
      [sse("Um\nDois"), undefined, "belongs to no event"],
    ];
    for (const [body, path, message] of refusals) {
      expect(await ask([body], path))
        .toMatchObject([{ kind: "rejected", message: expect.stringContaining(message) }]);
    }
  });

  it("ends at [DONE] on a connection that stays open, and fails on one that breaks", async () => {
    const open = (text, then?) =>
      new ReadableStream({
        start: (stream) => stream.enqueue(new TextEncoder().encode(text)),
        pull: then,
      });
    const bodies = [
      open(sse("Si"), (stream) => stream.error("The stand-in breaks its connection")),
      open(sse("Sim.", "[DONE]")),
    ];
    expect(await ask(bodies)).toMatchObject([{ kind: "transient" }, { text: "Sim." }]);
  });
});
