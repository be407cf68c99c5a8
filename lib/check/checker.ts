// Checks the codes that a text cites, and the statements that it gives for them.
import { remembering } from "../base/text.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { isWellFormed } from "../curriculum/code.ts";
import { findOfficialCodes } from "../text/code_ranges.ts";
import { pageOf } from "../text/page.ts";
import { type Stance, stanceOn } from "../text/read/stance.ts";
import type { StructuredText } from "../text/structure.ts";
import type { CellPlace } from "../text/table.ts";
import type { Span } from "../text/traced.ts";
import type { GivenText } from "./judge.ts";
import { createLikeness, SIMILARITY } from "./likeness.ts";
import { withoutOwnReport } from "./own_report.ts";
import { textsOf } from "./sites.ts";
import { codesNear } from "./suggestions.ts";

/** What can be said of a citation. docs/checker.md defines each. */
export const CITATION_STATUSES = [
  "confere",
  "parcial",
  "texto_de_outra",
  "texto_divergente",
  "sem_texto",
  "variante_regional",
  "inexistente",
  "duvidoso",
  "negacao_correta",
  "negacao_errada",
] as const;
/** The name of one of them. */
export type CheckStatus = (typeof CITATION_STATUSES)[number];

/** The statuses that are plain errors. */
export const ERROR_STATUSES: readonly CheckStatus[] = [
  "inexistente",
  "texto_de_outra",
  "texto_divergente",
  "negacao_errada",
];

/** The statuses that a person should look at. They are errors with `--estrito`. */
export const REVIEW_STATUSES: readonly CheckStatus[] = ["parcial", "duvidoso"];

/** Whether a citation needs attention: it is an error, or is to be reviewed. */
export function isFlagged({ status }: { status: CheckStatus }): boolean {
  return REVIEW_STATUSES.includes(status) || ERROR_STATUSES.includes(status);
}

/** One time that a code is cited. Its span is that of the code as written. */
export interface CheckedCitation extends Span {
  status: CheckStatus;
  /** In upper case, with no separators. For a state's form, the BNCC's code in it. */
  code: string;
  written: string;
  /** It lies inside a range, which `written` holds; its span is then what joins the range's ends. */
  isImplied: boolean;
  /** The official statement and its page, if the code exists. */
  learning?: Learning;
  /** The text given as its statement, without markup, and where that is. */
  given?: Span & { text: string };
  /** What its sentence does with it, where that is not to cite it. */
  stance?: Stance;
  /** Where it is in a table. */
  cell?: CellPlace;
  /** Whose statement that text really is. */
  other?: Learning;
  /** For an error, the codes probably meant, the likeliest first. */
  suggestions: string[];
  /** Why a code does not exist: it is a draft's, a state's own, or the Computing annex's misprint. */
  reason?: "draft" | "regional" | "misprint";
  /** Whether it is of the stage, year and subject that were asked for, if any were. */
  scope?: "dentro" | "fora";
}

/** Checks a document's text: plain, Markdown, HTML, JSON, CSV, LaTeX or source code. */
export type Checker = (document: string | StructuredText) => CheckedCitation[];

/** As the official Computing annex prints them. */
const MISPRINTS = new Map([["EF05CO011", "EF05CO11"]]);
const DRAFT_CODE = /^EM[1-5][1-5](?!LP|CO)[A-Z]{2}\d\d$|^EF\d\dMT\d\d$|^EI[BC]|OA\d{3}$/;
const MOST_SUGGESTIONS = 3;
const STATUS_OF: Record<GivenText["kind"], CheckStatus> = {
  copy: "confere",
  own: "parcial",
  other: "texto_de_outra",
  unlike: "texto_divergente",
  doubt: "duvidoso",
};

/**
 * Makes a checker for a key.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { createAnswerKey, createChecker } from "bncc-benchmark/core";
 *
 * const check = createChecker(createAnswerKey("exemplo", [
 *   { codigo: "EF01MA01", texto: "Contar tampinhas de garrafa em grupos de dez." },
 *   { codigo: "EF01MA02", texto: "Medir a sombra do mastro com passos e palmos." },
 * ]));
 * expect(check("(ef01ma01) Medir a sombra do mastro com passos e palmos."))
 *   .toMatchObject([{ code: "EF01MA01", status: "texto_de_outra", suggestions: ["EF01MA02"] }]);
 * ```
 */
export function createChecker(key: AnswerKey): Checker {
  const likeness = createLikeness(key);
  const slipsOf = remembering((code) => codesNear(code, key));

  function suggestionsFor(code: string, folded: string, other?: Learning): string[] {
    const meant = other ?? likeness.nearest(folded, SIMILARITY.own)?.learning;
    const slips = key.get(code) ? [] : slipsOf(code);
    const byText = meant && meant.code !== code ? key.twinsOf(meant.code) : [];
    // A well-formed code that comes with a text was more likely made up than mistyped.
    const isMistyped = !other && (folded === "" || !isWellFormed(code));
    const ordered = [
      ...byText.filter((one) => slips.includes(one)),
      ...byText,
      ...isMistyped ? slips : [],
    ];
    return [...new Set(ordered)].slice(0, MOST_SUGGESTIONS);
  }

  return (input) => {
    const document = typeof input === "string" ? { text: input } : input;
    const page = pageOf({ ...document, text: withoutOwnReport(document.text) });
    const { folded, quote, locate, grid } = page;
    const mentions = findOfficialCodes(page);
    const texts = textsOf(page, mentions, key, likeness);
    const stances = mentions.map((mention) => stanceOn(folded, mention.range ?? mention));
    const disowned = new Set(
      mentions.filter((_, at) => /denies|warns/.test(stances[at] ?? "")).map(({ code }) => code),
    );
    return mentions.map((mention, at): CheckedCitation => {
      const { code, isRegional, range } = mention;
      const [learning, stance] = [key.get(code), stances[at]];
      const found = texts.get(mention);
      const text = found?.kind === "doubt" && (stance || disowned.has(code)) ? undefined : found;
      const status = !learning
        ? disowned.has(code) && !text ? "negacao_correta" : "inexistente"
        : isRegional
        ? "variante_regional"
        : stance === "denies"
        ? "negacao_errada"
        : text
        ? STATUS_OF[text.kind]
        : "sem_texto";
      const citation: CheckedCitation = {
        ...locate(mention),
        status,
        code,
        written: quote(range ?? mention),
        isImplied: range !== undefined,
        learning,
        stance,
        cell: grid.placeAt(mention.start),
        suggestions: [],
      };
      if (status === "variante_regional") return citation;
      if (text) citation.given = { ...locate(text), text: quote(text).replace(/\s+/g, " ") };
      if (!ERROR_STATUSES.includes(status)) return citation;
      const meant = MISPRINTS.get(code);
      const said = text ? folded.slice(text.start, text.end) : "";
      const suggestions = meant ? [meant] : suggestionsFor(code, said, text?.other);
      const reason = meant
        ? "misprint"
        : DRAFT_CODE.test(code)
        ? "draft"
        : isRegional
        ? "regional"
        : undefined;
      return { ...citation, other: learning && text?.other, suggestions, reason };
    });
  };
}
