// The sections that only some reports have: quoted figures, a study, a held-out test, what to fix.
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import type { Study } from "../aggregate/study.ts";
import { quotedFindings } from "../analysis/findings.ts";
import { type FailedSkill, FAULTS, type SubjectRate, worstSkills } from "../analysis/to_fix.ts";
import { clip } from "../base/text.ts";
import { heldOutFigure, studyFigure } from "../figures/comparisons.ts";
import { inventionRankFigure } from "../figures/round_figures.ts";
import { inLanguage } from "../language/translate.ts";
import { evaluatorName } from "../records/verdict.ts";
import { HELD_OUT_MARGIN, type HeldOutReport } from "../records/held_out.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { heldOutTable } from "../tables/comparisons.ts";
import { COLUMNS } from "../tables/leaderboard.ts";
import { hasCounts, quotedTable } from "../tables/quoted.ts";
import {
  conditionsTable,
  differencesTable,
  hasEnoughValid,
  studiedModels,
  unmeasuredChanges,
} from "../tables/study.ts";
import { subjectTables } from "../tables/to_fix.ts";
import { answerAddress, answerLink } from "./address.ts";
import type { PageLocale } from "./labels.ts";
import { meaningsOf } from "./leaderboard_tables.ts";
import { findingCards, htmlTable, notes, pictures, warningsOf, writtenDay } from "./pieces.ts";
import {
  type Content,
  link,
  markup,
  note,
  notice,
  panel,
  paragraph,
  quotation,
  sideBySide,
} from "./template.ts";

/** A part of a report, with its link in the navigation. */
export interface Section {
  id: string;
  title: string;
  /** For the navigation. Default: the title. */
  short?: string;
  body: Content;
}

/** The columns that mean the same under bncc.dev's evaluator. */
const EXPLAINED = ["nota", "invencao", "a_aluc", "b_reais", "invencao_pura", "a_fiel", "d_ok"];

export async function quotedSection(
  quoted: QuotedRound,
  locale: PageLocale,
): Promise<Section> {
  const { translate, language } = locale;
  const evaluator = evaluatorName(quoted, language);
  const title = translate("published");
  const body = [
    notice(translate("quotedIntro", { evaluator })),
    findingCards(quotedFindings(quoted, { language })),
    hasCounts(quoted) && await pictures((options) => inventionRankFigure(quoted, options), locale),
    warningsOf(quoted.rodada, locale),
    htmlTable(quotedTable(quoted, "html", locale), { id: "citada", name: title }, locale),
    notes([translate("publishedCredit", { version: quoted.versao })]),
    meaningsOf(COLUMNS.filter(({ field }) => EXPLAINED.includes(field)), locale),
  ];
  return { id: "publicada", title, short: "bncc.dev", body };
}

export async function studySection(
  study: Study,
  names: ReadonlyMap<string, string> | undefined,
  locale: PageLocale,
): Promise<Section> {
  const { translate } = locale;
  const differences = differencesTable(study, "html", locale);
  const unmeasured = unmeasuredChanges(study, locale);
  const warnings = study.avisos.flatMap(({ tipo, modelos }) => {
    if (tipo === "amostras_desiguais" && studiedModels(study).length <= 1) {
      return differences.rows.length > 0 ? translate("unequalForOne") : [];
    }
    const named = modelos.map((id) => names?.get(id) ?? id).join(", ");
    return `${translate(`studyWarning.${tipo}`)}${named && ` (${named})`}.`;
  });
  const origin = translate("studyOf", {
    round: study.rodada,
    evaluator: evaluatorName(study, locale.language),
  });
  const conditions = conditionsTable(study, locale);
  const title = translate("study");
  return {
    id: "estudo",
    title,
    body: [
      paragraph(translate("studyIntro")),
      note([origin, " ", study.credito !== null && translate("studyCredit")]),
      study.origem === "contagens_publicadas" && notice(translate("fromCounts")),
      warningsOf(study.rodada, locale),
      htmlTable(
        { ...conditions, notes: [...conditions.notes, ...warnings] },
        { name: title },
        locale,
      ),
      differences.rows.length > 0 && [
        markup`<h3>${translate("pairedChange")}</h3>`,
        htmlTable(differences, { name: translate("pairedChange") }, locale),
      ],
      unmeasured && paragraph(unmeasured),
      study.condicoes.some(({ modelos }) => modelos.some(hasEnoughValid)) &&
      await pictures((options) => studyFigure(study, { ...options, names }), locale),
    ],
  };
}

export async function heldOutSection(
  heldOut: HeldOutReport,
  names: ReadonlyMap<string, string> | undefined,
  locale: PageLocale,
): Promise<Section> {
  const { translate, number } = locale;
  const tables = [false, true].map((isBaseline) => {
    const rows = heldOut.modelos.filter(({ id }) => isBaselineId(id) === isBaseline);
    const name = translate(isBaseline ? "controls" : "heldOut");
    return rows.length > 0 && [
      isBaseline && markup`<h3>${name}</h3>`,
      htmlTable(heldOutTable(rows, names, locale), { name }, locale),
    ];
  });
  const about = { items: number(heldOut.itens), day: writtenDay(heldOut.data, locale) };
  return {
    id: "held-out",
    short: translate("heldOutShort"),
    title: heldOut.ensaio
      ? `${translate("heldOut")}: ${translate("rehearsalMark")}`
      : translate("heldOut"),
    body: [
      paragraph(translate("heldOutIntro", about)),
      heldOut.ensaio && notice(translate("rehearsal")),
      tables,
      notes([translate("heldOutMargin", { points: HELD_OUT_MARGIN })]),
      await pictures((options) => heldOutFigure(heldOut, { ...options, names }), locale),
    ],
  };
}

/** Where each of a team's models is weak, and the skills that it got wrong. */
export interface ToFix {
  rates: readonly SubjectRate[];
  skills: readonly FailedSkill[];
}

const QUOTE_MARGIN = 400;

/** In the order of `rows`. Only the first is open, since each takes a few screens. */
export function fixSection(
  { rates, skills }: ToFix,
  rows: readonly LeaderboardRow[],
  locale: PageLocale,
): Section {
  const { translate } = locale;
  const namesMode = rows.some(({ modo }) => modo !== "seco");
  const byModel = rows
    .map((row) => rates.filter(({ modelo, modo }) => modelo === row.id && modo === row.modo))
    .filter(({ length }) => length > 0);
  const body = byModel.map((own, at) => {
    const { modelo, modo, nome, linha_de_base } = own[0]!;
    const name = [nome, namesMode && translate(modo), linha_de_base && translate("baseline")]
      .filter(Boolean).join(" · ");
    const failed = skills.filter((skill) => skill.modelo === modelo && skill.modo === modo);
    const worst = worstSkills(failed);
    const counts = { count: worst.length, all: failed.length };
    const tables = subjectTables(own, "html", locale)
      .map((table) => htmlTable(table, { name: `${name}: ${table.heading}` }, locale));
    return markup`<details${at === 0 && markup` open`}><summary><h3>${name}</h3></summary>
      <p>${translate(failed.length > 0 ? "failedSkills" : "noFailedSkills", counts)}</p>
      ${worst.map((skill) => skillDetails(skill, locale))}
      ${sideBySide(tables)}</details>`;
  });
  return {
    id: "corrigir",
    title: translate("toFix"),
    body: [paragraph(translate("toFixIntro")), body],
  };
}

function skillDetails(
  skill: ReturnType<typeof worstSkills>[number],
  { translate, language }: PageLocale,
): Content {
  const { codigo, tarefa, falha, falhas, respostas, dito, item_id } = skill;
  const right = inLanguage(skill.correction, language);
  const said = clip(dito ?? "—", right.length + QUOTE_MARGIN).toWellFormed();
  const count = translate("outOf", { count: falhas, all: respostas });
  const texts = sideBySide(
    panel(translate("wasSaid"), quotation(said), "wrong"),
    panel(translate("isRight"), quotation(right), "right"),
  );
  const whole = link(answerLink(answerAddress(skill, item_id)), translate("seeAnswer"));
  return markup`<details><summary><code>${codigo}</code> ${translate(FAULTS[falha])}
    <span class="note">(${translate(`task.${tarefa}`)} · ${count})</span></summary>
    ${texts}<p>${whole}</p></details>`;
}
