import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { Study } from "../../aggregate/study.ts";
import type { HeldOutReport } from "../../records/held_out.ts";
import { KEY_EDITIONS } from "../../sources/pins.ts";
import { evaluatorsFigure, refusalsFigure } from "../figures/comparisons.ts";
import { roundFigures } from "../figures/round_figures.ts";
import { type Language, localeOf } from "../labels.ts";
import type { ScoredAnswers } from "../rows.ts";
import { htmlDocument } from "./document.ts";
import { explorerData, packExplorerData } from "./explorer_data.ts";
import { heldOutSection } from "./held_out_section.ts";
import { PAGE_LABELS, type PageLocale } from "./labels.ts";
import { glossary, leaderboardTables } from "./leaderboard_tables.ts";
import { type Content, markup, notice, picture, type Section, writtenDay } from "./markup.ts";
import { studySection } from "./study_section.ts";

/** What a report shows. Each part that is present gets a section. */
export interface Report {
  round: string;
  leaderboard?: Leaderboard;
  /** Those behind `leaderboard`. Without them, the page says that they were not rechecked. */
  answers?: ScoredAnswers;
  /** An official round's leaderboard as bncc.dev published it, and the release that did. */
  published?: { leaderboard: Leaderboard; version: string };
  study?: Study;
  heldOut?: HeldOutReport;
}

/** A report as one HTML file that needs nothing else. */
export async function renderReport(report: Report, language: Language): Promise<string> {
  const locale = localeOf({ language }, PAGE_LABELS);
  const { translate } = locale;
  const { round, leaderboard, answers } = report;
  const sections = await sectionsOf(report, locale);
  const links = sections.map(({ id, title }) => markup`<a href="#${id}">${title}</a>`);
  const main = sections.map(({ id, title, body }) =>
    markup`<section id="${id}" aria-labelledby="${id}-title">
      <h2 id="${id}-title">${title}</h2>
      ${body}
      </section>`
  );
  const packed = leaderboard && answers &&
    packExplorerData(explorerData(answers, leaderboard.modelos));
  const body = markup`<header>
    <p class="eyebrow">bncc-benchmark · ${round}</p>
    <h1>${translate("title")}</h1>
    <p class="lead">${translate("lead")}</p>
    ${leaderboard && [facts(leaderboard, locale), !answers && notice(translate("notRechecked"))]}
    <p class="note narrow-only">${translate("swipe")}</p>
    </header>
    <nav aria-label="${translate("sections")}">${links}</nav>
    <main>${main}</main>
    <footer class="note"><p>${translate("footer")}</p><p>${credits(report, locale)}</p></footer>
    ${packed && markup`<script type="text/plain" id="explorer-data">${packed}</script>`}`;
  const lang = language === "pt" ? "pt-BR" : language;
  return htmlDocument({ lang, title: `${round} · bncc-benchmark`, body });
}

async function sectionsOf(report: Report, locale: PageLocale): Promise<Section[]> {
  const { leaderboard, answers, published, study, heldOut } = report;
  const { translate } = locale;
  const figures = leaderboard ? await roundFigures(leaderboard, locale) : [];
  return [
    leaderboard && rankingSection(leaderboard, report, locale),
    figures.length > 0 &&
    { id: "figuras", title: translate("figures"), body: figures.map(picture) },
    leaderboard && published && await publishedSection(published, leaderboard, locale),
    study && await studySection(study, locale),
    heldOut && await heldOutSection(heldOut, locale),
    leaderboard && answers && answersSection(leaderboard, locale),
  ].flatMap((section) => section || []);
}

function rankingSection(leaderboard: Leaderboard, report: Report, locale: PageLocale): Section {
  const title = locale.translate("ranking");
  const linksToAnswers = report.answers !== undefined;
  const body = [
    report.published && markup`<p>${locale.translate("ours")}</p>`,
    markup`<p>${locale.translate("rankingIntro")}</p>`,
    leaderboardTables(leaderboard, { title, linksToAnswers }, locale),
    glossary(leaderboard, locale),
  ];
  return { id: "classificacao", title, body };
}

async function publishedSection(
  { leaderboard, version }: NonNullable<Report["published"]>,
  ours: Leaderboard,
  locale: PageLocale,
): Promise<Section> {
  const title = locale.translate("published");
  const pair = { before: leaderboard, after: ours };
  const body = [
    markup`<p>${locale.translate("publishedIntro")}</p>
      <p class="note">${locale.translate("publishedCredit", { version })}</p>`,
    leaderboardTables(leaderboard, { title, linksToAnswers: false }, locale),
    picture(await evaluatorsFigure(pair, locale)),
    picture(await refusalsFigure(pair, locale)),
  ];
  return { id: "publicada", title, body };
}

/** The page's script fills it in. */
function answersSection({ meta }: Leaderboard, { translate }: PageLocale): Section {
  const body = markup`<p>${translate("answersIntro", { evaluator: meta.avaliador_versao })}</p>
    <div id="explorer"><p class="note">${translate("needsScript")}</p></div>`;
  return { id: "respostas", title: translate("answers"), body };
}

function facts({ meta }: Leaderboard, locale: PageLocale): Content {
  const { translate, number } = locale;
  const entries = [
    [translate("models"), number(meta.total_modelos)],
    [translate("answers"), number(meta.total_respostas)],
    [translate("fact.items"), number(meta.total_itens)],
    [translate("fact.bank"), meta.itens_versao],
    [translate("fact.evaluator"), meta.avaliador_versao],
    [translate("fact.day"), meta.medido_em && writtenDay(meta.medido_em, locale)],
  ].map(([name, value]) => value && markup`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return markup`<dl class="facts">${entries}</dl>`;
}

function credits({ leaderboard, published }: Report, { translate }: PageLocale): string {
  const edition = KEY_EDITIONS.find(({ version }) => version === leaderboard?.meta.dataset_versao);
  return [
    edition && translate("keyCredit", { version: edition.version }),
    published && translate("publishedCredit", { version: published.version }),
  ].filter(Boolean).join(" ");
}
