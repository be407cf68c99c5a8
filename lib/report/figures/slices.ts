import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import { MODULES } from "../../records/vocabulary.ts";
import { groupRows, hasSeveralModes, sourceNotes } from "../entrants.ts";
import { isLabelName, type LanguageOptions, localeOf } from "../labels.ts";
import { dotChart } from "./dot_chart.ts";
import { drawFigure, type Figure } from "./figure.ts";
import { nthSeries } from "./theme.ts";

const SLICINGS = ["por_etapa", "por_modulo", "por_tipo_falso"] as const;

/** Invention by stage, by document and by kind of false code, over all models. */
export function slicesFigure(leaderboard: Leaderboard, options?: LanguageOptions): Promise<Figure> {
  const locale = localeOf(options);
  const { say, percent, range, number } = locale;
  const series = nthSeries(1, "");
  const chart = dotChart({
    columns: [say("rate"), say("interval"), say("answers")],
    domain: [0, 1],
    formatTick: (rate) => percent(rate, 0),
    groups: SLICINGS.map((slicing) => ({
      heading: say(slicing),
      rows: leaderboard.recortes[slicing].map(({ id, rotulo, taxa, ic95, respostas }) => ({
        label: isLabelName(id) ? say(id) : rotulo,
        dots: [{ series, value: taxa, interval: ic95 }],
        cells: [percent(taxa), range(ic95, (end) => number(100 * end)), number(respostas)],
      })),
    })),
  });
  const pooled = leaderboard.modelos.find((row) => !row.linha_de_base);
  const mode = pooled && hasSeveralModes(leaderboard) ? `${say(pooled.modo)}. ` : "";
  const frame = {
    name: "recortes",
    title: say("slicesTitle"),
    lead: `${mode}${say("slicesLead")} ${say("notaIntervals")}`,
    notes: sourceNotes([leaderboard], locale),
  };
  return drawFigure(frame, chart, locale);
}

/** Each model's invented texts in the Computing supplement and in the BNCC of 2018. */
export function modulesFigure(
  leaderboard: Leaderboard,
  options?: LanguageOptions,
): Promise<Figure> {
  const locale = localeOf(options);
  const { say, percent } = locale;
  const legend = MODULES.map((module, index) => nthSeries(index, say(module)));
  const chart = dotChart({
    legend,
    arrangement: "joined",
    columns: MODULES.map((module) => say(module)),
    domain: [0, 1],
    formatTick: (rate) => percent(rate, 0),
    groups: groupRows(leaderboard, locale, ({ nome, recortes }) => {
      const rates = MODULES.map((module) =>
        recortes.por_modulo.find(({ id }) => id === module)?.taxa
      );
      return {
        label: nome,
        dots: legend.map((series, index) => ({ series, value: rates[index] })),
        cells: rates.map((rate) => percent(rate, 0)),
      };
    }),
  });
  const frame = {
    name: "computacao",
    title: say("modulesTitle"),
    lead: say("modulesLead"),
    notes: sourceNotes([leaderboard], locale),
  };
  return drawFigure(frame, chart, locale);
}
