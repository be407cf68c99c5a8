import type { Bank } from "../records/bank.ts";
import type { Manifest } from "../records/manifest.ts";
import type { IncompleteModel } from "../records/seal.ts";
import { type AnswerIdentity, type Mode, questionName } from "../records/vocabulary.ts";
import { selectQuestions } from "../run/questions.ts";

/**
 * The models that lack some of their mode's questions. Those are all that any run in the manifest
 * set out to ask; with no run on record, the whole bank in the paraphrases that were answered.
 */
export function findIncompleteModels(
  answers: readonly AnswerIdentity[],
  bank: Bank,
  manifest: Manifest,
): IncompleteModel[] {
  const modes = new Set([...answers, ...manifest.execucoes].map(({ modo }) => modo));
  return [...modes].flatMap((modo) => {
    const inMode = answers.filter((answer) => answer.modo === modo);
    const planned = plannedQuestions(modo, inMode, bank, manifest);
    const byModel = Map.groupBy(inMode, ({ modelo }) => modelo);
    const launched = manifest.execucoes.filter((run) => run.modo === modo)
      .flatMap(({ modelos }) => modelos.map(({ id }) => id));
    return [...new Set([...byModel.keys(), ...launched])].sort().flatMap((id) => {
      const respostas = byModel.get(id)?.filter((a) =>
        planned.has(questionName(a.item_id, a.parafrase))
      ).length ?? 0;
      return respostas < planned.size ? [{ id, modo, respostas, esperadas: planned.size }] : [];
    });
  });
}

function plannedQuestions(
  mode: Mode,
  answers: readonly AnswerIdentity[],
  bank: Bank,
  manifest: Manifest,
): Set<string> {
  const answered = 1 + answers.reduce((last, { parafrase }) => Math.max(last, parafrase), 0);
  const plans = manifest.execucoes.filter(({ modo }) => modo === mode).map(({ flags }) => flags);
  const questions = new Set<string>();
  for (const plan of plans.length > 0 ? plans : [undefined]) {
    const selection = {
      limit: plan?.limite ?? undefined,
      paraphrases: plan?.parafrases ?? answered,
    };
    for (const { item, paraphrase } of selectQuestions(bank, selection)) {
      questions.add(questionName(item.id, paraphrase));
    }
  }
  return questions;
}
