// The first page: the leading round's findings, and the way to everything else.
import { findingsOf } from "../analysis/findings.ts";
import { inventionFigure, inventionRankFigure } from "../figures/invention.ts";
import { findingCards, findInvention, inventionExample } from "../pages/findings_section.ts";
import { htmlTable, pictures } from "../pages/pieces.ts";
import { type Content, markup } from "../pages/template.ts";
import { PUBLISHED_STUDY } from "../published/rounds.ts";
import { quotedStudy } from "../published/study.ts";
import { leadersOf } from "../tables/quoted.ts";
import { type Cell, tableOf } from "../tables/table.ts";
import { roundPage } from "./frame.ts";
import type { SiteLocale } from "./labels.ts";
import { type Headline, type SiteRound, writtenMonth } from "./rounds.ts";

export async function homePage(
  rounds: readonly SiteRound[],
  headline: Headline,
  locale: SiteLocale,
): Promise<Content> {
  const { translate, language } = locale;
  const { round, report: { leaderboard, results, answers } } = headline;
  const page = roundPage(round.name);
  const invention = answers &&
    findInvention(answers, leaderboard.modelos.filter((row) => !row.linha_de_base));
  const figures = await pictures(
    (options) =>
      Promise.all([inventionRankFigure, inventionFigure].map((draw) => draw(leaderboard, options))),
    locale,
  );
  const asides = asidesOf(rounds, headline, locale).map(({ title, text, round }) =>
    markup`<div><h3>${title}</h3><p>${text}</p>
      <p><a href="${roundPage(round)}">${translate("seeIt")}</a></p></div>`
  );
  return markup`<h1>${translate("title")}</h1>
    <p class="lead">${translate("siteLead")}</p>
    <section><h2>${headlineTitle(headline, locale)}</h2>
    ${findingCards(findingsOf(results, leaderboard, { language }))}
    ${invention && inventionExample(invention, locale, page)}
    <p><a href="${page}">${translate("wholeReport")}</a></p>
    ${figures}<div class="cards">${asides}</div></section>
    <section><h2>${translate("checkTitle")}</h2>
    <p>${translate("checkLead")} <a href="conferir.html">${translate("page.conferir")}</a></p>
    </section>
    <section><h2>${translate("rounds")}</h2>
    ${roundsTable(rounds, locale)}</section>`;
}

export function headlineTitle(headline: Headline, locale: SiteLocale): string {
  const { total_modelos, total_respostas } = headline.report.leaderboard.meta;
  return locale.translate("latest", {
    month: writtenMonth(headline, locale),
    models: locale.number(total_modelos),
    answers: locale.number(total_respostas),
  });
}

/** What bncc.dev's own figures add: its latest round, if later than the leading one, and its study. */
export function asidesOf(
  rounds: readonly SiteRound[],
  headline: Headline,
  locale: SiteLocale,
): { title: string; text: string; round: string }[] {
  const { translate, points, percent, language } = locale;
  const later = rounds.slice(0, rounds.indexOf(headline)).find(({ report }) => report.quoted);
  const [leader] = later?.report.quoted?.modelos ?? [];
  const study = rounds.find(({ round }) => round.name === PUBLISHED_STUDY);
  const rates = quotedStudy().condicoes
    .map(({ modo, taxa }) => `${translate(modo).toLowerCase()}, ${percent(taxa)}`).join("; ");
  const errata = study?.round.notices.filter(({ tipo }) => tipo === "errata") ?? [];
  return [
    later && leader && {
      title: translate("laterTitle"),
      round: later.round.name,
      text: translate("later", {
        month: writtenMonth(later, locale),
        name: leadersOf(later.report.quoted!),
        nota: points(leader.nota),
        count: later.report.quoted!.modelos.length,
      }),
    },
    study && {
      title: translate("studyTitle"),
      round: study.round.name,
      text: [translate("studyLine", { rates }), ...errata.map(({ texto }) => texto[language])].join(
        " ",
      ),
    },
  ].flatMap((aside) => aside || []);
}

function roundsTable(rounds: readonly SiteRound[], locale: SiteLocale): Content {
  const { translate, number } = locale;
  const name = (one: SiteRound): Cell => {
    const { round, report: { leaderboard, study } } = one;
    const about = [
      writtenMonth(one, locale),
      leaderboard && translate("bank", { bank: leaderboard.meta.itens_versao }),
      study?.rodada === round.name && translate("study").toLowerCase(),
    ];
    return {
      text: round.name,
      link: roundPage(round.name),
      note: about.filter(Boolean).join(" · "),
    };
  };
  const models = ({ report: { leaderboard, quoted, study } }: SiteRound): Cell => {
    const count = quoted?.modelos.length ?? leaderboard?.meta.total_modelos ??
      study?.condicoes[0]?.modelos.length;
    const [first, second] = new Set(
      leaderboard?.modelos.filter((row) => !row.linha_de_base).map(({ nome }) => nome),
    );
    return first && !second ? { text: first, style: "words" } : { text: number(count) };
  };
  const table = tableOf(rounds, [
    [translate("round"), name],
    [translate("models"), models],
    [
      translate("whose"),
      ({ round }) => ({ text: translate(`origin.${round.origin}`), style: "words" }),
    ],
  ]);
  return htmlTable(table, { name: translate("rounds") }, locale);
}
