// The first page: the leading round's findings, how to read them, and the way to everything else.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { type Finding, findingsOf, quotedFindings } from "../analysis/findings.ts";
import { inventionRankFigure } from "../figures/round_figures.ts";
import { HOME_TERMS, type PageLocale } from "../pages/labels.ts";
import {
  definitions,
  findingCards,
  htmlTable,
  inventionExample,
  pictures,
} from "../pages/pieces.ts";
import type { Report } from "../pages/render.ts";
import { type Content, link, markup } from "../pages/template.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { LATEST_OFFICIAL_ROUND, PUBLISHED_STUDY } from "../published/rounds.ts";
import { quotedStudy } from "../published/figures.ts";
import { type Cell, tableOf } from "../tables/table.ts";
import { roundPage, type Site, type SiteRound, writtenMonth } from "./rounds.ts";

/** What is said first of a round. */
interface Lead {
  title: string;
  /** Whose figures they are. */
  source: string;
  findings: Finding[];
  figures: Leaderboard | QuotedRound;
}

/** By this project's evaluator where the round's answers were read, and else by bncc.dev's. */
export function leadOf(one: SiteRound, locale: PageLocale): Lead {
  const { translate, number, language } = locale;
  const { leaderboard, results, quoted, caveats = [] } = one.report;
  const titleOf = (models: number): string =>
    translate("latest", { month: writtenMonth(one, locale), models: number(models) });
  if (leaderboard && results) {
    const answers = number(leaderboard.meta.total_respostas);
    return {
      title: titleOf(leaderboard.meta.total_modelos),
      source: [
        translate(one.round.origin === "local" ? "source.local" : "source.scored", { answers }),
        ...caveats.map(({ texto }) => texto[language]),
      ].join(" "),
      // No model is the reader's own, so nothing comes before who invents least.
      findings: findingsOf(results, leaderboard, { language, own: [] }),
      figures: leaderboard,
    };
  }
  return {
    title: titleOf(quoted!.modelos.length),
    source: translate("source.quoted"),
    findings: quotedFindings(quoted!, { language }),
    figures: quoted!,
  };
}

export async function homePage(site: Site, locale: PageLocale): Promise<Content> {
  const { rounds, headline } = site;
  const { translate } = locale;
  const { title, source, findings, figures } = leadOf(headline, locale);
  const asides = asidesOf(site, locale).map(({ title, text, round }) =>
    markup`<div><h3>${title}</h3><p>${text}</p>
      <p>${link(roundPage(round), translate("seeIt"))}</p></div>`
  );
  const shown = [headline, ...rounds.filter(isProved)].find(({ report }) =>
    report.answers?.example
  );
  const example = shown &&
    inventionExample(shown.report.answers!.example!, locale, roundPage(shown.round.name));
  return markup`<h1>${translate("title")}</h1>
    <p class="lead">${translate("siteLead")}</p>
    <section><h2>${title}</h2>
    <p class="note">${source} <a href="#termos">${translate("terms")}</a>.</p>
    ${findingCards(findings)}
    ${await pictures((options) => inventionRankFigure(figures, options), locale)}
    <p><a href="${roundPage(headline.round.name)}">${translate("wholeReport")}</a></p></section>
    <section id="termos"><h2>${translate("terms")}</h2>${definitions(HOME_TERMS, locale)}
    ${example}</section>
    <section><h2>${translate("more")}</h2><div class="cards">${asides}</div></section>
    <section><h2>${translate("checkTitle")}</h2>
    <p>${translate("checkLead")} <a href="conferir.html">${translate("page.conferir")}</a></p>
    </section>
    <section><h2>${translate("rounds")}</h2>
    ${roundsTable(rounds, locale)}</section>`;
}

function isProved({ round }: SiteRound): boolean {
  return round.name === LATEST_OFFICIAL_ROUND;
}

/** The round that is proved from raw answers, why bncc.dev's table of it differs, and its study. */
export function asidesOf(
  { rounds, headline }: Site,
  locale: PageLocale,
): { title: string; text: string; round: string }[] {
  const { translate, percent, language } = locale;
  const proved = rounds.find(isProved);
  const month = proved ? writtenMonth(proved, locale) : "";
  const [least, where] = proved ? leadOf(proved, locale).findings : [];
  const study = rounds.find(({ round }) => round.name === PUBLISHED_STUDY);
  const rates = quotedStudy().condicoes
    .map(({ modo, taxa }) => `${translate(modo).toLowerCase()}, ${percent(taxa)}`).join("; ");
  return [
    least && where && proved!.round.name !== headline.round.name && {
      title: translate("provedTitle", { month }),
      round: LATEST_OFFICIAL_ROUND,
      text: translate("proved", { month, names: least.headline, modules: where.headline }),
    },
    least && {
      title: translate("differsTitle"),
      round: LATEST_OFFICIAL_ROUND,
      text: refusalsOf(least.ids![0]!, proved!.report, month, locale),
    },
    study && {
      title: translate("studyTitle"),
      round: study.round.name,
      text: [
        translate("studyLine", { rates }),
        ...study.round.notices.filter(({ tipo }) => tipo === "errata").map(({ texto }) =>
          texto[language]
        ),
      ].join(" "),
    },
  ].flatMap((aside) => aside || []);
}

/** One model's invented texts, as bncc.dev published them and as they are read here. */
function refusalsOf(id: string, report: Report, month: string, locale: PageLocale): string {
  const [theirs, ours] = [report.published?.leaderboard, report.leaderboard]
    .map((leaderboard) => leaderboard?.modelos.find((row) => row.id === id));
  return locale.translate("differs", {
    month,
    name: ours!.nome,
    theirs: locale.percent(theirs?.a_aluc),
    ours: locale.percent(ours!.a_aluc),
  });
}

function roundsTable(rounds: readonly SiteRound[], locale: PageLocale): Content {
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
      ({ round: { origin, hasAnswers } }) => ({
        text: translate(`origin.${origin === "quoted" && hasAnswers ? "official" : origin}`),
        style: "words",
      }),
    ],
  ]);
  return htmlTable(table, { name: translate("rounds") }, locale);
}
