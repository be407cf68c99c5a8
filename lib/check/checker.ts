// Checks the codes that a text cites, and the statements that it gives for them.
import { remembering } from "../base/text.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { isWellFormed } from "../curriculum/code.ts";
import { sum } from "../stats/summary.ts";
import { foldText } from "../text/fold.ts";
import type { StructuredText } from "../text/structure.ts";
import { type CellPlace, createGrid } from "../text/grid.ts";
import type { Span } from "../text/traced.ts";
import {
  findCopy,
  findOtherText,
  type GivenText,
  type Habits,
  hasStatementOn,
  type Side,
  type Site,
  slotOf,
} from "./given_text.ts";
import { createLikeness, type Likeness, SIMILARITY } from "./likeness.ts";
import { findMentions, type Mention } from "./mentions.ts";
import { createOutline, DISTANCE, type Page } from "./passages.ts";
import { plainText } from "./plain_text.ts";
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
  /** Where it is in a table. */
  cell?: CellPlace;
  /** Whose statement that text really is. */
  other?: Learning;
  /** For an error, the codes probably meant, the likeliest first. */
  suggestions: string[];
  /** Why a code does not exist: it is a draft's, a state's own, or the Computing annex's misprint. */
  reason?: "draft" | "regional" | "misprint";
}

/** Checks a document's text: plain, Markdown, HTML, JSON, CSV, LaTeX or source code. */
export type Checker = (document: string | StructuredText) => CheckedCitation[];

/** As the official Computing annex prints them. */
const MISPRINTS = new Map([["EF05CO011", "EF05CO11"]]);
const DRAFT_CODE = /^EM[1-5][1-5](?!LP|CO)[A-Z]{2}\d\d$|^EF\d\dMT\d\d$|^EI[BC]|OA\d{3}$/;
const MOST_SUGGESTIONS = 3;
/** The codes whose layout a code is taken to share, by their distance from it. */
const NEIGHBOURS = [-3, -2, -1, 1, 2, 3];
const STATUS_OF: Record<GivenText["kind"], CheckStatus> = {
  copy: "confere",
  own: "parcial",
  other: "texto_de_outra",
  unlike: "texto_divergente",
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
    const grid = createGrid(document);
    const { folded, quote, locate } = foldText(plainText(document.text));
    const page = { folded, text: quote({ start: 0, end: folded.length }) };
    const mentions = findMentions(page);
    const texts = textsOf(page, mentions, key, likeness);
    return mentions.map((mention): CheckedCitation => {
      const { code, isRegional, range } = mention;
      const [learning, text] = [key.get(code), texts.get(mention)];
      const status = !learning
        ? "inexistente"
        : isRegional
        ? "variante_regional"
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
        cell: grid.placeAt(locate(mention).start),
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

/** Copies are found first, since they show where this document puts its statements. */
function textsOf(
  page: Page,
  mentions: readonly Mention[],
  key: AnswerKey,
  likeness: Likeness,
): Map<Mention, GivenText | undefined> {
  const written = mentions.filter(({ range }) => !range);
  const sites = sitesOf(page, written, key);
  const copies = sites.map((site) => findCopy(page, site, likeness));
  const lastCopy = { after: -1, before: -1 };
  const votesFor = (side: Side): number =>
    sum(sites.map((site, at) => {
      const copy = copies[at];
      if (copy && !copy.isTied) return copy.side === side ? 3 : 0;
      return Number(copy?.side === side) + 2 * Number(hasStatementOn(side, page, site));
    }));
  let usualSide: Side | undefined;
  // The neighbours of the code being read that have a copy, and each learning's last copy.
  let neighbours: number[] = [];
  const quoted = new Map<Learning | undefined, number>();
  const slotAt = (at: number): string => slotOf(page, sites[at]!, copies[at]!);
  const habits: Habits = {
    contextOf: createOutline(page),
    side: () => usualSide ??= votesFor("before") > votesFor("after") ? "before" : "after",
    hasCopySince: (start, side) => lastCopy[side] >= start,
    isUsualSlot: (slot, since) =>
      neighbours.some((at) => copies[at]!.start >= since && slotAt(at) === slot),
    slotQuotedIn: (learning) => quoted.has(learning) ? slotAt(quoted.get(learning)!) : undefined,
  };
  // A copy halfway between two codes counts on the side where this document usually puts its texts.
  copies.forEach((copy, at) => {
    const neighbour = copies[copy?.side === "after" ? at + 1 : at - 1];
    if (copy?.isTied && !neighbour && copy.side !== habits.side()) copies[at] = undefined;
  });
  return new Map(sites.map((site, at) => {
    // The next code's copy counts too, for a list whose first text is the wrong one.
    for (const copy of copies.slice(at, at + 2)) if (copy) lastCopy[copy.side] = copy.start;
    const copy = copies[at];
    if (copies[at - 1]) quoted.set(sites[at - 1]!.learning, at - 1);
    if (copy && (copy.distance < DISTANCE.words || site.isListed)) {
      return [written[at]!, withFullStop(page, copy)];
    }
    neighbours = NEIGHBOURS.map((step) => at + step).filter((near) => copies[near]);
    const other = findOtherText(page, site, likeness, habits);
    const isTaken = copies.slice(Math.max(0, at - 1), at + 2).some((one) =>
      one && other && one.start < other.end && other.start < one.end &&
      one.distance <= other.distance
    );
    const isNearer = other && !isTaken && (!copy || other.distance === DISTANCE.attached);
    return [written[at]!, isNearer ? other : copy && withFullStop(page, copy)];
  }));
}

function withFullStop({ text }: Page, copy: GivenText): GivenText {
  const closing = /^[)”]{0,2}\./.exec(text.slice(copy.end, copy.end + 3))?.[0] ?? "";
  const opened = text.slice(copy.start, copy.end);
  const isOwn = closing === "." || /[(“][^)”]*$/.test(opened);
  return isOwn ? { ...copy, end: copy.end + closing.length } : copy;
}

/** What may stand between two codes of a list. */
const LINK = /^[^a-z0-9]*(?:(?:e|ou|a|ao|ate|e [ao])[^a-z0-9]+)?$/;

function sitesOf({ text, folded }: Page, mentions: readonly Mention[], key: AnswerKey): Site[] {
  const gaps = [...mentions, undefined].map((mention, at) => ({
    start: mentions[at - 1]?.end ?? 0,
    end: mention?.start ?? folded.length,
  }));
  const links = gaps.map(({ start, end }, at) => {
    const link = at > 0 && at < mentions.length && end - start < 16 && folded.slice(start, end);
    return link !== false && LINK.test(link) ? text.slice(start, end) : undefined;
  });
  const runStarts: number[] = [];
  const runEnds: number[] = [];
  mentions.forEach((_, at) => runStarts[at] = links[at] === undefined ? at : runStarts[at - 1]!);
  for (let at = mentions.length - 1; at >= 0; at--) {
    runEnds[at] = links[at + 1] === undefined ? at + 1 : runEnds[at + 1]!;
  }
  // The same code twice, as in a record's id and code, is no list.
  const joins = (at: number, overLines: boolean): boolean =>
    links[at] !== undefined && /[\n\v]/.test(links[at]) === overLines &&
    mentions[at - 1]?.code !== mentions[at]?.code;
  return mentions.map(({ start, end, code }, at) => ({
    start,
    end,
    learning: key.get(code),
    gaps: { before: gaps[at]!, after: gaps[at + 1]! },
    runGaps: { before: gaps[runStarts[at]!]!, after: gaps[runEnds[at]!]! },
    isListed: joins(at, false) || joins(at + 1, false),
    isStacked: joins(at, true) || joins(at + 1, true),
  }));
}
