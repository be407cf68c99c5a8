// What one row of a checklist does to a code's finding, when several people work on copies.
import { sha256 } from "../base/hash.ts";
import type { Triage } from "../records/bank.ts";

export function isTriaged(triage: Triage | undefined): boolean {
  return triage?.status === "ok" && triage.categoria !== undefined;
}

/** Names a finding, however a spreadsheet respaced it. The letter keeps it from being a number. */
export function digestOf(triage: Triage | undefined): string {
  const texts = [triage?.categoria, triage?.fontes?.join(" "), triage?.por, triage?.notas]
    .map((text = "") => text.normalize().replace(/\s+/g, " ").trim());
  return `v${sha256(JSON.stringify(texts)).slice(0, 8)}`;
}

/**
 * The finding that a code has once a row is read, or why the row does not count.
 *
 * @param base The digest of the finding that the row was written with, if the sheet has it.
 * @param earlier The digests of the code's findings that checklists have since replaced.
 */
export function mergeFinding(
  given: Triage,
  held: Triage | undefined,
  base: string | undefined,
  earlier: readonly string[] = [],
): Triage | "outdated" | "conflict" {
  const digest = digestOf(given);
  if (digest === digestOf(held) || base === digestOf(held)) return given;
  // No checklist has touched the code, so nobody's finding is at stake.
  if (earlier.length === 0 && !(base && isTriaged(held))) return given;
  if (digest === base || earlier.includes(digest)) return "outdated";
  if (isTriaged(held) && given.categoria !== held?.categoria) return "conflict";
  // Two people agree, or only one gave a category: what each of them wrote is kept.
  const both = (field: "por" | "notas", separator: string): string | undefined =>
    [...new Set([held?.[field], given[field]].flatMap((text) => text?.split(separator) ?? []))]
      .join(separator) || undefined;
  const fontes = [...new Set([...held?.fontes ?? [], ...given.fontes ?? []])];
  return {
    ...given,
    fontes: fontes.length > 0 ? fontes : undefined,
    por: both("por", ", "),
    notas: both("notas", "\n"),
  };
}
