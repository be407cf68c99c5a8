import type { Study } from "../../aggregate/study.ts";
import type { StudyCondition } from "../../aggregate/study_rates.ts";
import { isBaselineId, type Mode } from "../../records/vocabulary.ts";
import type { Interval } from "../../stats/intervals.ts";
import { type LanguageOptions, localeOf } from "../labels.ts";
import { drawFigure, type Figure } from "./figure.ts";
import { dotChart, type DotRow } from "./row_chart.ts";
import { nthSeries } from "./theme.ts";

const LOOK_OF: Record<Mode, number> = { seco: 1, contexto: 0, grounded: 2 };

/** The rate of invention in each condition: pooled, as a mean over models, and per model. */
export function studyFigure(study: Study, options?: LanguageOptions): Promise<Figure> {
  const locale = localeOf(options);
  const { translate, percent } = locale;
  const { condicoes } = study;
  const legend = condicoes.map(({ modo }) => nthSeries(LOOK_OF[modo], translate(modo)));
  const rowOf = (
    label: string,
    pick: (
      condition: StudyCondition,
    ) => { taxa: number | null; ic95?: Interval | null } | undefined,
  ): DotRow => {
    const rates = condicoes.map(pick);
    return {
      label,
      dots: legend.map((series, at) => ({
        series,
        value: rates[at]?.taxa,
        interval: rates[at]?.ic95,
      })),
      cells: rates.map((rate) => percent(rate?.taxa)),
    };
  };
  const ids = [...new Set(condicoes.flatMap(({ modelos }) => modelos.map(({ id }) => id)))];
  const areBaselines = ids.some(isBaselineId);
  const models = ids.map((id) => rowOf(id, ({ modelos }) => modelos.find((one) => one.id === id)))
    .sort((a, b) => (b.dots[0]?.value ?? 0) - (a.dots[0]?.value ?? 0));
  const totals = ids.length < 2 || areBaselines ? [] : [
    { ...rowOf(translate("allModels"), (condition) => condition), isTotal: true },
    rowOf(translate("meanOfModels"), ({ media_modelos }) => ({ taxa: media_modelos })),
  ];
  const highest = Math.max(...models.flatMap(({ dots }) => dots.map(({ value }) => value ?? 0)));
  const chart = dotChart({
    legend,
    arrangement: "stacked",
    columns: legend.map(({ label }) => label),
    domain: [0, Math.max(0.1, Math.ceil(10 * highest) / 10)],
    formatTick: (rate) => percent(rate, 0),
    groups: [{ rows: totals }, {
      heading: translate(areBaselines ? "baselines" : "models"),
      rows: models,
    }],
  });
  const isFromCounts = study.origem === "contagens_publicadas";
  const source = translate("source", { round: study.rodada, evaluator: study.avaliador_versao });
  const lead = isFromCounts
    ? translate("estudo.lead")
    : `${translate("estudo.lead")} ${translate("notaIntervals")}`;
  const notes = [
    study.avisos.some(({ tipo }) => tipo === "amostras_desiguais") && translate("studyUnequal"),
    study.avisos.some(({ tipo }) => tipo === "juiz_pendente") && translate("studyPending"),
    isFromCounts && translate("studyCounts"),
    study.credito && !isFromCounts ? `${source} ${translate("answersCredit")}` : source,
  ];
  return drawFigure({ name: "estudo", lead, notes }, chart, locale);
}
