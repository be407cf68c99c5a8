import { basename } from "node:path";
import pins from "./pins.json" with { type: "json" };

/** One outside file. With neither hash, only the commit pins it. */
export interface Pin {
  /** `owner/name` on GitHub. */
  repository: string;
  commit: string;
  path: string;
  /** Its folder in a mirror. Default: the repository's name. */
  mirrorFolder?: string;
  sha256?: string;
  gitBlob?: string;
}

/** Files of a GitHub repository at one commit, as `pins.json` and `origem.json` list them. */
export interface PinSet {
  repositorio: string;
  commit: string;
  espelho?: string;
  /** By path. */
  sha256: Record<string, string>;
  /** Files whose only known hash is their git blob id. They are obtained on request alone. */
  git_blob?: Record<string, string>;
}

/** One edition of the answer key. */
export interface KeyEdition {
  version: string;
  digest: string;
  pins: Pin[];
  /** The release of its makers' Python package that ships the same files. */
  wheel: { version: string; sha256: string };
}

/** Oldest first. */
export const KEY_EDITIONS: readonly KeyEdition[] = pins.gabaritos.map((set) => ({
  version: set.versao,
  digest: set.digest,
  pins: pinsOf(set),
  wheel: { version: set.pacote.versao, sha256: set.pacote.sha256 },
}));
export const KEY_PINS: Pin[] = KEY_EDITIONS.flatMap((edition) => edition.pins);
export const BANK_PINS: Pin[] = pinsOf(pins.itens);

/** The pin of the file with this name, which the caller knows to be among them. */
export function pinNamed(among: readonly Pin[], name: string): Pin {
  const pin = among.find(({ path }) => basename(path) === name);
  if (!pin) throw new Error(`No pin for ${name}`);
  return pin;
}

/** A pin set as single pins. */
export function pinsOf(set: PinSet): Pin[] {
  const source = { repository: set.repositorio, commit: set.commit, mirrorFolder: set.espelho };
  return [
    ...Object.entries(set.sha256).map(([path, sha256]) => ({ ...source, path, sha256 })),
    ...Object.entries(set.git_blob ?? {}).map(([path, gitBlob]) => ({ ...source, path, gitBlob })),
  ];
}
