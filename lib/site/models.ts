// Each model across the rounds that can be compared.
import { roundChanges } from "../aggregate/changes.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { htmlTable } from "../pages/pieces.ts";
import { type Content, markup } from "../pages/template.ts";
import type { QuotedModel } from "../published/quoted.ts";
import { comparabilityWarning } from "../published/rounds.ts";
import { MODULES } from "../records/vocabulary.ts";
import { type Cell, type Column, tableOf } from "../tables/table.ts";
import { roundPage } from "./frame.ts";
import type { SiteLocale } from "./labels.ts";
import { type SiteRound, writtenMonth } from "./rounds.ts";

type ModelResult =
  & Pick<LeaderboardRow, "id" | "nome" | "nota">
  & Partial<Pick<LeaderboardRow, "invencao" | "invencao_por_modulo" | "memorizacao">>
  & Pick<QuotedModel, "alucinacoes_por_modulo">;

export function modelsPage(rounds: readonly SiteRound[], locale: SiteLocale): Content {
  const { translate } = locale;
  const families = Map.groupBy(rounds.filter((one) => resultsOf(one).length > 0), familyOf);
  const sections = [...families.values()].filter(({ length }) => length > 1)
    .map((family) => familySection(family.toReversed(), rounds, locale));
  return markup`<h1>${translate("modelsTitle")}</h1><p class="lead">${translate("modelsLead")}</p>
    ${sections.length > 0 ? sections : markup`<p>${translate("noneComparable")}</p>`}`;
}

/** Rounds of one family asked the same questions, and were scored in the same way. */
function familyOf({ report: { quoted, leaderboard } }: SiteRound): string {
  if (quoted) return `${quoted.avaliador_autor}/${quoted.avaliador_versao}`;
  const { itens_versao, banco, codigos_falsos, avaliador_versao, total_itens } = leaderboard!.meta;
  return JSON.stringify([banco ?? itens_versao, codigos_falsos, avaliador_versao, total_itens]);
}

function resultsOf({ report: { quoted, leaderboard } }: SiteRound): ModelResult[] {
  const rows = leaderboard?.modelos ?? [];
  return quoted?.modelos ?? rows.filter((row) => row.modo === "seco" && !row.linha_de_base);
}

/** `family` runs from the oldest round. */
function familySection(
  family: readonly SiteRound[],
  all: readonly SiteRound[],
  locale: SiteLocale,
): Content {
  const { translate, points, language } = locale;
  const latestFirst = family.toReversed().flatMap(resultsOf);
  const months = family.map((one) => writtenMonth(one, locale));
  const title = translate("family", {
    months: new Intl.ListFormat(language).format(new Set(months)),
  });
  const mostRoundsFirst = [...Map.groupBy(latestFirst, ({ id }) => id)].sort(([, a], [, b]) =>
    b.length - a.length
  );
  const resultIn = (one: SiteRound, id: string): ModelResult | undefined =>
    resultsOf(one).find((result) => result.id === id);
  const elsewhere = all.filter((one) => !family.includes(one)).flatMap(resultsOf);
  const name = ({ id, nome }: ModelResult): Cell => {
    const [before, after] = family.filter((one) => resultIn(one, id)).slice(-2);
    const isFlagged = family.some((one) => resultIn(one, id)?.memorizacao);
    const text = isFlagged ? `${nome} ‡` : nome;
    if (after) return { text, note: comparisonOf(id, before!, after, locale) };
    const isElsewhere = elsewhere.some((other) => other.id === id || other.nome === nome);
    return { text, note: translate(isElsewhere ? "otherRounds" : "oneRound") };
  };
  const monthsDiffer = new Set(months).size === months.length;
  const notas = family.map((one, at): Column<ModelResult> => [
    `${translate("nota")}, ${monthsDiffer ? months[at] : one.round.name}`,
    ({ id }) => {
      const result = resultIn(one, id);
      return { text: points(result?.nota), note: result && inventionNote(result, locale) };
    },
  ]);
  const links = family.map(({ round }) =>
    markup` · <a href="${roundPage(round.name)}">${round.name}</a>`
  );
  const warnings = family.flatMap(({ round }) => round.notices)
    .filter(({ tipo }) => tipo === "comparabilidade").map(({ texto }) => texto[language]);
  if (latestFirst.some((result) => result.alucinacoes_por_modulo)) {
    warnings.unshift(translate("theirModules"));
  }
  const rows = mostRoundsFirst.map(([, [latest]]) => latest!);
  const table = tableOf(rows, [[translate("model"), name], ...notas], {
    notes: [...new Set(warnings)],
  });
  return markup`<section><h2>${title}</h2>
    <p class="note">${translate(`origin.${family.at(-1)!.round.origin}`)}${links}</p>
    ${htmlTable(table, { name: title }, locale)}</section>`;
}

function inventionNote(result: ModelResult, { translate, percent }: SiteLocale): string {
  if (result.memorizacao) return translate("memorized");
  if (typeof result.invencao !== "number") return "";
  const [base, computing] = MODULES.map((module) => {
    const counts = result.alucinacoes_por_modulo?.[module];
    return counts
      ? `${percent(counts.eventos / counts.n)}†`
      : percent(result.invencao_por_modulo?.[module]);
  }) as [string, string];
  return translate("inventionOf", { rate: percent(result.invencao), base, computing });
}

/** What kind of comparison a model's last two results allow. */
function comparisonOf(id: string, before: SiteRound, after: SiteRound, locale: SiteLocale): string {
  const [earlier, later] = [before.report, after.report];
  if (comparabilityWarning(earlier.round, later.round, [id])) {
    return locale.translate("notComparable");
  }
  if (later.quoted) return locale.translate("sameModel");
  const change = roundChanges(earlier.leaderboard!, later.leaderboard!)
    .find(({ depois }) => depois?.id === id && depois.modo === "seco");
  return locale.translate(change?.tipo ?? "notComparable");
}
