import { basename } from "node:path";
import july from "../../resultados/oficial-seca-2026-07/origem.json" with { type: "json" };
import august from "../../resultados/oficial-seca-2026-08/origem.json" with { type: "json" };
import type { PinSet } from "../records/pins.ts";
import pins from "./pins.json" with { type: "json" };

/** One outside file. With neither hash, only the commit pins it. */
export interface Pin {
  /** `owner/name` on GitHub. */
  repository: string;
  commit: string;
  path: string;
  sha256?: string;
  gitBlob?: string;
}

/** The rounds behind bncc.dev's leaderboards, oldest first. */
export const OFFICIAL_ROUNDS = ["oficial-seca-2026-07", "oficial-seca-2026-08"] as const;
export type OfficialRoundName = (typeof OFFICIAL_ROUNDS)[number];
export const LATEST_OFFICIAL_ROUND: OfficialRoundName = "oficial-seca-2026-08";

const ROUND_PINS = {
  "oficial-seca-2026-07": july,
  "oficial-seca-2026-08": august,
  "seca-piloto": pins["seca-piloto"],
  "smoke-elenco": pins["smoke-elenco"],
  "smoke-grounded-2": pins["smoke-grounded-2"],
} satisfies Record<string, PinSet>;

export type PublishedRoundName = keyof typeof ROUND_PINS;
export const PUBLISHED_ROUNDS = Object.keys(ROUND_PINS) as PublishedRoundName[];

export const KEY_PINS: Pin[] = pinsOf(pins.gabarito);
export const BANK_PINS: Pin[] = pinsOf(pins.itens);

/** The files of a round that bncc.dev published. */
export function roundPins(round: PublishedRoundName): Pin[] {
  return pinsOf(ROUND_PINS[round]);
}

/** The pin of the file with this name, which the caller knows to be among them. */
export function pinNamed(among: readonly Pin[], name: string): Pin {
  const pin = among.find(({ path }) => basename(path) === name);
  if (!pin) throw new Error(`No pin for ${name}`);
  return pin;
}

/** A pin set as single pins. */
function pinsOf(set: PinSet): Pin[] {
  const source = { repository: set.repositorio, commit: set.commit };
  return [
    ...Object.entries(set.sha256).map(([path, sha256]) => ({ ...source, path, sha256 })),
    ...Object.entries(set.git_blob ?? {}).map(([path, gitBlob]) => ({ ...source, path, gitBlob })),
  ];
}
