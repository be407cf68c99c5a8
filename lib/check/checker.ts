// Checks the codes that a text cites, and the statements that it gives for them.
import { LIMITS } from "../base/limits.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { findOfficialCodes, type Mention } from "../text/codes.ts";
import { pageOf } from "../text/page.ts";
import { type Stance, stanceOn } from "../text/read/stance.ts";
import type { StructuredText } from "../text/structure.ts";
import type { CellPlace } from "../text/table.ts";
import type { Span } from "../text/traced.ts";
import type { GivenText } from "./judge.ts";
import { createLikeness } from "./likeness.ts";
import { withoutOwnReport } from "./own_report.ts";
import { textsOf } from "./given_text.ts";
import { createSuggester, reasonFor } from "./suggestions.ts";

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

const STATUS_OF: Record<GivenText["kind"], CheckStatus> = {
  copy: "confere",
  own: "parcial",
  other: "texto_de_outra",
  unlike: "texto_divergente",
  doubt: "duvidoso",
};

/**
 * Makes a checker for a key. It throws an `InputError` on a document with over `most` citations.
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
export function createChecker(key: AnswerKey, most: number = LIMITS.documentCitations): Checker {
  const likeness = createLikeness(key);
  return (input) => {
    const document = typeof input === "string" ? { text: input } : input;
    const page = pageOf({ ...document, text: withoutOwnReport(document.text) });
    const { folded, quote, locate, grid } = page;
    const mentions = findOfficialCodes(folded, page.text, most);
    const texts = textsOf(page, mentions, key, likeness);
    const stances = mentions.map((mention) => stanceOn(folded, mention.range ?? mention));
    const disowned = new Set(
      mentions.filter((_, at) => /denies|warns/.test(stances[at] ?? "")).map(({ code }) => code),
    );
    const suggest = createSuggester(key, likeness);
    return mentions.map((mention, at) => {
      const { code, range } = mention;
      const [learning, stance, found] = [key.get(code), stances[at], texts.get(mention)];
      const text = found?.kind === "doubt" && (stance || disowned.has(code)) ? undefined : found;
      const status = learning
        ? statusOfRealCode(mention, stance, text)
        : disowned.has(code) && !text
        ? "negacao_correta"
        : "inexistente";
      const { start, end } = locate(mention);
      const citation: CheckedCitation = {
        start,
        end,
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
      citation.other = learning && text?.other;
      citation.suggestions = suggest(
        code,
        text ? folded.slice(text.start, text.end) : "",
        text?.other,
      );
      citation.reason = reasonFor(mention);
      return citation;
    });
  };
}

function statusOfRealCode({ isRegional }: Mention, stance?: Stance, text?: GivenText): CheckStatus {
  if (isRegional) return "variante_regional";
  if (stance === "denies") return "negacao_errada";
  return text ? STATUS_OF[text.kind] : "sem_texto";
}
