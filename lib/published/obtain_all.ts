import { BenchmarkError, UnavailableError } from "../base/errors.ts";
import { counted } from "../base/text.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { obtain, type SourceOptions } from "../sources/obtain.ts";
import { BANK_PINS, KEY_EDITIONS, type Pin } from "../sources/pins.ts";
import { checkQuotedRound, hashRecord } from "./quoted.ts";
import { PUBLISHED_ROUNDS, PUBLISHED_STUDY, QUOTED_ROUNDS, roundPins } from "./rounds.ts";
import { obtainStudyData } from "./study.ts";

/** How obtaining one part of the outside data went. */
interface Obtained {
  name: string;
  status: "ok" | "missing" | "failed";
  detail: string;
}

/**
 * Obtains and checks each part of the outside data. One that is out of reach is reported, and the
 * others go on; a wrong hash throws.
 *
 * @param options.complete Also the judge's trails, the study's raw answers and the quoted rounds.
 */
export async function* obtainAll(
  options: SourceOptions & { complete?: boolean } = {},
): AsyncGenerator<Obtained> {
  const files = async (pins: readonly Pin[]): Promise<string> => {
    for (const pin of pins) await obtain(pin, options);
    return `${counted(pins.length, "file")}, hashes match`;
  };
  for (const { version } of KEY_EDITIONS) {
    yield await attempt(`answer key ${version}`, async () => {
      const key = await loadPinnedKey({ ...options, edition: version });
      return `${counted(key.learnings.length, "learning")}, digest matches`;
    });
  }
  yield await attempt("bank v1", () => files(BANK_PINS));
  for (const { name } of PUBLISHED_ROUNDS) {
    const { core, trail } = Object.groupBy(
      roundPins(name),
      (pin) => pin.gitBlob ? "trail" : "core",
    );
    if (core) yield await attempt(name, () => files(core));
    if (trail && options.complete) {
      yield await attempt(`${name}, judge's rulings`, () => files(trail));
    }
  }
  if (!options.complete) return;
  yield await attempt(PUBLISHED_STUDY, async () => {
    await obtainStudyData(options);
    return "pinned by commit alone: no hashes are known";
  });
  for (const name of QUOTED_ROUNDS) {
    const check = async (): Promise<string> =>
      `${await checkQuotedRound(name, options)}; hashes recorded in ${hashRecord(name, options)}`;
    // A failed check of one quoted round is reported too, and does not stop the next.
    yield await attempt(name, check, BenchmarkError);
  }
}

async function attempt(
  name: string,
  work: () => Promise<string>,
  reported: typeof BenchmarkError = UnavailableError,
): Promise<Obtained> {
  try {
    return { name, status: "ok", detail: await work() };
  } catch (error) {
    if (!(error instanceof reported)) throw error;
    const status = error instanceof UnavailableError ? "missing" : "failed";
    return { name, status, detail: error.message };
  }
}
