// The site's lesser pages: each model across rounds, held-out tests, downloads and notebooks.
import { Buffer } from "node:buffer";
import { basename } from "node:path";
import { roundChanges } from "../aggregate/changes.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import type { PageLocale } from "../pages/labels.ts";
import { htmlTable } from "../pages/pieces.ts";
import { heldOutSection } from "../pages/sections.ts";
import { type Content, link, markup, notice, paragraph } from "../pages/template.ts";
import type { QuotedModel } from "../published/quoted.ts";
import { comparabilityWarning } from "../published/rounds.ts";
import { MODULES } from "../records/vocabulary.ts";
import { sum } from "../stats/summary.ts";
import { type Cell, type Column, tableOf } from "../tables/table.ts";
import type { ProsePage } from "./documents.ts";
import { roundPage, type SiteRound, writtenMonth } from "./rounds.ts";

export async function heldOutPage(
  rounds: readonly SiteRound[],
  locale: PageLocale,
): Promise<Content> {
  const section = (one: SiteRound, body: Content): Content =>
    markup`<section><h2>${linkTo(one)}</h2>${body}</section>`;
  const tested = rounds.filter(({ report }) => report.heldOut);
  const sections = await Array.fromAsync(
    tested,
    async (one) =>
      section(one, (await heldOutSection(one.report.heldOut!, one.report.names, locale)).body),
  );
  const unscored = rounds.map((one) =>
    one.report.caveats?.map(({ texto }) => section(one, notice(texto[locale.language])))
  );
  const isAllRehearsal = tested.every(({ report }) => report.heldOut?.ensaio);
  return markup`<h1>${locale.translate("heldOut")}</h1>
    ${isAllRehearsal && notice(locale.translate("noRealHeldOut"))}${unscored}${sections}`;
}

/** @param root The way from this page to the site's root. */
export function dataPage(rounds: readonly SiteRound[], root: string, locale: PageLocale): Content {
  const { translate, number } = locale;
  const lists = rounds.filter(({ downloads }) => downloads.length > 0).map((one) => {
    const parts = Array.from(Map.groupBy(one.downloads, ({ part }) => part), ([part, own]) => {
      const files = own.map(({ path, pieces }) => {
        const bytes = sum(pieces.map((piece) => Buffer.byteLength(piece)));
        return markup` <span class="file"><a href="${root + path}" download>${basename(path)}</a>
          <span class="note">${number(Math.ceil(bytes / 1000))} KB</span></span>`;
      });
      return markup`<li>${translate(`part.${part}`)}:${files}</li>`;
    });
    return markup`<h2>${linkTo(one)}</h2><ul class="files">${parts}</ul>`;
  });
  return markup`<h1>${translate("page.dados")}</h1>
    <p class="lead">${translate("dataLead")} ${link("manual-data.html", translate("fields"))}</p>
    <div class="prose">${lists}</div>`;
}

export function notebooksPage(prose: readonly ProsePage[], { translate }: PageLocale): Content {
  const howTo = link("manual-notebooks.html", translate("runThem"));
  const links = prose.filter(({ isNotebook }) => isNotebook)
    .map(({ file, title }) => markup`<li>${link(file, title)}</li>`);
  return markup`<h1>${translate("page.notebooks")}</h1>
    <p class="lead">${translate("notebooksLead")} ${howTo}</p>
    <ul class="files" lang="en">${links}</ul>`;
}

function linkTo({ round }: SiteRound): Content {
  return link(roundPage(round.name), round.name);
}

type ModelResult =
  & Pick<LeaderboardRow, "id" | "nome" | "nota">
  & Partial<Pick<LeaderboardRow, "invencao" | "invencao_por_modulo" | "memorizacao">>
  & Pick<QuotedModel, "alucinacoes_por_modulo">;

export function modelsPage(rounds: readonly SiteRound[], locale: PageLocale): Content {
  const { translate } = locale;
  const families = Map.groupBy(rounds.filter((one) => resultsOf(one).length > 0), familyOf);
  const sections = [...families.values()].filter(({ length }) => length > 1)
    .map((family) => familySection(family.toReversed(), rounds, locale));
  return markup`<h1>${translate("modelsTitle")}</h1><p class="lead">${translate("modelsLead")}</p>
    ${sections.length > 0 ? sections : paragraph(translate("noneComparable"))}`;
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
  locale: PageLocale,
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
  const links = family.map((one) => [" · ", linkTo(one)]);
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

function inventionNote(result: ModelResult, { translate, percent }: PageLocale): string {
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
function comparisonOf(id: string, before: SiteRound, after: SiteRound, locale: PageLocale): string {
  const [earlier, later] = [before.report, after.report];
  if (comparabilityWarning(earlier.round, later.round, [id])) {
    return locale.translate("notComparable");
  }
  if (later.quoted) return locale.translate("sameModel");
  const change = roundChanges(earlier.leaderboard!, later.leaderboard!)
    .find(({ depois }) => depois?.id === id && depois.modo === "seco");
  return locale.translate(change?.tipo ?? "notComparable");
}
