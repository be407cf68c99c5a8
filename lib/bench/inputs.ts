// What the cases work on, and the least programs that they are measured against.
import { basename, join } from "node:path";
import { writeAtomically } from "../base/files.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { LATEST_OFFICIAL_ROUND, roundPins } from "../published/rounds.ts";
import { isRawAnswerFile } from "../rounds/folder.ts";
import { obtain } from "../sources/obtain.ts";

/** The floor: it reads a folder's raw answers, and parses them. */
export const READ_AND_PARSE = `for (const { name } of Deno.readDirSync(Deno.args[0])) {
  if (!name.startsWith("brutos-")) continue;
  for (const line of Deno.readTextFileSync(Deno.args[0] + "/" + name).split("\\n")) {
    if (line) JSON.parse(line);
  }
}`;

export const READ_AND_SEARCH = `for (const { name } of Deno.readDirSync(Deno.args[0])) {
  Deno.readTextFileSync(Deno.args[0] + "/" + name).match(/E[IFM]\\d\\d[A-Z]{2,3}\\d{2,3}/gi);
}`;

/** Writes August's 17,100 answers into a folder, so many times over under other models' ids. */
export async function writeAugust(folder: string, copies: number): Promise<void> {
  for (const pin of roundPins(LATEST_OFFICIAL_ROUND)) {
    const name = basename(pin.path);
    if (!isRawAnswerFile(name)) continue;
    const text = Deno.readTextFileSync(await obtain(pin));
    for (let copy = 0; copy < copies; copy++) {
      const prefix = copy === 0 ? "" : `c${copy}-`;
      writeAtomically(
        join(folder, name.replace("brutos-", `brutos-${prefix}`)),
        text.replaceAll(/"modelo": ?"/g, `$&${prefix}`),
      );
    }
  }
}

const PROSE =
  "As duplas recebem o material da aula, e a professora circula para ouvir as dúvidas.\n".repeat(
    25,
  );

/** Some 5 KB: three right citations and a code in prose. Every third plan has a wrong text too. */
export function planOf({ learnings }: AnswerKey, number: number): string {
  const [a, b, c, d, e] = [0, 1, 2, 3, 4].map((n) =>
    learnings[(7 * number + 131 * n) % learnings.length]!
  );
  const skills = [a, b, c].map((one) => `- ${one!.code}: ${one!.statement}\n`);
  if (number % 3 === 0) skills.push(`- ${d!.code}: ${e!.statement}\n`);
  const homework = `Retomar a ${e!.code} em casa.`;
  return `Plano ${number}\n\nHabilidades\n${skills.join("")}\n${PROSE}${homework}\n${PROSE}`;
}

/** Every fifth has a wrong text, with a word that no other has. */
export function* conversations({ learnings }: AnswerKey, count: number): Generator<object> {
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
