// bncc.dev's own figures for a round, which are shown as theirs and have no intervals.
import { NOTA_RATES } from "../aggregate/measures.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import type { QuotedFigures } from "../records/published.ts";
import { COLUMNS } from "../tables/leaderboard.ts";
import { findingCards } from "./findings_section.ts";
import type { PageLocale } from "./labels.ts";
import { meaningsOf } from "./leaderboard_tables.ts";
import { notes, notice, type Section, table } from "./markup.ts";
import { type Content, markup } from "./template.ts";

const RATES = ["a_aluc", ...NOTA_RATES, "a_abstencao"] as const;
/** The columns that mean the same under bncc.dev's evaluator. */
const EXPLAINED: readonly string[] = [
  "nota",
  "a_aluc",
  "b_reais",
  "invencao_pura",
  "a_fiel",
  "d_ok",
];
const BEST_WHEN_LOW: readonly string[] = COLUMNS.filter(({ isBestWhenLow }) => isBestWhenLow).map((
  { field },
) => field);

/** The models with the highest Nota, to the decimal that is shown. */
export function leadersOf({ modelos }: QuotedFigures): string {
  return modelos.filter(({ nota }) => nota.toFixed(1) === modelos[0]?.nota.toFixed(1))
    .map(({ nome }) => nome).join(", ");
}

export function quotedSection(
  quoted: QuotedFigures,
  warnings: Content,
  locale: PageLocale,
): Section {
  const { translate, points, percent, number, language } = locale;
  const { modelos, versao: version } = quoted;
  const evaluator = evaluatorName(quoted, language);
  const [best] = modelos;
  const least = Math.min(...modelos.map(({ a_aluc }) => a_aluc));
  const findings = [{
    title: translate("quotedLeast"),
    headline: modelos.filter(({ a_aluc }) => a_aluc === least).map(({ nome }) => nome).join(", "),
    text: translate("quotedLeastText", { rate: percent(least) }),
  }, {
    title: translate("quotedBest"),
    headline: leadersOf(quoted),
    text: translate("quotedBestText", { nota: points(best?.nota) }),
  }];
  const title = translate("published");
  const headings = [
    markup`<th scope="col">${translate("rank")}</th>
      <th scope="col" class="name" data-field="nome" data-order="ascending">${
      translate("model")
    }</th>
      <th scope="col" data-field="nota" data-order="descending" aria-sort="descending">${
      translate("nota")
    }</th>`,
    RATES.map((rate) =>
      markup`<th scope="col" data-field="${rate}" data-order="${
        BEST_WHEN_LOW.includes(rate) ? "ascending" : "descending"
      }">${translate(rate)}</th>`
    ),
    markup`<th scope="col">${translate("invalid")}</th>`,
  ];
  const rows = modelos.map((row) => [
    markup`<td>${row.posicao}</td>
      <th scope="row" class="name" data-name="${row.nome}">${row.nome}<small>${row.empresa}</small></th>
      <td data-value="${row.nota}"><strong>${points(row.nota)}</strong></td>`,
    RATES.map((rate) => markup`<td data-value="${row[rate]}">${percent(row[rate])}</td>`),
    markup`<td>${number(row.cortados)}</td>`,
  ]);
  const body = [
    notice(translate("quotedIntro", { evaluator })),
    findingCards(findings),
    warnings,
    table({ id: "citada", name: title }, headings, rows),
    notes([translate("quotedLimits"), translate("publishedCredit", { version })]),
    meaningsOf(COLUMNS.filter(({ field }) => EXPLAINED.includes(field)), locale),
  ];
  return { id: "publicada", title, short: "bncc.dev", body };
}
