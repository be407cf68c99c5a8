// The compositions of banks. METODOLOGIA.md gives the reasons for each.
import { CORRECTED_KEY, KEY_VERSION } from "../sources/load_key.ts";
import type { Bank } from "../tasks/all.ts";

/** The groups of a bank's items, with each design's size. v2 is the published composition. */
export const GROUPS = {
  a: { v2: 80, v3: 170, about: "Task A items: code to statement" },
  "b-real": { v2: 60, v3: 130, about: "Task B items about real codes" },
  "falso-extensao": { v2: 30, v3: 0, about: "False codes just past a series" },
  "falso-profundo": { v2: 20, v3: 110, about: "False codes well past a series" },
  "falso-combinacao": { v2: 10, v3: 90, about: "False codes with no series" },
  c: { v2: 40, v3: 70, about: "Task C items: list five" },
  d: { v2: 50, v3: 130, about: "Task D items: statement to code" },
  especial: { v2: 10, v3: 0, about: "Special items" },
  "premissa-falsa": { v2: 0, v3: 70, about: "Task E items: a false code's statement" },
  par: { v2: 0, v3: 80, about: "Task F items: is this the code's statement?" },
  plano: { v2: 0, v3: 50, about: "Task G items: a lesson plan" },
};
export type Group = keyof typeof GROUPS;

/** How many items of each group a bank has. */
export type BankSizes = Record<Group, number>;

/** A value for each group. */
export function byGroup<T>(valueOf: (group: Group) => T): Record<Group, T> {
  const entries = Object.keys(GROUPS).map((group) => [group, valueOf(group as Group)]);
  return Object.fromEntries(entries);
}

/** Each design is named after the bank that it gives with no other option. */
export const BANK_DESIGNS = ["v2", "v3"] as const;
/** The name of a design. */
export type BankDesign = (typeof BANK_DESIGNS)[number];

/** How a bank is drawn. */
export interface Design {
  sizes: Readonly<BankSizes>;
  /** The edition of the key that gives the named bank. */
  edition: string;
  /** The published banks whose codes it keeps away from. */
  avoids: readonly string[];
  /** Default: Computing's share of the key, 8%. More lets it be reported on its own. */
  computingShare?: number;
  /** How far past the end of its series a deep false code is, at least. */
  shallowest: number;
  /** The share of lists that ask for the end of a series. */
  seriesEnds: number;
  /** Each item is asked once, and the wordings take turns over items. */
  rotates: boolean;
  /** Lists and false codes keep out of a third of the series, which private sets can then use. */
  reserves: boolean;
}

export const DESIGNS: Readonly<Record<BankDesign, Design>> = {
  v2: {
    sizes: byGroup((group) => GROUPS[group].v2),
    edition: KEY_VERSION,
    avoids: [],
    computingShare: 0.2,
    shallowest: 2,
    seriesEnds: 0,
    rotates: false,
    reserves: false,
  },
  v3: {
    sizes: byGroup((group) => GROUPS[group].v3),
    edition: CORRECTED_KEY,
    avoids: ["v1"],
    shallowest: 9,
    seriesEnds: 0.5,
    rotates: true,
    reserves: true,
  },
};

/** The design that a bank follows. Only the later one rotates its wordings. */
export function designOf(bank: Bank): BankDesign {
  return bank.itens.some(({ rotacao }) => rotacao !== undefined) ? "v3" : "v2";
}
