// The answers that claim something, with the signs of error that need no answer key to be read.
import { answerName, questionName } from "../records/vocabulary.ts";
import { mean } from "../stats/summary.ts";
import { similarityOf, wordingOf } from "../text/alignment.ts";
import { fold } from "../text/fold.ts";
import { outlineText } from "../text/outline.ts";
import { type AnswerRow, answerRows, type GradedAnswer } from "../aggregate/rows.ts";
import type { Round } from "../rounds/round.ts";

/** An answer that gives a statement (task A) or bets on a code (task D). */
export interface ClaimRow extends AnswerRow {
  /** The model's maker or, where that is unknown, the model itself. */
  empresa: string;
  /** The statement or the code that it gives. Empty if no passage is worded as a statement. */
  alegacao: string;
  /** Whether it is anything but the faithful text or the right code. Only this takes the key. */
  errado: boolean;
  /**
   * Its mean similarity, from 0 to 1, to what the model claims under the item's other wordings.
   * One that got no claim counts 0. `null` if there is no other valid answer.
   */
  consistencia: number | null;
  /** Its similarity to the closest claim that another maker's model made to the same question. */
  acordo: number | null;
}

/**
 * A row for each claim. Texts are alike by the words that they share in order; codes are the same
 * or not. Baselines are left out, and a round whose raw answers are not at hand has none.
 */
export function claimRows(round: Pick<Round, "hasAnswers" | "results" | "answers">): ClaimRow[] {
  if (!round.hasAnswers) return [];
  const results = round.results();
  const claims = new Map(
    Array.from(round.answers(), (one) => [answerName(one.answer), claimOf(one)]),
  );
  const entries = answerRows(results)
    .filter((row) => /[AD]/.test(row.tarefa) && !row.linha_de_base && claims.has(answerName(row)))
    .filter(({ veredito }) => veredito !== "resposta_invalida")
    .map((row) => {
      const claim = claims.get(answerName(row));
      const empresa = results.names?.get(row.modelo)?.empresa ?? row.modelo;
      const words: unknown[] = row.tarefa === "A" ? wordingOf(fold(claim ?? "")).words : [claim];
      return { row, claim, empresa, words: claim ? words : [] };
    });
  type Entry = (typeof entries)[number];
  const itemOf = ({ row }: Entry): string => `${row.modo}/${row.modelo}/${row.item_id}`;
  const questionOf = ({ row }: Entry): string =>
    `${row.modo}/${questionName(row.item_id, row.parafrase)}`;
  const [byItem, byQuestion] = [Map.groupBy(entries, itemOf), Map.groupBy(entries, questionOf)];

  return entries.flatMap((entry) => {
    const { row, claim, empresa } = entry;
    if (claim === undefined || row.acerto === null) return [];
    const likeness = ({ words }: Entry): number => similarityOf(entry.words, words);
    const own = byItem.get(itemOf(entry))!.filter((other) => other !== entry);
    const others = byQuestion.get(questionOf(entry))!.filter((other) => other.empresa !== empresa);
    return {
      ...row,
      empresa,
      alegacao: claim,
      errado: row.acerto < 1,
      consistencia: own.length > 0 ? mean(own.map(likeness)) : null,
      acordo: others.length > 0 ? Math.max(...others.map(likeness)) : null,
    };
  });
}

/**
 * `undefined` for an answer that claims nothing. A verdict's own passage will not do for task A,
 * since the evaluator picks it with the key in hand; this takes the first worded as a statement.
 */
function claimOf({ answer: { resposta }, verdict }: GradedAnswer): string | undefined {
  const { tarefa, veredito, postura, evidencia } = verdict;
  if (tarefa === "D") {
    return veredito === "correto" || veredito === "incorreto" ? evidencia?.trecho : undefined;
  }
  if (postura !== "afirma" && postura !== "ressalva") return undefined;
  const [passage] = outlineText(resposta).flatMap(({ statements }) => statements);
  return passage ? resposta.slice(passage.start, passage.end) : "";
}
