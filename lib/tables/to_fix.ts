import type { SubjectRate } from "../analysis/to_fix.ts";
import type { Locale } from "../language/labels.ts";
import { type Cell, type Medium, outOf, type Table, tableOf } from "./table.ts";

/** One model's rates by subject, and by year. A group with no valid answer is the terminal's alone. */
export function subjectTables(
  rates: readonly SubjectRate[],
  medium: Medium,
  locale: Locale,
): Table[] {
  const { translate, percent, number, range } = locale;
  const isFull = medium === "terminal";
  const correct = ({ taxa, eventos, n, ic95_min: low, ic95_max: high }: SubjectRate): Cell => {
    const counts = outOf(eventos, n, locale);
    const interval = low === null ? undefined : range([low, high!], (end) => number(100 * end));
    if (isFull) return { text: percent(taxa), counts, interval };
    // On one line, since these tables are long.
    return { text: percent(taxa, 0), note: [counts, interval].filter(Boolean).join(" · ") };
  };
  const shown = Map.groupBy(rates.filter(({ n }) => isFull || n > 0), ({ recorte }) => recorte);
  return Array.from(shown, ([by, own]) => {
    const heading = translate(`by.${by}`);
    const name = ({ grupo, etapa }: SubjectRate): Cell => {
      const isAmbiguous = own.filter((other) => other.grupo === grupo).length > 1;
      return { text: grupo, note: isAmbiguous && !isFull ? translate(etapa) : "" };
    };
    return tableOf(own, [
      [heading, name],
      isFull && ["Stage", ({ etapa }) => etapa, { isName: true }],
      [translate("correct"), correct],
      [translate("inventions"), ({ invencoes }) => number(invencoes)],
      isFull && ["Invalid", ({ invalidas }) => number(invalidas)],
      isFull && ["Items", ({ itens }) => number(itens)],
    ], { heading });
  });
}
