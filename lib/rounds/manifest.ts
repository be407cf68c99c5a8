import { exists } from "../base/files.ts";
import { readJson, writeJson } from "../base/json.ts";
import { type Manifest, ManifestSchema } from "../records/manifest.ts";
import { assertUnsealed, type Round, roundFile } from "./round.ts";

/** A round's manifest; an empty one if it has none. */
export function readManifest(round: Round): Manifest {
  const path = roundFile(round, "manifest");
  if (!exists(path)) return { rodada: round.name, execucoes: [], avaliacoes: [] };
  return readJson(ManifestSchema, path);
}

/** Changes the manifest in place, under a lock, since several runs may share a round. */
export function updateManifest(round: Round, change: (manifest: Manifest) => void): void {
  assertUnsealed(round);
  Deno.mkdirSync(round.folder, { recursive: true });
  // The manifest is replaced on each write, so the lock is on the folder. Windows cannot lock one.
  const lock = Deno.build.os === "windows" ? undefined : Deno.openSync(round.folder);
  try {
    lock?.lockSync(true);
    const manifest = readManifest(round);
    change(manifest);
    writeJson(roundFile(round, "manifest"), manifest);
  } finally {
    lock?.close();
  }
}
