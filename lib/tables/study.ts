// The grounding study's two main tables.
import { hasEnoughAnswers } from "../aggregate/completeness.ts";
import { isMemorizer, type Study } from "../aggregate/study.ts";
import type {
  InvalidCause,
  StudyCondition,
  StudyDifference,
  StudyRates,
} from "../aggregate/study_rates.ts";
import type { Locale } from "../language/labels.ts";
import type { Mode } from "../records/vocabulary.ts";
import { type Cell, type Medium, outOf, type Table, tableOf } from "./table.ts";

/** A rate over the few answers that were valid would stand for all of them, and is not shown. */
export function hasEnoughValid({ outras_respostas: others }: StudyRates): boolean {
  const perguntas = others?.respostas;
  return !perguntas || hasEnoughAnswers({ perguntas, validas: perguntas - others.invalidas });
}

/** Whether both sides of a change have enough valid answers. The pairs that are left are no sample. */
export function isEstablished({ de, para, modelo }: StudyDifference, study: Study): boolean {
  return study.condicoes.filter(({ modo }) => modo === de || modo === para)
    .every((one) => hasEnoughValid(one.modelos.find(({ id }) => id === modelo) ?? one));
}

export function studiedModels({ condicoes }: Study): string[] {
  return [...new Set(condicoes.flatMap(({ modelos }) => modelos.map(({ id }) => id)))];
}

/** A model's name, with a sign if the held-out test flagged it. */
export function studiedName(study: Study, id: string, name: string = id): string {
  return isMemorizer(study, id) ? `${name} ‡` : name;
}

function modeName(mode: Mode, medium: Medium, { translate }: Locale): string {
  return medium === "terminal" ? mode : translate(mode);
}

/** A rate over too few valid answers says so. The page does not show it at all. */
export function conditionsTable(study: Study, medium: Medium, locale: Locale): Table {
  const { translate, percent, range } = locale;
  const isFull = medium === "terminal";
  const isShown = (condition: StudyCondition): boolean => isFull || hasEnoughValid(condition);
  const rateCell = (condition: StudyCondition): Cell => {
    const { taxa, ic95, eventos, n } = condition;
    const note = hasEnoughValid(condition) ? "" : translate("tooFewValid");
    if (!isShown(condition)) return { text: percent(null), note };
    const interval = ic95 ? range(ic95, percent) : undefined;
    return {
      text: percent(taxa),
      counts: outOf(eventos, n, locale),
      note,
      interval,
      style: "strong",
    };
  };
  return tableOf(study.condicoes, [
    [translate("condition"), ({ modo }) => modeName(modo, medium, locale)],
    [isFull ? "Pooled rate" : translate("studyColumn.rate"), rateCell],
    isFull && ["3/n", ({ teto_3n }) => percent(teto_3n)],
    !isFull &&
    [
      translate("invalid"),
      ({ outras_respostas: others }) => outOf(others?.invalidas, others?.respostas, locale),
    ],
    studiedModels(study).length > 1 &&
    [translate("meanOfModels"), (one) => percent(isShown(one) ? one.media_modelos : null)],
    isFull && [translate("models"), ({ modelos }) => String(modelos.length)],
  ], { notes: study.condicoes.flatMap((one) => invalidCauses(one, locale)) });
}

function invalidCauses(
  { modo, outras_respostas }: StudyCondition,
  { translate, number }: Locale,
): string[] {
  const causes = Object.entries(outras_respostas?.invalidas_por_causa ?? {})
    .sort(([, a], [, b]) => b - a)
    .map(([cause, count]) => `${translate(cause as InvalidCause).toLowerCase()} (${number(count)})`)
    .join("; ");
  return causes ? [translate("invalidBecause", { condition: translate(modo), causes })] : [];
}

/** A sentence on the changes that {@linkcode differencesTable} leaves out, if there are any. */
export function unmeasuredChanges(study: Study, medium: Medium, locale: Locale): string {
  const pairs = (study.diferencas ?? [])
    .filter((one) => !one.modelo && !one.tarefa && !isEstablished(one, study))
    .map(({ de, para }) => [de, para].map((mode) => modeName(mode, medium, locale)).join(" → "));
  return pairs.length === 0 ? "" : locale.translate([
    "Com tão poucas respostas válidas, não se mediu a mudança em: {pairs}.",
    "With so few valid answers, no change was measured for: {pairs}.",
  ], { pairs: pairs.join("; ") });
}

/** The change between conditions, on the same questions. The terminal has it by task and model too. */
export function differencesTable(study: Study, medium: Medium, locale: Locale): Table {
  const { translate, number, signed, range, probability } = locale;
  const isFull = medium === "terminal";
  const points = (share: number): string => signed(100 * share);
  const all = study.diferencas?.filter((one) => isEstablished(one, study)) ?? [];
  const hasOneModel = studiedModels(study).length === 1;
  const shown = all.filter(({ modelo, tarefa }) =>
    isFull ? !modelo || !hasOneModel : !modelo && !tarefa
  );
  const hasTotal = (from: Mode, to: Mode): boolean =>
    shown.some(({ de, para, modelo }) => de === from && para === to && !modelo);
  return tableOf(shown, [
    [
      translate("condition"),
      ({ de, para, modelo, tarefa }) =>
        (modelo ?? tarefa) && hasTotal(de, para)
          ? ""
          : [de, para].map((mode) => modeName(mode, medium, locale)).join(" → "),
    ],
    isFull &&
    [
      "Over",
      ({ modelo, tarefa }) =>
        modelo ? studiedName(study, modelo) : tarefa ? `task ${tarefa}` : "all",
      {
        isName: true,
      },
    ],
    [
      isFull ? "Points" : translate("points"),
      ({ diferenca, ic95, p }) => ({
        text: points(diferenca),
        interval: ic95 ? range(ic95, points) : undefined,
        style: p < 0.05 ? "strong" : undefined,
      }),
    ],
    [translate("pValue"), ({ p }) => probability(p)],
    [translate("pair.all"), ({ pares }) => number(pares)],
    [translate("pair.better"), ({ mcnemar }) => number(mcnemar.melhoraram)],
    [translate("pair.worse"), ({ mcnemar }) => number(mcnemar.pioraram)],
    isFull && ["McNemar p", ({ mcnemar }) => probability(mcnemar.p)],
    isFull && ["by item", ({ mcnemar }) => probability(mcnemar.p_por_item)],
  ], { notes: [translate("pReading")] });
}
