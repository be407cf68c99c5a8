// What a check comes to. The terminal, the JSON, the sheets, the pages and the tool all say this.
import {
  type CheckedCitation,
  type CheckStatus,
  CITATION_STATUSES,
  ERROR_STATUSES,
  REVIEW_STATUSES,
} from "./checker.ts";
import { byText } from "../base/text.ts";
import type { DocumentText } from "../documents/document.ts";
import {
  type Coverage,
  coverageOf,
  coveredBy,
  isOutside,
  type Kind,
  kindOf,
  type Scope,
} from "./scope.ts";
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

type Cited = readonly CheckedCitation[];

/** The real codes whose text was compared in none of their citations. */
export function codesWithoutText(citations: Cited): string[] {
  const isBare = (status: CheckStatus): boolean =>
    status === "sem_texto" || status === "variante_regional";
  const codes = new Set(citations.filter(({ status }) => isBare(status)).map(({ code }) => code));
  for (const { code, status } of citations) if (!isBare(status)) codes.delete(code);
  return [...codes];
}

/** The first conclusion that applies to a document. */
export function conclusionOf(
  { document, citations }: { document: DocumentText; citations: Cited },
): Conclusion {
  const has = (statuses: readonly CheckStatus[]): boolean =>
    citations.some(({ status }) => statuses.includes(status));
  if (has(ERROR_STATUSES)) return "com_erros";
  if (document.unread?.length) return "incompleto";
  // The only false code that gets this far is one that the text warns against.
  const strays = citations.some(({ scope, status }) =>
    scope === "fora" && status !== "negacao_correta"
  );
  if (has(REVIEW_STATUSES) || strays) return "revisar";
  if (citations.length === 0) return "sem_codigos";
  return codesWithoutText(citations).length > 0 ? "so_codigos" : "confere";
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
  let [partlyRead, outside, misplaced] = [0, 0, 0];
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
      bare += codesWithoutText(citations).length;
      if (one.document.unread?.length) partlyRead++;
      if (scope) {
        const strays = citations.filter(isOutside).length;
        outside += strays;
        if (strays > 0) misplaced++;
        for (const code of coveredBy(citations)) covered.add(code);
      }
      const own = new Set<Fault>();
      for (const citation of citations) {
        const { code, status } = citation;
        kinds[kindOf(citation)]++;
        counts[status]++;
        if (!ERROR_STATUSES.includes(status)) continue;
        const fault = faults.get(code + status) ?? { code, status, documents: 0 };
        faults.set(code + status, fault);
        own.add(fault);
      }
      for (const fault of own) fault.documents++;
    },
    verdict(unread, words) {
      const total = (statuses: readonly CheckStatus[]): number =>
        statuses.reduce((sum, status) => sum + counts[status], 0);
      const [errors, doubts] = [total(ERROR_STATUSES), total(REVIEW_STATUSES)];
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
