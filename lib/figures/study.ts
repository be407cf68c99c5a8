import { isMemorizer, type Study } from "../aggregate/study.ts";
import type { StudyCondition, StudyRates } from "../aggregate/study_rates.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { sourceNote } from "../tables/leaderboard.ts";
import { hasEnoughValid, studiedModels, studiedName } from "../tables/study.ts";
import { canvasOf, drawFigure, type Figure, type FigureOptions } from "./figure.ts";
import { dotChart, type DotRow, rateOfCount } from "./row_chart.ts";
import { modeSeries } from "./theme.ts";

const INVALID = [
  "{count} de {all} respostas inválidas",
  "{count} of {all} answers invalid",
] as const;

/** The rate of invention in each condition: pooled, as a mean over models, and per model. */
export function studyFigure(study: Study, options?: FigureOptions): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, percent } = locale;
  const { condicoes } = study;
  const legend = condicoes.map(({ modo }) => modeSeries(modo, translate(modo)));
  const rowOf = (
    label: string,
    pick: (condition: StudyCondition) => StudyRates | undefined,
    isMean = false,
  ): DotRow => {
    const rates = condicoes.map(pick).map((own) => {
      if (!own || !hasEnoughValid(own)) return undefined;
      return isMean ? { ...own, taxa: own.media_modelos, ic95: null } : own;
    });
    return {
      label,
      dots: legend.map((series, at) => ({
        series,
        value: rates[at]?.taxa,
        interval: rates[at]?.ic95,
      })),
      cells: rates.map((rate) =>
        isMean ? percent(rate?.taxa) : rateOfCount(rate?.taxa, rate?.n, locale).replace(" ", "\n")
      ),
    };
  };
  const ids = studiedModels(study);
  const nameOf = (id: string): string => studiedName(study, id, options?.names?.get(id));
  const areBaselines = ids.some(isBaselineId);
  const models = ids.map((id) =>
    rowOf(nameOf(id), ({ modelos }) => modelos.find((one) => one.id === id))
  )
    .sort((a, b) => (b.dots[0]?.value ?? 0) - (a.dots[0]?.value ?? 0));
  const totals = ids.length < 2 || areBaselines ? [] : [
    { ...rowOf(translate("allModels"), (condition) => condition), isTotal: true },
    rowOf(translate("meanOfModels"), (condition) => condition, true),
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
  }, locale);
  const isFromCounts = study.origem === "contagens_publicadas";
  const source = sourceNote([study], locale);
  const lead = isFromCounts
    ? translate("estudo.lead")
    : `${translate("estudo.lead")} ${translate("notaIntervals")}`;
  const withheld = condicoes.flatMap(({ modo, modelos }) =>
    modelos.filter((model) => !hasEnoughValid(model)).map(({ id, outras_respostas: others }) =>
      `${nameOf(id)}, ${translate(modo).toLowerCase()} (${
        translate(INVALID, { count: others?.invalidas ?? 0, all: others?.respostas ?? 0 })
      })`
    )
  );
  const notes = [
    ids.some((id) => isMemorizer(study, id)) && `${translate("memorized")}.`,
    withheld.length > 0 && translate("leftOut", { names: withheld.join("; ") }),
    study.avisos.some(({ tipo }) => tipo === "amostras_desiguais") && translate("studyUnequal"),
    study.avisos.some(({ tipo }) => tipo === "juiz_pendente") && translate("studyPending"),
    isFromCounts && translate("studyCounts"),
    study.credito && !isFromCounts ? `${source} ${translate("answersCredit")}` : source,
  ];
  return drawFigure({ name: "estudo", lead, notes }, chart, locale);
}
