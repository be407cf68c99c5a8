import { join } from "node:path";
import { writeAtomically } from "../base/files.ts";
import { type Measurement, measureRatio, median, peakMemory, runDeno } from "./measure.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { checkerPage } from "../pages/checker/page.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { launchChromium, openFile } from "../testing/browser.ts";
import { denoArguments } from "../testing/workspace.ts";

const PLANS = 2000;
const PROSE =
  "As duplas recebem o material da aula, e a professora circula para ouvir as dúvidas.\n";
const FLOOR = `for (const { name } of Deno.readDirSync(Deno.args[0])) {
  Deno.readTextFileSync(Deno.args[0] + "/" + name).match(/E[IFM]\\d\\d[A-Z]{2,3}\\d{2,3}/gi);
}`;

/** Some 5 KB: three right citations and a code in prose. Every third plan has a wrong text too. */
export function planOf({ learnings }: AnswerKey, number: number): string {
  const [a, b, c, d, e] = [0, 1, 2, 3, 4].map((n) =>
    learnings[(7 * number + 131 * n) % learnings.length]!
  );
  const skills = [a, b, c].map((one) => `- ${one!.code}: ${one!.statement}\n`);
  if (number % 3 === 0) skills.push(`- ${d!.code}: ${e!.statement}\n`);
  const prose = PROSE.repeat(25);
  return `Plano ${number}\n\nHabilidades\n${skills.join("")}\n${prose}Retomar a ${
    e!.code
  } em casa.\n${prose}`;
}

/** `conferir` exits with 1 when it finds the wrong texts. */
const EXIT_CODES = [0, 1];

export async function measureChecker(scratch: string): Promise<Measurement[]> {
  const key = await loadPinnedKey({ edition: CORRECTED_KEY });
  const [folder, floor, page] = ["planos", "floor.js", "conferir.html"].map((name) =>
    join(scratch, name)
  ) as [string, string, string];
  for (let number = 0; number < PLANS; number++) {
    writeAtomically(join(folder, `${number}.md`), planOf(key, number));
  }
  writeAtomically(floor, FLOOR);
  writeAtomically(page, checkerPage(key));
  const command = [...denoArguments("conferir"), folder];
  const speed = await measureRatio("conferir, 2,000 plans / read and search", 15, {
    work: () => runDeno(command, EXIT_CODES),
    reference: () => runDeno(["run", "--allow-read", floor, folder]),
  });
  const peak = await peakMemory(command, EXIT_CODES);
  // Twenty pages of 3 KB.
  const plan = Array.from({ length: 12 }, (_, number) => planOf(key, number)).join("\n");
  return [
    speed,
    { name: "conferir, 2,000 plans: peak memory", value: peak, limit: 400, unit: "MB" },
    {
      name: "The checker's page: a 20-page plan",
      value: await timeToAnswer(page, plan),
      limit: 200,
      unit: "ms",
    },
  ];
}

/** In a page just opened, from the click until the frame with the result. The median of five. */
async function timeToAnswer(path: string, plan: string): Promise<number> {
  const browser = await launchChromium();
  try {
    const times = await Array.fromAsync(Array(5), async () => {
      await using opened = await openFile(browser, path);
      await opened.page.fill("#text", plan);
      return await opened.page.evaluate(async () => {
        const start = performance.now();
        document.getElementById("check")?.click();
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        if (!document.querySelector(".note")) throw new Error("Nothing was checked");
        return performance.now() - start;
      });
    });
    return median(times);
  } finally {
    await browser.close();
  }
}
