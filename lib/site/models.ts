// Each model across the rounds that can be compared.
import { roundChanges } from "../aggregate/changes.ts";
import { comparabilityWarning } from "../published/notices.ts";
import { notes, plainTable } from "../pages/markup.ts";
import { type Content, markup } from "../pages/template.ts";
import { roundPage } from "./frame.ts";
import type { SiteLocale } from "./labels.ts";
import { type SiteRound, writtenMonth } from "./rounds.ts";

interface ModelResult {
  id: string;
  nome: string;
  nota: number | null;
  invencao?: number | null;
}

export function modelsPage(rounds: readonly SiteRound[], locale: SiteLocale): Content {
  const { translate } = locale;
  const families = Map.groupBy(rounds.filter((one) => resultsOf(one).length > 0), familyOf);
  const sections = [...families.values()].filter(({ length }) => length > 1)
    .map((family) => familySection(family.toReversed(), locale));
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
function familySection(family: readonly SiteRound[], locale: SiteLocale): Content {
  const { translate, points, percent, language } = locale;
  const latestFirst = family.toReversed().flatMap(resultsOf);
  const months = family.map((one) => writtenMonth(one, locale));
  const title = translate("family", {
    months: new Intl.ListFormat(language).format(new Set(months)),
  });
  const mostRoundsFirst = [...Map.groupBy(latestFirst, ({ id }) => id)].sort(([, a], [, b]) =>
    b.length - a.length
  );
  const rows = mostRoundsFirst.map(([id, [latest]]) => {
    const results = family.map((one) => resultsOf(one).find((result) => result.id === id));
    const [before, after] = family.filter((_, at) => results[at]).slice(-2);
    const comparison = after ? comparisonOf(id, before!, after, locale) : translate("oneRound");
    return [
      markup`${latest!.nome}<small>${comparison}</small>`,
      ...results.map((result) =>
        markup`${points(result?.nota)}${
          typeof result?.invencao === "number" &&
          markup`<small>${translate("inventionOf", { rate: percent(result.invencao) })}</small>`
        }`
      ),
    ];
  });
  const monthsDiffer = new Set(months).size === months.length;
  const headings = family.map(({ round }, at) =>
    `${translate("nota")}, ${monthsDiffer ? months[at] : round.name}`
  );
  const links = family.map(({ round }) =>
    markup` · <a href="${roundPage(round.name)}">${round.name}</a>`
  );
  const warnings = family.flatMap(({ round }) => round.notices)
    .filter(({ tipo }) => tipo === "comparabilidade").map(({ texto }) => texto[language]);
  return markup`<section><h2>${title}</h2>
    <p class="note">${translate(`origin.${family.at(-1)!.round.origin}`)}${links}</p>
    ${plainTable(title, [translate("model"), ...headings], rows)}
    ${notes([...new Set(warnings)])}</section>`;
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
