import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { Study } from "../../aggregate/study.ts";
import type { HeldOutReport } from "../../records/held_out.ts";
import { KEY_VERSION } from "../../sources/load_key.ts";
import type { Language } from "../labels.ts";
import { htmlDocument } from "./document.ts";
import { explorerData, packExplorerData, type ScoredAnswers } from "./explorer_data.ts";
import { drawFigures, type PageFigures } from "./figures.ts";
import { heldOutSection } from "./held_out_section.ts";
import { glossary, leaderboardTables } from "./leaderboard_section.ts";
import { type Content, markup } from "./markup.ts";
import { notice, type Section } from "./parts.ts";
import { studySection } from "./study_section.ts";
import { type Voice, voiceOf } from "./voice.ts";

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
  const voice = voiceOf(language);
  const { labels } = voice;
  const { round, leaderboard, answers } = report;
  const sections = sectionsOf(report, await drawFigures(report, language), voice);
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
    <h1>${labels.title}</h1>
    <p class="lead">${labels.lead}</p>
    ${leaderboard && [facts(leaderboard, voice), !answers && notice(labels.notRechecked)]}
    <nav aria-label="${labels.sections}">${links}</nav>
    </header>
    <main>${main}</main>
    <footer class="note"><p>${labels.footer}</p><p>${credits(report, voice)}</p></footer>
    ${packed && markup`<script type="text/plain" id="explorer-data">${packed}</script>`}`;
  return htmlDocument({ lang: labels.lang, title: `${round} · bncc-benchmark`, body });
}

function sectionsOf(report: Report, figures: PageFigures, voice: Voice): Section[] {
  const { leaderboard, answers, published, study, heldOut } = report;
  const { labels } = voice;
  const linksToAnswers = answers !== undefined;
  return [
    leaderboard && {
      id: "classificacao",
      title: labels.ranking,
      body: [
        published && markup`<p>${labels.ours}</p>`,
        markup`<p>${labels.rankingIntro}</p>`,
        leaderboardTables(leaderboard, { title: labels.ranking, linksToAnswers }, voice),
        glossary(leaderboard, voice),
      ],
    },
    figures.round.length > 0 && { id: "figuras", title: labels.figures, body: figures.round },
    published && {
      id: "publicada",
      title: labels.published,
      body: [
        markup`<p>${labels.publishedIntro}</p>
          <p class="note">${labels.publishedCredit(published.version)}</p>`,
        leaderboardTables(
          published.leaderboard,
          { title: labels.published, linksToAnswers: false },
          voice,
        ),
        figures.evaluators,
      ],
    },
    study && studySection(study, figures.study, voice),
    heldOut && heldOutSection(heldOut, figures.heldOut, voice),
    leaderboard && answers && {
      id: "respostas",
      title: labels.answers,
      body: markup`<p>${labels.answersIntro(leaderboard.meta.avaliador_versao)}</p>
        <div id="explorer"><p class="note">${labels.needsScript}</p></div>`,
    },
  ].flatMap((section) => section || []);
}

function facts({ meta }: Leaderboard, { labels: { facts }, number, day }: Voice): Content {
  const entries = [
    [facts.models, number(meta.total_modelos)],
    [facts.answers, number(meta.total_respostas)],
    [facts.items, number(meta.total_itens)],
    [facts.bank, meta.itens_versao],
    [facts.evaluator, meta.avaliador_versao],
    [facts.day, meta.medido_em && day(meta.medido_em)],
  ].map(([name, value]) => value && markup`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return markup`<dl class="facts">${entries}</dl>`;
}

function credits({ leaderboard, published }: Report, { labels }: Voice): string {
  return [
    leaderboard?.meta.dataset_versao === KEY_VERSION && labels.keyCredit(KEY_VERSION),
    published && labels.publishedCredit(published.version),
  ].filter(Boolean).join(" ");
}
