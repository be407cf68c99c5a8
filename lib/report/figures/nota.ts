import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import { groupRows, notaCaveats, sourceNotes, starredName } from "../entrants.ts";
import { type LanguageOptions, localeOf } from "../labels.ts";
import { dotChart } from "./dot_chart.ts";
import { drawFigure, type Figure } from "./figure.ts";
import { nthSeries, referenceSeries } from "./theme.ts";

/**
 * Each model's Nota, with its interval and the ranks that it could hold.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, notaFigure, readCommittedResults } from "bncc-benchmark";
 *
 * const leaderboard = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "2"));
 * const { svg } = await notaFigure(leaderboard, { language: "pt" });
 * expect(svg).toContain("86,4");
 * ```
 */
export function notaFigure(leaderboard: Leaderboard, options?: LanguageOptions): Promise<Figure> {
  const locale = localeOf(options);
  const { say, points, range, number } = locale;
  const [model, baseline] = [nthSeries(0, ""), referenceSeries("", "square")];
  const hasIntervals = leaderboard.modelos.some(({ nota_ic95 }) => nota_ic95);
  const columns = [say("nota"), ...hasIntervals ? [say("interval"), say("rankRange")] : []];
  const chart = dotChart({
    columns,
    domain: [0, 100],
    formatTick: number,
    groups: groupRows(leaderboard, locale, (row) => ({
      label: starredName(row),
      dots: [{
        series: row.linha_de_base ? baseline : model,
        value: row.nota,
        interval: row.nota_ic95,
      }],
      cells: [points(row.nota), range(row.nota_ic95), range(row.posicao_ic95, number)]
        .slice(0, columns.length),
    })),
  });
  const frame = {
    name: "nota",
    title: say("notaTitle"),
    lead: hasIntervals ? `${say("notaLead")} ${say("notaIntervals")}` : say("notaLead"),
    notes: [...notaCaveats(leaderboard, locale), ...sourceNotes([leaderboard], locale)],
  };
  return drawFigure(frame, chart, locale);
}

/** Each model's Nota under each wording of the questions. */
export function paraphrasesFigure(
  leaderboard: Leaderboard,
  options?: LanguageOptions,
): Promise<Figure> {
  const locale = localeOf(options);
  const { say, points } = locale;
  const count = Math.max(
    0,
    ...leaderboard.modelos.map((row) => row.nota_por_parafrase?.length ?? 0),
  );
  const legend = Array.from(
    { length: count },
    (_, index) => nthSeries(index, say("wording", { number: index + 1 })),
  );
  const chart = dotChart({
    legend,
    arrangement: "joined",
    columns: [say("nota"), say("spread")],
    domain: [0, 100],
    formatTick: locale.number,
    groups: groupRows(leaderboard, locale, (row) => ({
      label: starredName(row),
      dots: legend.map((series, index) => ({ series, value: row.nota_por_parafrase?.[index] })),
      cells: [points(row.nota), points(row.amplitude_parafrases)],
    })),
  });
  const frame = {
    name: "parafrases",
    title: say("paraphrasesTitle"),
    lead: say("paraphrasesLead"),
    notes: [...notaCaveats(leaderboard, locale), ...sourceNotes([leaderboard], locale)],
  };
  return drawFigure(frame, chart, locale);
}
