// bncc.dev's own figures for a round, which are shown as theirs and have no intervals.
import { NOTA_RATES } from "../aggregate/measures.ts";
import type { Locale } from "../language/labels.ts";
import type { QuotedFigures } from "../records/published.ts";
import { columnNamed, headingOf } from "./leaderboard.ts";
import { type Column, type Medium, type Table, tableOf } from "./table.ts";

const FIGURES = ["nota", "a_aluc", ...NOTA_RATES, "a_abstencao"] as const;

export function quotedTable({ modelos }: QuotedFigures, medium: Medium, locale: Locale): Table {
  const { translate, points, percent, number } = locale;
  const isFull = medium === "terminal";
  const figures = FIGURES.map((field): Column<QuotedFigures["modelos"][number]> => {
    const [column, isNota] = [columnNamed(field), field === "nota"];
    return [
      headingOf(column, medium, locale),
      ({ [field]: value }) =>
        isNota ? { value, text: points(value), style: "strong" } : { value, text: percent(value) },
      { sort: { field, isAscending: column.isBestWhenLow, isCurrent: isNota } },
    ];
  });
  return tableOf(modelos, [
    [headingOf(columnNamed("posicao"), medium, locale), ({ posicao }) => String(posicao)],
    [
      translate("model"),
      ({ id, nome, empresa }) => isFull ? id : { text: nome, note: empresa },
      { isName: true, sort: { field: "nome", isAscending: true } },
    ],
    ...figures,
    isFull && ["A denies", ({ a_negacao }) => percent(a_negacao)],
    [isFull ? "Invalid" : translate("invalid"), ({ cortados }) => number(cortados)],
    isFull && ["US$", ({ custo_usd }) => number(custo_usd, 2)],
  ]);
}

/** The models with the highest Nota, to the decimal that is shown. */
export function leadersOf({ modelos }: QuotedFigures): string {
  return modelos.filter(({ nota }) => nota.toFixed(1) === modelos[0]?.nota.toFixed(1))
    .map(({ nome }) => nome).join(", ");
}
