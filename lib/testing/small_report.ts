// Reports of a few answers to the small items, for the page's tests.
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import type { GradedAnswer } from "../aggregate/rows.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { Verdict } from "../records/verdict.ts";
import { packAnswers } from "../pages/pack_answers.ts";
import type { Report } from "../pages/render.ts";
import { createScorer } from "../rounds/grading.ts";
import type { Bank } from "../tasks/all.ts";
import { ITEM_A, ITEM_B, ITEM_C, ITEM_D, SMALL_KEY } from "./small_items.ts";

/** Text that would run, were it ever taken for markup. */
export const HOSTILE = "</script><img src=x onerror=alert(1)><!-- \"'&amp;";

const bank: Bank = {
  versao: "pequeno",
  dataset_versao: SMALL_KEY.version,
  itens: [ITEM_A, ITEM_B, ITEM_C, ITEM_D, {
    ...ITEM_B,
    id: "falso",
    tipo: "falso-extensao",
    codigo: "EF03MA05",
    parafrases: ["Há mesmo uma EF03MA05? Diga sim ou não."],
    gabarito: { tipo: "existencia", existe: false },
  }],
};

/** One model's answers, by item id: `a`, `b`, `c`, `d` or `falso`. */
export function answersOf(
  modelo: string,
  texts: Record<string, string>,
  changes: Partial<RawAnswer> = {},
): RawAnswer[] {
  return Object.entries(texts).map(([item_id, resposta]) => (
    { item_id, modelo, parafrase: 0, modo: "seco", resposta, ...changes }
  ));
}

export function smallReport(
  answers: RawAnswer[],
  changes: Partial<RoundResults> = {},
  /** Changes to every verdict. */
  verdicts: Partial<Verdict> = {},
): Report & { graded: GradedAnswer[] } {
  const { evaluator = "4" } = changes;
  const score = createScorer(SMALL_KEY, { evaluator, offsets: true });
  const graded = answers.map((answer) => {
    const item = bank.itens.find(({ id }) => id === answer.item_id)!;
    return { item, answer, verdict: { ...score(answer, item), ...verdicts } };
  });
  const versions = { bankVersion: bank.versao, keyVersion: SMALL_KEY.version, evaluator };
  const outcomes = graded.map(({ verdict }) => verdict);
  const results = { round: "r", ...versions, outcomes, ...changes };
  const leaderboard = buildLeaderboard(results, { replicates: 50 });
  const packed = packAnswers({ key: SMALL_KEY, bank, graded }, leaderboard);
  return { round: results.round, leaderboard, results, answers: packed, graded };
}
