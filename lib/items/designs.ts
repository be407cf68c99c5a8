// The compositions of banks. METODOLOGIA.md gives the reasons for each.
import { CORRECTED_KEY, KEY_VERSION } from "../sources/load_key.ts";
import type { Bank } from "../tasks/all.ts";

/** How many items of each group a bank has. */
export interface BankSizes {
  a: number;
  "b-real": number;
  "falso-extensao": number;
  "falso-profundo": number;
  "falso-combinacao": number;
  c: number;
  d: number;
  especial: number;
  /** Task E. */
  "premissa-falsa": number;
  /** Task F. */
  par: number;
  /** Task G. */
  plano: number;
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
    // The published composition: 300 items.
    sizes: {
      a: 80,
      "b-real": 60,
      "falso-extensao": 30,
      "falso-profundo": 20,
      "falso-combinacao": 10,
      c: 40,
      d: 50,
      especial: 10,
      "premissa-falsa": 0,
      par: 0,
      plano: 0,
    },
    edition: KEY_VERSION,
    avoids: [],
    computingShare: 0.2,
    shallowest: 2,
    seriesEnds: 0,
    rotates: false,
    reserves: false,
  },
  v3: {
    sizes: {
      a: 170,
      "b-real": 130,
      "falso-extensao": 0,
      "falso-profundo": 110,
      "falso-combinacao": 90,
      c: 70,
      d: 130,
      especial: 0,
      "premissa-falsa": 70,
      par: 80,
      plano: 50,
    },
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
