// Holds bncc.dev's own verdicts on a quoted round to the figures that it published.
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import { readJsonLines } from "../base/json.ts";
import { counted } from "../base/text.ts";
import { QuotedModelSchema, TheirOutcomeSchema } from "../records/published.ts";
import { PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { KEY_VERSION } from "../sources/load_key.ts";
import { readQuotedFigures } from "./figures.ts";
import { obtainQuotedFiles } from "./quoted_files.ts";
import { PUBLISHED_BANK, type QuotedRoundName } from "./rounds.ts";

/** The figures that verdicts give. The rank is last, so that an error names a wrong rate first. */
const CountedSchema = QuotedModelSchema
  .omit({ id: true, nome: true, empresa: true, tier: true, custo_usd: true, posicao: true })
  .extend({ posicao: QuotedModelSchema.shape.posicao })
  .strip();

/**
 * Obtains a quoted round, and counts its verdicts into ranks, Notas and rates. Those verdicts are a
 * judge's, so they are counted here and never given again.
 *
 * @returns What was checked, in words.
 * @throws {CheckError} At the first figure that is not the published one.
 */
export async function checkQuotedRound(
  name: QuotedRoundName,
  options: SourceOptions = {},
): Promise<string> {
  const { verdicts } = await obtainQuotedFiles(name, options);
  // bncc.dev's evaluator 3 changed the judge's rubric, and kept evaluator 2's way of counting.
  const outcomes = Array.from(
    readJsonLines(TheirOutcomeSchema, verdicts),
    ({ record }) => ({ ...record, avaliador_versao: PUBLISHED_EVALUATOR }),
  );
  const versions = { bankVersion: PUBLISHED_BANK, keyVersion: KEY_VERSION };
  const { modelos } = buildLeaderboard({
    round: name,
    ...versions,
    evaluator: PUBLISHED_EVALUATOR,
    outcomes,
  });
  const rows = new Map(modelos.map((row) => [row.id, { ...row, a_negacao: row.a_negou }]));
  let figures = 0;
  for (const model of readQuotedFigures(name).modelos) {
    const { id } = model;
    const published = CountedSchema.parse(model);
    const difference = firstDifference(published, rows.get(id), "stored", id);
    if (difference) {
      const { path, stored, computed } = difference;
      throw new CheckError(`${verdicts}: gives ${computed} for ${path}, published as ${stored}`);
    }
    figures += Object.keys(published).length;
  }
  return `${counted(outcomes.length, "answer")}, pinned by commit alone; bncc.dev's own verdicts ` +
    `give its ${figures} published figures`;
}
