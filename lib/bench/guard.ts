// The checker in a product: on a request's path in Node, and on a log of conversations.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { writeAtomically } from "../base/files.ts";
import { jsonLines } from "../base/sheet_table.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { buildPackage } from "../package/build.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { denoArguments } from "../testing/workspace.ts";
import { planOf } from "./checker.ts";
import { type Measurement, measureRatio, median, peakMemory } from "./measure.ts";

const REPLIES = 3000;
const TIMED = `import { readFileSync } from "node:fs";
import { check } from "./check.mjs";
console.log(JSON.stringify(JSON.parse(readFileSync("replies.json", "utf8")).map((reply) => {
  const start = performance.now();
  check(reply);
  return performance.now() - start;
})));`;

export async function measureGuard(scratch: string): Promise<Measurement[]> {
  const key = await loadPinnedKey({ edition: CORRECTED_KEY });
  await buildPackage(key, scratch);
  Deno.renameSync(join(scratch, "check.js"), join(scratch, "check.mjs"));
  // Three right citations each, and a wrong text in every third.
  const replies = Array.from({ length: REPLIES }, (_, n) => planOf(key, n).slice(0, 2000));
  writeAtomically(join(scratch, "replies.json"), JSON.stringify(replies));
  const node = (program: string): () => string => {
    const path = join(scratch, `${crypto.randomUUID()}.mjs`);
    writeAtomically(path, program);
    return () => execFileSync("node", [path], { cwd: scratch, encoding: "utf8" });
  };
  const ready = (name: string, reply?: string): Promise<Measurement> =>
    measureRatio(`${name} / an empty Node`, 3, {
      work: node(`import { check } from "./check.mjs"; check(${JSON.stringify(reply)});`),
      reference: node(""),
      repeats: 21,
    });
  const each = median(JSON.parse(node(TIMED)()));
  return [
    { name: "check, a 2 KB reply in Node", value: each * 1000, limit: 1000, unit: "µs" },
    await ready("Node to its first reply, a right one", replies[1]),
    await ready("The same, with a wrong text", replies[0]),
  ];
}

export async function measureLogs(scratch: string): Promise<Measurement[]> {
  const key = await loadPinnedKey({ edition: CORRECTED_KEY });
  const [log, sheet] = [join(scratch, "conversas.jsonl"), join(scratch, "conversas.csv")];
  const command = [
    ...denoArguments("conferir"),
    log,
    "--coluna=messages",
    "--json",
    "--saida",
    sheet,
  ];
  const [few = 0, many = 0] = await Array.fromAsync([5000, 500_000], (count) => {
    writeAtomically(log, jsonLines(conversations(key, count)));
    return peakMemory(command, [1]);
  });
  const [name, detail] = [
    "Peak memory, 500,000 / 5,000 conversations",
    `${many.toFixed(0)} MB / ${few.toFixed(0)} MB`,
  ];
  return [{ name, value: many / few, limit: 2, unit: "×", detail }];
}

/** Every fifth has a wrong text, with a word that no other has. */
function* conversations({ learnings }: AnswerKey, count: number): Generator<object> {
  for (let n = 0; n < count; n++) {
    const [own, other] = [7 * n, 7 * n + 131].map((at) => learnings[at % learnings.length]!);
    const text = n % 5 ? own!.statement : `${other!.statement} (turma ${n.toString(36)})`;
    yield {
      messages: [
        { role: "user", content: `O que diz a ${own!.code}?` },
        { role: "assistant", content: `Aqui está:\n\n(${own!.code}) ${text}` },
      ],
    };
  }
}
