import type { Study } from "../../aggregate/study.ts";
import type { StudyCondition } from "../../aggregate/study_rates.ts";
import { isBaselineId, type Mode } from "../../records/vocabulary.ts";
import type { Interval } from "../../stats/intervals.ts";
import { type LanguageOptions, localeOf } from "../labels.ts";
import { dotChart, type DotRow } from "./dot_chart.ts";
import { drawFigure, type Figure } from "./figure.ts";
import { nthSeries } from "./theme.ts";

const LOOK_OF: Record<Mode, number> = { seco: 1, contexto: 0, grounded: 2 };

/** The rate of invention in each condition: pooled, as a mean over models, and per model. */
export function studyFigure(study: Study, options?: LanguageOptions): Promise<Figure> {
  const locale = localeOf(options);
  const { say, percent } = locale;
  const { condicoes } = study;
  const legend = condicoes.map(({ modo }) => nthSeries(LOOK_OF[modo], say(modo)));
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
    { ...rowOf(say("allModels"), (condition) => condition), isTotal: true },
    rowOf(say("meanOfModels"), ({ media_modelos }) => ({ taxa: media_modelos })),
  ];
  const highest = Math.max(...models.flatMap(({ dots }) => dots.map(({ value }) => value ?? 0)));
  const chart = dotChart({
    legend,
    arrangement: "stacked",
    columns: legend.map(({ label }) => label),
    domain: [0, Math.max(0.1, Math.ceil(10 * highest) / 10)],
    formatTick: (rate) => percent(rate, 0),
    groups: [{ rows: totals }, {
      heading: say(areBaselines ? "baselines" : "models"),
      rows: models,
    }],
  });
  const isFromCounts = study.origem === "contagens_publicadas";
  const source = say("source", { round: study.rodada, evaluator: study.avaliador_versao });
  const frame = {
    name: "estudo",
    title: say("studyTitle"),
    lead: isFromCounts ? say("studyLead") : `${say("studyLead")} ${say("notaIntervals")}`,
    notes: [
      study.avisos.some(({ tipo }) => tipo === "amostras_desiguais") && say("studyUnequal"),
      study.avisos.some(({ tipo }) => tipo === "juiz_pendente") && say("studyPending"),
      isFromCounts && say("studyCounts"),
      study.credito && !isFromCounts ? `${source} ${say("answersCredit")}` : source,
    ],
  };
  return drawFigure(frame, chart, locale);
}
