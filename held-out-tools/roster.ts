// The models of a round, as the ledger fixed them before they were asked, with their answers.
import { CheckError, InputError } from "../lib/base/errors.ts";
import type { Bank } from "../lib/records/bank.ts";
import type { RawAnswer } from "../lib/records/raw_answer.ts";
import { listRawAnswerFiles, type RoundFolder } from "../lib/rounds/folder.ts";
import { streamRawAnswers } from "../lib/rounds/raw_answers.ts";
import { readRedacted } from "./redaction.ts";
import { sortedBy } from "./draw.ts";
import type { Sending } from "./ledger.ts";

/** One side of the comparison: its questions, and the folder of their answers. */
export interface QuestionSet {
  round: RoundFolder;
  bank: Bank;
}

export interface RosterModel {
  id: string;
  /** Its name at the API with each route that answered: all that tells snapshots apart. */
  snapshots: string[];
  isComplete: boolean;
  public: RawAnswer[];
  private: RawAnswer[];
}

/** Every model that a round's sendings name, by id. */
export function readRoster(
  sendings: readonly Sending[],
  sides: Record<"public" | "private", QuestionSet>,
): RosterModel[] {
  const paraphrases = sendings.at(-1)?.parafrases ?? 0;
  const recipients = new Map(sendings.flatMap(({ modelos }) => modelos.map((m) => [m.id, m])));
  const answersOf = (side: QuestionSet): Map<string, RawAnswer[]> =>
    Map.groupBy(
      readRedacted(side.round.folder, () => readSide(side, paraphrases, recipients)),
      ({ modelo }) => modelo,
    );
  const [seen, unseen] = [answersOf(sides.public), answersOf(sides.private)];
  const questions = [sides.public, sides.private].flatMap(({ bank }) => bank.itens)
    .reduce((total, { parafrases }) => total + Math.min(paraphrases, parafrases.length), 0);

  return sortedBy([...recipients.values()], ({ id }) => id).map(({ id, modelo }) => {
    const own = { public: seen.get(id) ?? [], private: unseen.get(id) ?? [] };
    const routes = new Set(own.private.map(({ versao_modelo }) => versao_modelo ?? modelo));
    const snapshots = [...routes].sort().map((route) => `${modelo} as ${route}`);
    const isComplete = own.public.length + own.private.length === questions;
    return { id, snapshots, isComplete, ...own };
  });
}

/** Refuses a model that lacks answers, since its gap would be over only a part of the set. */
export function assertComplete(roster: readonly RosterModel[]): void {
  const ids = roster.filter(({ isComplete }) => !isComplete).map(({ id }) => id);
  if (ids.length === 0) return;
  throw new CheckError(
    `The run is incomplete for ${ids.join(", ")}. Run the same held-out executar again or, ` +
      "for a model that can never finish, add --sem ID",
  );
}

/** The answers that count. The round may hold more: other models, modes and wordings. */
function readSide(
  { round, bank }: QuestionSet,
  paraphrases: number,
  roster: ReadonlyMap<string, unknown>,
): RawAnswer[] {
  const prompts = new Map(bank.itens.map(({ id, parafrases }) => [id, parafrases]));
  const answers: RawAnswer[] = [];
  for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
    const { modelo, modo, item_id, parafrase } = answer;
    if (modo !== "seco" || parafrase >= paraphrases || !roster.has(modelo)) continue;
    const prompt = prompts.get(item_id)?.[parafrase];
    if (prompt === undefined || prompt !== answer.prompt) {
      throw new InputError(`${place}: answers a question that is not in the bank`);
    }
    answers.push(answer);
  }
  return answers;
}
