import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { Study } from "../../aggregate/study.ts";
import type { HeldOutReport } from "../../records/held_out.ts";
import { KEY_VERSION } from "../../sources/load_key.ts";
import { evaluatorsFigure, refusalsFigure } from "../figures/comparisons.ts";
import { roundFigures } from "../figures/round_figures.ts";
import type { Language } from "../labels.ts";
import type { ScoredAnswers } from "../rows.ts";
import { htmlDocument } from "./document.ts";
import { explorerData, packExplorerData } from "./explorer_data.ts";
import { heldOutSection } from "./held_out_section.ts";
import { PAGE_LABELS, type PageVoice } from "./labels.ts";
import { glossary, leaderboardTables } from "./leaderboard_section.ts";
import { type Content, markup } from "./markup.ts";
import { notice, picture, type Section, writtenDay } from "./parts.ts";
import { studySection } from "./study_section.ts";
import { voiceOf } from "./voice.ts";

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
  const voice = voiceOf(language, PAGE_LABELS);
  const { say } = voice;
  const { round, leaderboard, answers } = report;
  const sections = await sectionsOf(report, voice);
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
    <h1>${say("title")}</h1>
    <p class="lead">${say("lead")}</p>
    ${leaderboard && [facts(leaderboard, voice), !answers && notice(say("notRechecked"))]}
    <p class="note narrow-only">${say("swipe")}</p>
    </header>
    <nav aria-label="${say("sections")}">${links}</nav>
    <main>${main}</main>
    <footer class="note"><p>${say("footer")}</p><p>${credits(report, voice)}</p></footer>
    ${packed && markup`<script type="text/plain" id="explorer-data">${packed}</script>`}`;
  const lang = language === "pt" ? "pt-BR" : language;
  return htmlDocument({ lang, title: `${round} · bncc-benchmark`, body });
}

async function sectionsOf(report: Report, voice: PageVoice): Promise<Section[]> {
  const { leaderboard, answers, published, study, heldOut } = report;
  const { say } = voice;
  const figures = leaderboard ? await roundFigures(leaderboard, voice) : [];
  return [
    leaderboard && rankingSection(leaderboard, report, voice),
    figures.length > 0 && { id: "figuras", title: say("figures"), body: figures.map(picture) },
    leaderboard && published && await publishedSection(published, leaderboard, voice),
    study && await studySection(study, voice),
    heldOut && await heldOutSection(heldOut, voice),
    leaderboard && answers && answersSection(leaderboard, voice),
  ].flatMap((section) => section || []);
}

function rankingSection(leaderboard: Leaderboard, report: Report, voice: PageVoice): Section {
  const title = voice.say("ranking");
  const linksToAnswers = report.answers !== undefined;
  const body = [
    report.published && markup`<p>${voice.say("ours")}</p>`,
    markup`<p>${voice.say("rankingIntro")}</p>`,
    leaderboardTables(leaderboard, { title, linksToAnswers }, voice),
    glossary(leaderboard, voice),
  ];
  return { id: "classificacao", title, body };
}

async function publishedSection(
  { leaderboard, version }: NonNullable<Report["published"]>,
  ours: Leaderboard,
  voice: PageVoice,
): Promise<Section> {
  const title = voice.say("published");
  const pair = { before: leaderboard, after: ours };
  const body = [
    markup`<p>${voice.say("publishedIntro")}</p>
      <p class="note">${voice.say("publishedCredit", { version })}</p>`,
    leaderboardTables(leaderboard, { title, linksToAnswers: false }, voice),
    picture(await evaluatorsFigure(pair, voice)),
    picture(await refusalsFigure(pair, voice)),
  ];
  return { id: "publicada", title, body };
}

/** The page's script fills it in. */
function answersSection({ meta }: Leaderboard, { say }: PageVoice): Section {
  const body = markup`<p>${say("answersIntro", { evaluator: meta.avaliador_versao })}</p>
    <div id="explorer"><p class="note">${say("needsScript")}</p></div>`;
  return { id: "respostas", title: say("answers"), body };
}

function facts({ meta }: Leaderboard, voice: PageVoice): Content {
  const { say, number } = voice;
  const entries = [
    [say("models"), number(meta.total_modelos)],
    [say("answers"), number(meta.total_respostas)],
    [say("fact.items"), number(meta.total_itens)],
    [say("fact.bank"), meta.itens_versao],
    [say("fact.evaluator"), meta.avaliador_versao],
    [say("fact.day"), meta.medido_em && writtenDay(meta.medido_em, voice)],
  ].map(([name, value]) => value && markup`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return markup`<dl class="facts">${entries}</dl>`;
}

function credits({ leaderboard, published }: Report, { say }: PageVoice): string {
  return [
    leaderboard?.meta.dataset_versao === KEY_VERSION && say("keyCredit", { version: KEY_VERSION }),
    published && say("publishedCredit", { version: published.version }),
  ].filter(Boolean).join(" ");
}
