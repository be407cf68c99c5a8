// bncc.dev's grounding study: its files, and the checks that hold our figures to its own.
import { basename } from "node:path";
import type { z } from "zod";
import { modelsOf, type Study, studyFromCounts, type StudyWarning } from "../aggregate/study.ts";
import { studyCounts } from "../aggregate/study_rates.ts";
import { CheckError, UnavailableError } from "../base/errors.ts";
import { parseJson, readJson } from "../base/json.ts";
import type { Outcome } from "../records/outcome.ts";
import {
  type PublishedCounts,
  PublishedCountsSchema,
  type StudyCount,
} from "../records/published.ts";
import { RawAnswerSchema } from "../records/raw_answer.ts";
import { TrailLineSchema } from "../records/verdict.ts";
import { MODES } from "../records/vocabulary.ts";
import {
  download,
  DownloadError,
  downloadUrl,
  findLocal,
  type SourceOptions,
  storeInCache,
} from "../sources/obtain.ts";
import type { Pin } from "../sources/pins.ts";
import { shippedFile } from "./round_list.ts";
import { commitPin, PUBLISHED_STUDY } from "./rounds.ts";

import origin from "../../resultados/estudo-fonte-2026-08/origem.json" with { type: "json" };

/** A rerun with a corrected search. Some files of the conditions without tools are only there. */
const RERUN = `${PUBLISHED_STUDY}-buscar-v2`;

/** The paths of the published study's files, in the cache or the mirror. */
interface StudyFiles {
  answers: string[];
  /** The judge's trails, with the study's own last. */
  trails: string[];
}

/** The counts that bncc.dev published, which ship with the project. */
export function publishedCounts(): PublishedCounts {
  return readJson(PublishedCountsSchema, shippedFile(PUBLISHED_STUDY, "contagens.json"));
}

/** The study's files, if all have been obtained. Never downloads. */
export function findStudyData(options: SourceOptions = {}): StudyFiles | undefined {
  const answers = answerPins().map((places) => findAny(places, options));
  const [rerunTrail, trail] = [RERUN, PUBLISHED_STUDY]
    .map((folder) => findLocal(pinIn(folder, "juiz.jsonl"), options));
  if (!trail || !answers.every((path) => path !== undefined)) return undefined;
  return { answers, trails: rerunTrail ? [rerunTrail, trail] : [trail] };
}

/**
 * Obtains the study's raw answers and judge trails. No hash of them is known: only the commit pins
 * them, and only their format is checked.
 *
 * @throws {UnavailableError} If a file cannot be downloaded. Those already obtained are kept.
 */
export async function obtainStudyData(options: SourceOptions = {}): Promise<StudyFiles> {
  options.onProgress?.(
    `${PUBLISHED_STUDY}: pinned by commit ${origin.commit.slice(0, 7)} alone; no hashes are known`,
  );
  const found = findStudyData(options);
  if (found) return found;
  const required = async (places: Pin[], schema: z.ZodType): Promise<string> => {
    const path = await obtainAny(places, schema, options);
    if (path) return path;
    const urls = places.map((pin) => downloadUrl(pin, options));
    throw new UnavailableError(`Not found (HTTP 404): ${urls.join(" or ")}`);
  };
  // The trails come first, so that a full set of answers means that both were looked for.
  const trail = await required([pinIn(PUBLISHED_STUDY, "juiz.jsonl")], TrailLineSchema);
  const rerunTrail = await obtainAny([pinIn(RERUN, "juiz.jsonl")], TrailLineSchema, options);
  const answers = await Array.fromAsync(answerPins(), (pins) => required(pins, RawAnswerSchema));
  return { answers, trails: rerunTrail ? [rerunTrail, trail] : [trail] };
}

/** For each file of answers, the places where it may be, in order. */
function answerPins(): Pin[][] {
  const files = new Map(
    publishedCounts().contagens.map((c) => [`brutos-${c.modelo}-${c.modo}.jsonl`, c.modo]),
  );
  return Array.from(files, ([name, mode]) => {
    // The rerun's `grounded` answers are another experiment.
    const folders = mode === "grounded" ? [PUBLISHED_STUDY] : [PUBLISHED_STUDY, RERUN];
    return folders.map((folder) => pinIn(folder, name));
  });
}

function pinIn(folder: string, name: string): Pin {
  return commitPin(PUBLISHED_STUDY, name, folder);
}

function findAny(places: readonly Pin[], options: SourceOptions): string | undefined {
  return places.map((pin) => findLocal(pin, options)).find((path) => path !== undefined);
}

/** `undefined` if the server has the file in none of the places. */
async function obtainAny(
  places: readonly Pin[],
  schema: z.ZodType,
  options: SourceOptions,
): Promise<string | undefined> {
  const local = findAny(places, options);
  if (local) return local;
  for (const pin of places) {
    const url = downloadUrl(pin, options);
    const bytes = await download(url, options.signal).catch((error: unknown) => {
      if (!(error instanceof DownloadError && error.status === 404)) throw error;
    });
    if (!bytes) continue;
    // With no hash, this is what keeps a proxy's page or half a file out of the cache.
    new TextDecoder().decode(bytes).trimEnd().split("\n")
      .forEach((line, index) => parseJson(schema, line, `${url}:${index + 1}`));
    options.onProgress?.(
      `Downloaded ${basename(pin.path)} (${Math.ceil(bytes.length / 1024)} KiB)`,
    );
    return storeInCache(pin, bytes, url, options);
  }
  return undefined;
}

/** The study from the counts that bncc.dev published, which is the same on every machine. */
export function quotedStudy(): Study {
  return studyFromCounts(PUBLISHED_STUDY, publishedCounts());
}

/** The study from its raw answers, with their credit, and a warning if they miss the counts. */
export function creditedStudy(study: Study, outcomes: readonly Outcome[]): Study {
  const { avaliador_versao, contagens, credito } = publishedCounts();
  const isAsPublished = study.avaliador_versao === avaliador_versao;
  const warnings = isAsPublished ? divergence(contagens, studyCounts(outcomes)) : [];
  return { ...study, credito, avisos: [...warnings, ...study.avisos] };
}

/** The files have no known hash, so agreement with the published counts is their only check. */
function divergence(
  published: readonly StudyCount[],
  found: readonly StudyCount[],
): StudyWarning[] {
  const textOf = ({ modelo, modo, tarefa, eventos, n }: StudyCount): string =>
    `${modelo}/${modo}/${tarefa} ${eventos}/${n}`;
  const recomputed = new Set(found.map(textOf));
  const differing = published.filter((count) => !recomputed.has(textOf(count)));
  if (differing.length === 0) return [];
  return [{
    tipo: "contagens_divergentes",
    modelos: modelsOf(differing),
    mensagem: `The raw answers do not give ${differing.length} of the ${published.length} ` +
      `published counts, such as ${differing.slice(0, 3).map(textOf).join(", ")}`,
  }];
}

/** The pooled rates that bncc.dev announced for its grounding study, in percent (CC BY 4.0). */
const ANNOUNCED = { seco: "31.9", contexto: "0.2", grounded: "2.3" };

/**
 * Holds a study to the three rates that bncc.dev announced for its own.
 *
 * @returns How many figures were compared.
 * @throws {CheckError} At the first that differs.
 */
export function assertStudyMatchesPublished({ rodada, condicoes }: Study): number {
  for (const mode of MODES) {
    const rate = condicoes.find(({ modo }) => modo === mode)?.taxa;
    const found = typeof rate === "number" ? `${(100 * rate).toFixed(1)}%` : "none";
    if (found === `${ANNOUNCED[mode]}%`) continue;
    throw new CheckError(
      `${rodada}: the published ${mode} rate is ${ANNOUNCED[mode]}%, not ${found}`,
    );
  }
  return MODES.length;
}
