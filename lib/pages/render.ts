// A round's report: which sections it has, and in what order.
import { notaChanges } from "../aggregate/changes.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { INVENTION_RATES, NOTA_RATES, OUTSIDE_RATES } from "../aggregate/measures.ts";
import type { RoundResults } from "../aggregate/results.ts";
import type { Study } from "../aggregate/study.ts";
import { findingsOf } from "../analysis/findings.ts";
import { type SealedFigures, sealedNote } from "../analysis/sealed_figures.ts";
import { evaluatorsFigure, refusalsFigure } from "../figures/comparisons.ts";
import { roundFigures } from "../figures/round_figures.ts";
import { localeOf } from "../language/labels.ts";
import type { Language } from "../language/translate.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { findPublishedRound, type Notice } from "../published/rounds.ts";
import { evaluatorName } from "../records/verdict.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import { isFalseKind } from "../records/vocabulary.ts";
import { KEY_EDITIONS } from "../sources/pins.ts";
import { sum } from "../stats/summary.ts";
import { htmlDocument } from "./document.ts";
import { PAGE_LABELS, type PageLocale, TERMS } from "./labels.ts";
import { glossary, leaderboardTables } from "./leaderboard_tables.ts";
import type { PackedAnswers } from "./pack_answers.ts";
import {
  definitions,
  findingCards,
  inventionExample,
  pictures,
  warningsOf,
  writtenDay,
} from "./pieces.ts";
import {
  fixSection,
  heldOutSection,
  quotedSection,
  type Section,
  studySection,
  type ToFix,
} from "./sections.ts";
import { type Content, link, markup, note, notice, paragraph } from "./template.ts";

/** What a report shows. Each part that is present gets a section. */
export interface Report {
  round: string;
  leaderboard?: Leaderboard;
  /** Those behind `leaderboard`, for the findings. */
  results?: RoundResults;
  /** Without them, the page says that they were not rechecked. */
  answers?: PackedAnswers;
  /** Set if `leaderboard` also has another round's models: that round, and this one's ids. */
  beside?: { round: string; own: readonly string[] };
  /** An official round's leaderboard as bncc.dev published it, and the release that did. */
  published?: { leaderboard: Leaderboard; version: string };
  /** bncc.dev's own figures, for a round that is only quoted. */
  quoted?: QuotedRound;
  sealed?: SealedFigures;
  /** What the seal of a round of one's own warns of. */
  caveats?: readonly Notice[];
  toFix?: ToFix;
  study?: Study;
  heldOut?: HeldOutReport;
  /** What to call the models of `study` and `heldOut`, by id. */
  names?: ReadonlyMap<string, string>;
  /** On a site: the links at its top, and the address of the method. */
  site?: { banner: Content; method: string };
}

type Scored = Report & { leaderboard: Leaderboard };

/** A report as one HTML file that needs nothing else, in pieces. */
export async function renderReport(given: Report, language: Language): Promise<string[]> {
  const locale = localeOf({ language }, PAGE_LABELS);
  const { translate } = locale;
  const { leaderboard } = given;
  const scored = leaderboard && { ...given, leaderboard };
  const { round, answers, study, heldOut, names } = given;
  const sections = [
    ...scored ? await scoredSections(scored, locale) : [],
    given.quoted && await quotedSection(given.quoted, locale),
    study && await studySection(study, names, locale),
    heldOut && await heldOutSection(heldOut, names, locale),
    answers && answersSection(locale),
    scored && methodSection(scored, locale),
  ].flatMap((section) => section || []);
  const links = sections.map(({ id, title, short = title }) => link(`#${id}`, short));
  const main = sections.map(({ id, title, body }) =>
    markup`<section id="${id}" aria-labelledby="${id}-title">
      <h2 id="${id}-title">${title}</h2>
      ${body}
      </section>`
  );
  const body = markup`${given.site?.banner}<header>
    <p class="eyebrow">bncc-benchmark · ${round}</p>
    <h1>${translate("title")}</h1>
    <p class="lead">${translate("lead")}</p>
    ${scored && [facts(scored, locale), !answers && notice(translate("notRechecked"))]}
    ${given.caveats?.map(({ texto }) => notice(texto[language]))}
    </header>
    ${links.length > 1 && markup`<nav aria-label="${translate("sections")}">${links}</nav>`}
    <main>${main}</main>
    <footer class="note"><p>${translate("footer")}</p><p>${credits(given, locale)}</p></footer>`;
  return htmlDocument({ language, title: `${round} · bncc-benchmark`, body, data: answers?.lines });
}

/** The rows of this round, as against those shown beside them. */
export function ownRows(
  { leaderboard, beside }: Pick<Scored, "leaderboard" | "beside">,
): LeaderboardRow[] {
  return leaderboard.modelos.filter(({ id }) => beside?.own.includes(id) ?? true);
}

async function scoredSections(report: Scored, locale: PageLocale): Promise<(Section | false)[]> {
  const { leaderboard, results, answers, published, beside, toFix } = report;
  const { translate, language } = locale;
  const own = ownRows(report);
  const hasAnswers = (row: LeaderboardRow): boolean => answers !== undefined && own.includes(row);
  const tables = (
    id: string,
    name: "ranking" | "inventing" | "knowing" | "outside",
    { fields, before, after }: { fields?: readonly string[]; before?: Content; after?: Content },
  ): Section => {
    const title = translate(name);
    const body = [
      paragraph([
        translate(`${name}Intro`),
        !fields && [" ", link("#metodo", translate("method")), "."],
      ]),
      before,
      leaderboardTables(leaderboard, { id, title, fields, hasAnswers, own: beside?.own }, locale),
      glossary(leaderboard, fields, locale),
      after,
    ];
    return { id, title, body };
  };
  const findings = results ? findingsOf(results, leaderboard, { language, own: beside?.own }) : [];
  const asSealed = sealedNote(report.sealed, leaderboard, locale);
  const figures = await pictures((options) => roundFigures(leaderboard, options), locale);
  return [
    findings.length > 0 && {
      id: "achados",
      title: translate("findings"),
      body: [findingCards(findings), answers?.example && inventionExample(answers.example, locale)],
    },
    tables("classificacao", "ranking", {
      before: [
        beside && paragraph(translate("beside", { round: beside.round })),
        published && whyItDiffers(published.leaderboard, leaderboard, locale),
        note([translate("howToRead"), " ", answers && translate("ratesLead")]),
      ],
      after: asSealed && note(asSealed),
    }),
    toFix !== undefined && fixSection(toFix, own, locale),
    figures.length > 0 && { id: "figuras", title: translate("figures"), body: figures },
    leaderboard.modelos.some(({ invencao }) => invencao !== null) &&
    tables("invencao", "inventing", {
      fields: ["invencao", "nota", ...INVENTION_RATES],
      before: falseCodesNote(report, locale),
    }),
    tables("nota", "knowing", { fields: ["nota", ...NOTA_RATES] }),
    leaderboard.modelos.some((row) => OUTSIDE_RATES.some((name) => row.contagens[name])) &&
    tables("fora-da-nota", "outside", { fields: OUTSIDE_RATES }),
    published !== undefined && await publishedSection(published, leaderboard, locale),
  ];
}

/** The model whose Nota moved most, and the rate that moved it. */
function whyItDiffers(theirs: Leaderboard, ours: Leaderboard, locale: PageLocale): Content {
  const { translate, signed, points } = locale;
  const [largest] = notaChanges(theirs, ours);
  const [rate] = NOTA_RATES.toSorted((a, b) =>
    Math.abs(largest?.parcelas[b] ?? 0) - Math.abs(largest?.parcelas[a] ?? 0)
  );
  const shown = (value: number | null): number => Number(value?.toFixed(1));
  const example = largest && rate && translate("largestMove", {
    model: largest.depois.nome,
    before: points(largest.antes.nota),
    after: points(largest.depois.nota),
    part: signed(largest.parcelas[rate]),
    // Of the figures as they are shown, so that the sentence adds up.
    rest: signed(
      shown(largest.depois.nota) - shown(largest.antes.nota) - shown(largest.parcelas[rate]),
    ),
    rate: translate(rate),
  });
  return markup`<p>${translate("ours")} ${example} ${rate && translate(`moved.${rate}`)}
    <a href="#publicada">${translate("seePublished")}</a></p>`;
}

/** Says which false codes the rate counts, where that is not all of them. */
function falseCodesNote({ results, leaderboard }: Scored, locale: PageLocale): Content {
  if (!results || leaderboard.meta.codigos_falsos !== "limpo") return false;
  const asked = results.outcomes.filter(({ tarefa, tipo }) => tarefa === "B" && isFalseKind(tipo));
  const [all, counted] = [asked, asked.filter((one) => one.antivexame_categoria === "limpo")]
    .map((outcomes) => new Set(outcomes.map(({ item_id }) => item_id)).size) as [number, number];
  return counted < all &&
    paragraph(locale.translate("falseCodes", { counted, all, others: all - counted }));
}

async function publishedSection(
  { leaderboard, version }: NonNullable<Report["published"]>,
  ours: Leaderboard,
  locale: PageLocale,
): Promise<Section> {
  const title = locale.translate("published");
  const pair = { before: leaderboard, after: ours };
  const fields = ["posicao", "nota", ...NOTA_RATES];
  const body = [
    paragraph(locale.translate("publishedIntro")),
    note(locale.translate("publishedCredit", { version })),
    warningsOf(leaderboard.meta.rodada, locale),
    leaderboardTables(leaderboard, { id: "publicada", title, fields }, locale),
    await pictures(
      (options) => Promise.all([evaluatorsFigure(pair, options), refusalsFigure(pair, options)]),
      locale,
    ),
  ];
  return { id: "publicada", title, short: "bncc.dev", body };
}

/** The page's script fills it in. */
function answersSection({ translate }: PageLocale): Section {
  const body = markup`<p>${translate("answersIntro")}</p>
    <div id="explorer"><p class="note">${translate("needsScript")}</p></div>`;
  return { id: "respostas", title: translate("answers"), body };
}

function methodSection({ leaderboard: { meta }, site }: Scored, locale: PageLocale): Section {
  const { translate, language } = locale;
  const values = {
    bank: meta.itens_versao,
    key: meta.dataset_versao,
    evaluator: evaluatorName(meta, language),
  };
  const body = [
    paragraph(translate("methodIntro")),
    definitions(TERMS, locale, values),
    paragraph(site ? link(site.method, translate("readMethod")) : translate("methodSource")),
  ];
  return { id: "metodo", title: translate("method"), short: translate("methodShort"), body };
}

function facts(report: Scored, locale: PageLocale): Content {
  const { translate, number } = locale;
  const { meta } = report.leaderboard;
  const own = ownRows(report);
  const idsOf = (areBaselines: boolean): Set<string> =>
    new Set(own.filter((row) => row.linha_de_base === areBaselines).map(({ id }) => id));
  const [models, baselines] = [idsOf(false), idsOf(true)];
  const entries = [
    [translate("models"), models.size > 0 && number(models.size)],
    [translate("baselines"), baselines.size > 0 && number(baselines.size)],
    [translate("answers"), number(sum(own.map(({ respostas }) => respostas)))],
    [translate("fact.items"), number(meta.total_itens)],
    [translate("fact.day"), !report.beside && meta.medido_em && writtenDay(meta.medido_em, locale)],
  ].map(([name, value]) => value && markup`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return markup`<dl class="facts">${entries}</dl>`;
}

function credits({ leaderboard, published, beside }: Report, { translate }: PageLocale): string {
  const edition = KEY_EDITIONS.find(({ version }) => version === leaderboard?.meta.dataset_versao);
  return [
    edition && translate("keyCredit", { version: edition.version }),
    published && translate("publishedCredit", { version: published.version }),
    beside && findPublishedRound(beside.round) && translate("peersCredit", { round: beside.round }),
  ].filter(Boolean).join(" ");
}
