import { z } from "zod";
import { compareModels, compareRounds, type Comparison } from "../../aggregate/compare.ts";
import { triageNote } from "../../aggregate/side_by_side.ts";
import { InputError } from "../../base/errors.ts";
import { loadRound } from "../../pipeline/load_round.ts";
import { DEFAULT_EVALUATOR } from "../../records/verdict.ts";
import { MODES, NameSchema } from "../../records/vocabulary.ts";
import { TERMINAL_FORMATS } from "../../report/numbers.ts";
import { defineCommand } from "../command.ts";
import { evaluatorFlag, jsonFlag, nameList, resultsFlag, roundFlag } from "../flags.ts";
import { formatTable, print, printJson } from "../output.ts";

export default defineCommand({
  name: "comparar",
  summary: "Paired differences in Nota between models or rounds, with Holm's correction",
  example: "--rodada oficial-seca-2026-08 --com oficial-seca-2026-07",
  flags: {
    rodada: roundFlag,
    com: { value: "NAME", help: "A second round, on the same bank", schema: NameSchema.optional() },
    modelos: {
      value: "a,b",
      help: "Every pair of these (default: neighbours in the ranking). " +
        "With --com: one id, or one from each round (default: all shared ids, else every pair)",
      schema: nameList.optional(),
    },
    modo: { value: MODES.join("|"), help: "Default: seco", schema: z.enum(MODES).optional() },
    avaliador: {
      ...evaluatorFlag,
      help: `For an official round: whose verdicts (default: ${DEFAULT_EVALUATOR})`,
    },
    resultados: resultsFlag,
    json: jsonFlag,
  },
  async run(flags) {
    const folder = { results: flags.resultados };
    const results = (await loadRound(flags.rodada, folder)).results(flags.avaliador);
    const options = {
      mode: flags.modo,
      pairs: flags.modelos && pairsOf(flags.modelos, !!flags.com),
    };
    const other = flags.com && (await loadRound(flags.com, folder)).results(results.evaluator);
    const comparisons = other
      ? compareRounds(results, other, options)
      : compareModels(results, options);
    const aviso = other ? triageNote(results, other) : undefined;
    if (flags.json) {
      printJson({ avaliador_versao: results.evaluator, comparacoes: comparisons, aviso });
      return;
    }
    print(formatComparisons(comparisons, flags.rodada, flags.com));
    if (aviso) print(`${aviso}.`);
  },
});

function pairsOf(ids: string[], acrossRounds: boolean): [string, string][] {
  const [first = "", second = first] = ids;
  if (acrossRounds && ids.length <= 2) return [[first, second]];
  if (acrossRounds || ids.length < 2) {
    throw new InputError("--modelos takes two or more ids; with --com, one or two");
  }
  return ids.flatMap((a, index) => ids.slice(index + 1).map((b): [string, string] => [a, b]));
}

function formatComparisons(comparisons: Comparison[], round: string, other?: string): string {
  const { points, probability, signed } = TERMINAL_FORMATS;
  const table = formatTable([
    [`A: ${round}`, `B: ${other ?? round}`, "Nota A", "Nota B", "A − B", "95% CI", "p", "Holm", ""],
    ...comparisons.map(({ a, b, diferenca, ic95, p, p_holm, significativa }) => [
      a.id,
      b.id,
      points(a.nota),
      points(b.nota),
      signed(diferenca),
      ic95.map((end) => signed(end)).join(" to "),
      probability(p),
      probability(p_holm),
      significativa ? "differs" : "",
    ]),
  ], 2);
  const alone = comparisons.filter(({ p }) => p < 0.05).length;
  const corrected = comparisons.filter(({ significativa }) => significativa).length;
  return `${table}\n\nAt 5%, ${alone} of ${comparisons.length} differ taken alone, and ${corrected} ` +
    "after Holm's correction. Each pair is scored on the questions that both answered.";
}
