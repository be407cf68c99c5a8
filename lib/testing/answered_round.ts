// A small round on the invented curriculum, answered by two scripted respondents.
import { globSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../base/files.ts";
import { readJsonLines, writeJson } from "../base/json.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { generateBank } from "../items/generate.ts";
import { BASELINES } from "../providers/baselines.ts";
import { type Verdict, VerdictSchema } from "../records/verdict.ts";
import { openRound, rawAnswerFile, roundFile, type RoundFolder } from "../rounds/folder.ts";
import type { Bank, Item } from "../tasks/all.ts";
import { inventedKey } from "./invented_curriculum.ts";
import type { Workspace } from "./workspace.ts";

const key = inventedKey();
const sizes = {
  a: 6,
  "b-real": 4,
  "falso-extensao": 4,
  "falso-profundo": 0,
  "falso-combinacao": 0,
  c: 3,
  d: 4,
};
const bank = generateBank(key, { design: "v2", seed: 1, sizes });
const oracle = BASELINES.find(({ id }) => id === "base-gabarito");

const RESPONDENTS: Record<string, (item: Item) => string> = {
  certo: (item) => oracle?.answer({ item, prompt: "" }, key) ?? "",
  chuta: () => "Sim. EF01MA01: Reconhecer muitas coisas importantes para a vida em sociedade.",
};

/** Writes round `r`, with the raw answers of `certo` and `chuta`, under the workspace's results. */
export function writeAnsweredRound(
  space: Workspace,
): { round: RoundFolder; key: AnswerKey; bank: Bank } {
  const round = openRound("r", join(space.folder, "resultados"));
  writeJson(roundFile(round, "bank"), bank);
  for (const [modelo, answer] of Object.entries(RESPONDENTS)) {
    const lines = bank.itens.map((item) => {
      const identity = { item_id: item.id, modelo, parafrase: 0, modo: "seco" };
      return JSON.stringify({ ...identity, resposta: answer(item), custo_usd: 0.01 }) + "\n";
    });
    writeAtomically(rawAnswerFile(round, modelo, "seco"), lines);
  }
  return { round, key, bank };
}

export function readVerdicts(round: RoundFolder): Verdict[] {
  const lines = readJsonLines(VerdictSchema, roundFile(round, "verdicts"));
  return Array.from(lines, ({ record }) => record);
}

/** Rewrites a file, and fails if that changes nothing. */
export function editFile(path: string, edit: (text: string) => string): void {
  const before = Deno.readTextFileSync(path);
  const after = edit(before);
  if (after === before) throw new Error(`The edit left ${path} as it was`);
  Deno.writeTextFileSync(path, after);
}

/** The text of every file under a folder, by its path there. */
export function textsUnder(folder: string): Record<string, string> {
  const files = globSync("**", { cwd: folder })
    .filter((file) => Deno.statSync(join(folder, file)).isFile);
  return Object.fromEntries(files.map((file) => [file, Deno.readTextFileSync(join(folder, file))]));
}
