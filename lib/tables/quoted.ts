// bncc.dev's own figures for a round, which are shown as theirs.
import { NOTA_RATES } from "../aggregate/measures.ts";
import type { Locale } from "../language/labels.ts";
import type { Dictionary } from "../language/translate.ts";
import type { QuotedModel, QuotedRound } from "../published/quoted.ts";
import { type Module, MODULES } from "../records/vocabulary.ts";
import { columnNamed, headingOf, MODULE_HEADINGS } from "./leaderboard.ts";
import { type Column, type Medium, type Table, tableOf } from "./table.ts";

// deno-fmt-ignore
const WORDS = {
  intervals: ["Os intervalos são de 95%, e deste projeto. Totais não permitem teste pareado, e cada pergunta foi feita três vezes: as três respostas contam como uma, o que alarga os intervalos.", "The intervals are 95%, and this project's. Totals allow no paired test, and each question was asked three times: the three answers count as one, which widens the intervals."],
  invention: ["A taxa de invenção vem das contagens do bncc.dev, pelo avaliador deles, que conta como errado um texto em parte certo numa lista. É próxima da taxa deste projeto, e não a mesma.", "The invention rate is from bncc.dev's counts, by its evaluator, which takes a partly right text in a list for a wrong one. It is near this project's rate, and not the same."],
  modules: ["† As alucinações que o bncc.dev conta, sobre {base} respostas da BNCC de 2018 e {computing} de Computação. É outra medida: inclui todo código falso aceito, e nenhum texto errado em lista.", "† The hallucinations that bncc.dev counts, over {base} answers on the 2018 curriculum and {computing} on Computing. It is another measure: it has every false code accepted, and no wrong text in a list."],
  denials: ["≤ O bncc.dev publica as negações de códigos reais junto com as abstenções.", "≤ bncc.dev publishes denials of real codes together with abstentions."],
  noCounts: ["Faltam as contagens desta rodada, e por isso a taxa de invenção.", "This round's counts are not known here, and so neither is its invention rate."],
} as const satisfies Dictionary;

export function hasCounts({ modelos }: QuotedRound): boolean {
  return modelos.every(({ invencao }) => invencao !== undefined);
}

/** bncc.dev's hallucinations over the answers on a module. */
export function moduleShare(model: QuotedModel, module: Module): number | undefined {
  const counts = model.alucinacoes_por_modulo?.[module];
  return counts && counts.eventos / counts.n;
}

/** The most that `nega_reais` can be. */
export function deniesAtMost({ b_reais }: QuotedModel, { percent }: Locale, digits = 1): string {
  const steps = 10 ** (digits + 2);
  const most = Math.ceil((1 - b_reais) * steps - 1e-6) / steps;
  return (most > 0 ? "≤" : "") + percent(most, digits);
}

/** What a reader of a quoted round's table or figure must be told. */
export function quotedNotes(quoted: QuotedRound, { translate }: Locale): string[] {
  const sizes = quoted.modelos[0]?.alucinacoes_por_modulo;
  if (!sizes) return [translate(WORDS.intervals), translate(WORDS.noCounts)];
  return [
    translate(WORDS.invention),
    translate(WORDS.intervals),
    translate(WORDS.modules, { base: sizes["bncc-2018"].n, computing: sizes["computacao-2022"].n }),
    translate(WORDS.denials),
  ];
}

/** By Nota. Markdown leaves out the Nota's own rates. */
export function quotedTable(quoted: QuotedRound, medium: Medium, locale: Locale): Table {
  const { translate, points, percent, number, range } = locale;
  const isFull = medium === "terminal";
  const heading = (field: string): string => headingOf(columnNamed(field), medium, locale);
  const nota: Column<QuotedModel> = [
    heading("nota"),
    ({ nota, nota_ic95 }) => ({
      value: nota,
      text: points(nota),
      interval: range(nota_ic95),
      style: "strong",
    }),
    { sort: { field: "nota", isCurrent: true } },
  ];
  const invention: Column<QuotedModel>[] = [
    [heading("invencao"), ({ invencao, ic95 }) => ({
      value: invencao,
      text: percent(invencao),
      interval: range(ic95?.invencao, (end) => number(100 * end, 1)),
      style: "strong",
    }), { sort: { field: "invencao", isAscending: true } }],
    ...MODULES.map((module): Column<QuotedModel> => [
      `${isFull ? MODULE_HEADINGS[module].short : translate(module)}†`,
      (model) => ({ value: moduleShare(model, module), text: percent(moduleShare(model, module)) }),
      { sort: { field: module, isAscending: true } },
    ]),
    [heading("nega_reais"), (model) => deniesAtMost(model, locale)],
  ];
  const rates = (["a_aluc", ...NOTA_RATES, "a_abstencao"] as const).map((
    field,
  ): Column<QuotedModel> => [
    heading(field),
    ({ [field]: value }) => ({ value, text: percent(value) }),
    { sort: { field, isAscending: columnNamed(field).isBestWhenLow } },
  ]);
  const isCounted = hasCounts(quoted);
  return tableOf(quoted.modelos, [
    [heading("posicao"), ({ posicao }) => String(posicao)],
    [
      translate("model"),
      ({ id, nome, empresa }) =>
        isFull ? id : { text: nome, note: medium === "html" ? empresa : "" },
      { isName: true, sort: { field: "nome", isAscending: true } },
    ],
    nota,
    ...isCounted ? invention : [],
    ...medium === "markdown" ? [] : rates,
    isFull && ["A denies", ({ a_negacao }) => percent(a_negacao)],
    [isFull ? "Invalid" : translate("invalid"), ({ cortados }) => number(cortados)],
    isFull && ["US$", ({ custo_usd }) => number(custo_usd, 2)],
  ], { notes: quotedNotes(quoted, locale) });
}
