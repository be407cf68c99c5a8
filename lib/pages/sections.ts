// The sections that a round may have besides its leaderboard: quoted figures, a study, a held-out test.
import type { Study } from "../aggregate/study.ts";
import { quotedFindings } from "../analysis/quoted_findings.ts";
import { inventionRankFigure } from "../figures/invention.ts";
import { heldOutFigure } from "../figures/held_out.ts";
import { studyFigure } from "../figures/study.ts";
import { evaluatorName } from "../records/verdict.ts";
import { HELD_OUT_MARGIN, type HeldOutReport } from "../records/held_out.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { heldOutTable } from "../tables/held_out.ts";
import { COLUMNS } from "../tables/leaderboard.ts";
import { hasCounts, quotedTable } from "../tables/quoted.ts";
import {
  conditionsTable,
  differencesTable,
  hasEnoughValid,
  studiedModels,
  unmeasuredChanges,
} from "../tables/study.ts";
import { findingCards } from "./findings_section.ts";
import type { PageLocale } from "./labels.ts";
import { meaningsOf } from "./leaderboard_tables.ts";
import {
  htmlTable,
  notes,
  notice,
  pictures,
  type Section,
  warningsOf,
  writtenDay,
} from "./pieces.ts";
import { type Content, markup } from "./template.ts";

/** The columns that mean the same under bncc.dev's evaluator. */
const EXPLAINED: readonly string[] = [
  "nota",
  "invencao",
  "a_aluc",
  "b_reais",
  "invencao_pura",
  "a_fiel",
  "d_ok",
];

export async function quotedSection(
  quoted: QuotedRound,
  warnings: Content,
  locale: PageLocale,
): Promise<Section> {
  const { translate, language } = locale;
  const { versao: version } = quoted;
  const evaluator = evaluatorName(quoted, language);
  const title = translate("published");
  const body = [
    notice(translate("quotedIntro", { evaluator })),
    findingCards(quotedFindings(quoted, { language })),
    hasCounts(quoted) && await pictures((options) => inventionRankFigure(quoted, options), locale),
    warnings,
    htmlTable(quotedTable(quoted, "html", locale), { id: "citada", name: title }, locale),
    notes([translate("publishedCredit", { version })]),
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
  const unmeasured = unmeasuredChanges(study, "html", locale);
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
  const conditions = conditionsTable(study, "html", locale);
  return {
    id: "estudo",
    title: translate("study"),
    body: [
      markup`<p>${translate("studyIntro")}</p>
        <p class="note">${origin} ${study.credito !== null && translate("studyCredit")}</p>`,
      study.origem === "contagens_publicadas" && notice(translate("fromCounts")),
      warningsOf(study.rodada, locale),
      htmlTable({ ...conditions, notes: [...conditions.notes, ...warnings] }, {
        name: translate("study"),
      }, locale),
      differences.rows.length > 0 && [
        markup`<h3>${translate("pairedChange")}</h3>`,
        htmlTable(differences, { name: translate("pairedChange") }, locale),
      ],
      unmeasured && markup`<p>${unmeasured}</p>`,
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
  return {
    id: "held-out",
    short: translate("heldOutShort"),
    title: heldOut.ensaio
      ? `${translate("heldOut")}: ${translate("rehearsalMark")}`
      : translate("heldOut"),
    body: [
      markup`<p>${
        translate("heldOutIntro", {
          items: number(heldOut.itens),
          day: writtenDay(heldOut.data, locale),
        })
      }</p>`,
      heldOut.ensaio && notice(translate("rehearsal")),
      tables,
      notes([translate("heldOutMargin", { points: HELD_OUT_MARGIN })]),
      await pictures((options) => heldOutFigure(heldOut, { ...options, names }), locale),
    ],
  };
}
