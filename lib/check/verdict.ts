// What a check comes to, for each document and for all. The terminal, the JSON, the sheets, the pages
// and the tool all say this.
import {
  type CheckedCitation,
  type CheckStatus,
  CITATION_STATUSES,
  ERROR_STATUSES,
  REVIEW_STATUSES,
} from "./checker.ts";
import { byText } from "../base/text.ts";
import type { DocumentText } from "../documents/document.ts";
import { type Coverage, coverageOf, isOutside, type Kind, kindOf, type Scope } from "./scope.ts";
import type { Words } from "./words.ts";

/** From the worst to the best. docs/checker.md defines each. */
export const CONCLUSIONS = [
  "com_erros",
  "incompleto",
  "revisar",
  "sem_codigos",
  "so_codigos",
  "confere",
] as const;
/** The name of one of them. */
export type Conclusion = (typeof CONCLUSIONS)[number];

/** Of citations, but for `bare`: the real codes whose text was compared in none of theirs. */
type Counts = Record<"citations" | "errors" | "doubts" | "outside" | "bare", number>;

function countsOf(citations: readonly CheckedCitation[]): Counts {
  const isBare = ({ status }: CheckedCitation): boolean =>
    status === "sem_texto" || status === "variante_regional";
  const bare = new Set(citations.filter(isBare).map(({ code }) => code));
  for (const one of citations) if (!isBare(one)) bare.delete(one.code);
  return {
    citations: citations.length,
    errors: citations.filter(({ status }) => ERROR_STATUSES.includes(status)).length,
    doubts: citations.filter(({ status }) => REVIEW_STATUSES.includes(status)).length,
    outside: citations.filter(isOutside).length,
    bare: bare.size,
  };
}

/** The first conclusion that applies to a document. */
export function conclusionOf({ document, citations }: Omit<CheckedDocument, "name">): Conclusion {
  const { errors, doubts, outside, bare } = countsOf(citations);
  if (errors > 0) return "com_erros";
  if (document.unread?.length) return "incompleto";
  if (doubts + outside > 0) return "revisar";
  if (citations.length === 0) return "sem_codigos";
  return bare > 0 ? "so_codigos" : "confere";
}

export interface CheckedDocument {
  name: string;
  document: DocumentText;
  citations: CheckedCitation[];
  isConversation?: boolean;
}

/** One kind of error in one code, and how many documents have it. */
export interface Fault {
  code: string;
  status: CheckStatus;
  documents: number;
}

/** A file, or a part of one, that was not read. */
export interface UnreadDocument {
  name: string;
  /** Why, and what to do. */
  problem: string;
}

export interface Verdict {
  /** The result in one line. It says "no error" only if everything was read. */
  text: string;
  /** The same in two parts. Of several documents, the first counts documents. */
  headline: string;
  detail: string;
  counts: Record<CheckStatus, number>;
  /** The same citations as people are told of them, commonest first. */
  tallies: [Kind, number][];
  /** How many codes had no text to compare, counted once in each document. */
  bare: number;
  /** Whole files, then parts of the others. */
  unread: UnreadDocument[];
  /** How many were checked, and what they are. */
  documents: number;
  unit: "documents" | "conversations";
  /** How many of them cite a code. */
  citing: number;
  concluded: Record<Conclusion, number>;
  /** Of the errors that several documents have. */
  commonest: Fault[];
  /** Only where a scope was given, and something was read. */
  coverage?: Coverage;
}

const MOST_FAULTS = 10;

/** The parts of a document that were not read. */
export function unreadIn({ name, document }: CheckedDocument, words: Words): UnreadDocument[] {
  return document.unread?.map((part) => ({ name, problem: part[words.language] })) ?? [];
}

export function verdictOf(
  checked: readonly CheckedDocument[],
  refused: readonly UnreadDocument[],
  words: Words,
  scope?: Scope,
): Verdict {
  const totals = createTotals(scope);
  checked.forEach(totals.add);
  return totals.verdict(refused.concat(checked.flatMap((one) => unreadIn(one, words))), words);
}

/** Counts documents as they come, and keeps none. */
export function createTotals(scope?: Scope): {
  add(one: CheckedDocument): void;
  verdict(unread: UnreadDocument[], words: Words): Verdict;
} {
  const [counts, concluded] = [zeroes(CITATION_STATUSES), zeroes(CONCLUSIONS)];
  const kinds = zeroes<Kind>([...CITATION_STATUSES, "outside"]);
  const faults = new Map<string, Fault>();
  let [documents, conversations, citing, codes, bare] = [0, 0, 0, 0, 0];
  let [errors, doubts, outside, misplaced, partlyRead] = [0, 0, 0, 0, 0];
  const covered = new Set<string>();
  return {
    add(one) {
      const { citations } = one;
      documents++;
      if (one.isConversation) conversations++;
      if (citations.length > 0) citing++;
      concluded[conclusionOf(one)]++;
      // A text in one document says nothing of the same code in another.
      codes += new Set(citations.map(({ code }) => code)).size;
      const found = countsOf(citations);
      errors += found.errors;
      doubts += found.doubts;
      outside += found.outside;
      bare += found.bare;
      if (found.outside > 0) misplaced++;
      if (one.document.unread?.length) partlyRead++;
      const own = new Set<Fault>();
      for (const citation of citations) {
        const { code, status } = citation;
        kinds[kindOf(citation)]++;
        counts[status]++;
        // To deny a code is not to cover it.
        if (citation.learning && status !== "negacao_errada") covered.add(code);
        if (!ERROR_STATUSES.includes(status)) continue;
        const fault = faults.get(code + status) ?? { code, status, documents: 0 };
        faults.set(code + status, fault);
        own.add(fault);
      }
      for (const fault of own) fault.documents++;
    },
    verdict(unread, words) {
      const files = new Set(unread.map(({ name }) => name)).size;
      const found = [
        errors > 0 && words("toFix", { count: errors }),
        doubts > 0 && words("toReview", { count: doubts }),
        outside > 0 && words("toPlace", { count: outside }),
      ].filter(Boolean).join(", ");
      const unit = conversations > documents / 2 ? "conversations" : "documents";
      // Most conversations are about something else.
      const codeless = unit === "documents" ? concluded.sem_codigos : 0;
      const clean = codes === 0 ? "noCodes" : bare + codeless > 0 ? "codesExist" : "noErrors";
      // A file that was refused is one of the documents too.
      const all = documents + (unit === "documents" ? Math.max(0, files - partlyRead) : 0);
      const [worst, ...others] = ([
        ["com_erros", concluded.com_erros],
        ["revisar", doubts > 0 ? concluded.revisar : 0],
        ["outside", misplaced],
        ["sem_codigos", codeless],
      ] as const).filter(([, count]) => count > 0 && all > 1 && codes > 0)
        .map(([kind, count]) =>
          words(`plans.${kind}`, { count, all: words(unit, { count: all }) })
        );
      const cited = documents === 0 ? words("nothingRead") : found || files === 0 && words(clean);
      const headline = sentences(
        worst ?? cited,
        files > 0 && words("incomplete", { count: files }),
      );
      const detail = sentences(
        ...others,
        worst && cited,
        bare > 0 && words("withoutText", { count: bare, codes }),
      );
      const commonest = [...faults.values()].filter((fault) => fault.documents > 1)
        .sort((a, b) => b.documents - a.documents || byText(a.code, b.code)).slice(0, MOST_FAULTS);
      const coverage = scope && documents > 0 ? coverageOf(covered, scope) : undefined;
      const tallies = (Object.entries(kinds) as [Kind, number][])
        .filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
      const said = { text: sentences(headline, detail), headline, detail };
      const counted = { counts, tallies, bare, documents, citing, concluded };
      return { ...said, ...counted, unread, unit, commonest, coverage };
    },
  };
}

function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(". ");
}

function zeroes<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
}

/** A document's line in the list. It holds none of its text. */
export interface Plan {
  name: string;
  conclusion: Conclusion;
  counts: Counts;
  /** What was not read, and what to do. */
  problems: string[];
  /** Whether nothing of it was checked. */
  isRefused?: boolean;
}

export function planOf(one: CheckedDocument, words: Words): Plan {
  return {
    name: one.name,
    conclusion: conclusionOf(one),
    counts: countsOf(one.citations),
    problems: unreadIn(one, words).map(({ problem }) => problem),
  };
}

/** Some plans and the files that were refused. Those that are as bad go by name. */
export function worstFirst<More>(
  plans: readonly (Plan & More)[],
  refused: readonly UnreadDocument[],
): (Plan & Partial<More>)[] {
  const rank = ({ conclusion }: Plan): number => CONCLUSIONS.indexOf(conclusion);
  const byName = new Intl.Collator("pt", { numeric: true }).compare;
  const unread = refused.map(({ name, problem }): Plan => (
    { name, conclusion: "incompleto", counts: countsOf([]), problems: [problem], isRefused: true }
  ));
  return [...plans, ...unread as (Plan & Partial<More>)[]].sort((a, b) =>
    rank(a) - rank(b) || b.counts.errors - a.counts.errors || b.counts.doubts - a.counts.doubts ||
    b.counts.outside - a.counts.outside || byName(a.name, b.name)
  );
}

/** A plan's verdict, in a few words. */
export function planVerdict({ conclusion, counts, isRefused }: Plan, words: Words): string {
  if (isRefused) return words("unread");
  const isOnlyOutside = conclusion === "revisar" && counts.doubts === 0;
  return words(isOnlyOutside ? "outside" : `is.${conclusion}`);
}

/** Such as "5 citações: 2 para corrigir, 1 para rever". */
export function planCounts({ conclusion, counts, problems }: Plan, words: Words): string {
  const faults = (["errors", "doubts", "outside", "bare"] as const)
    .flatMap((kind) => counts[kind] > 0 ? words(`count.${kind}`, { count: counts[kind] }) : []);
  const cited = counts.citations > 0 && words("codes", { count: counts.citations });
  return [
    [cited, faults.join(", ")].filter(Boolean).join(": "),
    problems.length > 0 && conclusion !== "incompleto" && words("is.incompleto"),
  ].filter(Boolean).join(". ");
}

export function coverageText({ name, cited, missing }: Coverage, words: Words): string {
  return words("coverage", { name, cited: cited.length, count: cited.length + missing.length });
}
