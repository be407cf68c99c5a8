// What can be said of a whole document.
import { type CheckStatus, ERROR_STATUSES, REVIEW_STATUSES } from "./checker.ts";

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

type Cited = readonly { code: string; status: CheckStatus; scope?: "dentro" | "fora" }[];

/** The real codes whose text was compared in none of their citations. */
export function codesWithoutText(citations: Cited): string[] {
  const isBare = (status: CheckStatus): boolean =>
    status === "sem_texto" || status === "variante_regional";
  const codes = new Set(citations.filter(({ status }) => isBare(status)).map(({ code }) => code));
  for (const { code, status } of citations) if (!isBare(status)) codes.delete(code);
  return [...codes];
}

/** The first conclusion that applies to a document. */
export function conclusionOf(citations: Cited, hasUnread: boolean): Conclusion {
  const has = (statuses: readonly CheckStatus[]): boolean =>
    citations.some(({ status }) => statuses.includes(status));
  if (has(ERROR_STATUSES)) return "com_erros";
  if (hasUnread) return "incompleto";
  // The only false code that gets this far is one that the text warns against.
  const strays = citations.some(({ scope, status }) =>
    scope === "fora" && status !== "negacao_correta"
  );
  if (has(REVIEW_STATUSES) || strays) return "revisar";
  if (citations.length === 0) return "sem_codigos";
  return codesWithoutText(citations).length > 0 ? "so_codigos" : "confere";
}
