// A sealed round is shown under today's evaluator, so its readers are told what was sealed.
import { z } from "zod";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { exists } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { evaluatorName } from "../records/verdict.ts";
import { isSealed, roundFile } from "../rounds/folder.ts";
import type { Round } from "../rounds/round.ts";
import { type Scoring, storedScoring } from "../rounds/verdicts.ts";
import type { Locale } from "../language/labels.ts";

const RowSchema = z.object({
  id: z.string(),
  modo: z.string(),
  nota: z.number().nullable(),
  invencao: z.number().nullish(),
});
const SealedSchema = z.object({ placar: z.object({ modelos: z.array(RowSchema) }).optional() });

/** The figures that a round was sealed with, and whose they are. */
export interface SealedFigures {
  scoring: Scoring;
  rows: z.infer<typeof RowSchema>[];
}

export function sealedFigures(round: Round): SealedFigures | undefined {
  const path = roundFile(round, "aggregates");
  if (round.origin !== "local" || !isSealed(round) || !exists(path)) return undefined;
  const rows = readJson(SealedSchema, path).placar?.modelos;
  return rows && { scoring: storedScoring(round)!, rows };
}

/** The sealed figures that are not those of a leaderboard, as a sentence. */
export function sealedNote(
  sealed: SealedFigures | undefined,
  { modelos }: Leaderboard,
  { translate, points, percent, language }: Locale,
): string | undefined {
  const changes = sealed?.rows.flatMap(({ id, modo, nota, invencao }) => {
    const today = modelos.find((row) => row.id === id && row.modo === modo);
    if (!today) return [];
    const figures = [
      points(nota) !== points(today.nota) && `Nota ${points(nota)}`,
      typeof invencao === "number" && percent(invencao) !== percent(today.invencao) &&
      `${translate("invencao").toLowerCase()} ${percent(invencao)}`,
    ].filter(Boolean);
    const name = `${today.nome}, ${translate(today.modo).toLowerCase()}`;
    return figures.length > 0 ? `${name} (${figures.join(", ")})` : [];
  });
  if (!sealed || !changes?.length) return undefined;
  return translate([
    "Quando a rodada foi selada, o {evaluator} deu outros números: {changes}.",
    "When the round was sealed, {evaluator} gave other figures: {changes}.",
  ], { evaluator: evaluatorName(sealed.scoring, language), changes: changes.join("; ") });
}
