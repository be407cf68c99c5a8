import { z } from "zod";
import { compareComplete, type Comparison, type Comparisons } from "../../aggregate/compare.ts";
import { checkGate, type Gate } from "../../aggregate/gate.ts";
import type { RoundResults } from "../../aggregate/results.ts";
import { type AnswerRow, answerRows } from "../../aggregate/rows.ts";
import { triageNote } from "../../aggregate/side_by_side.ts";
import { type ChangedItem, changedItems } from "../../analysis/to_fix.ts";
import { CheckError, InputError } from "../../base/errors.ts";
import { comparabilityWarning } from "../../published/rounds.ts";
import { type EvaluatorVersion, OUR_EVALUATOR } from "../../records/verdict.ts";
import { entrantName, MODES, NameSchema } from "../../records/vocabulary.ts";
import { loadRound, type Round } from "../../rounds/round.ts";
import {
  describeBlindSpots,
  formatChangedItems,
  formatComparisons,
  formatGate,
} from "../../tables/comparisons.ts";
import { paragraphs, wrap } from "../../tables/terminal.ts";
import { defineCommand } from "../command.ts";
import { decimalNumber, jsonFlag, switchFlag } from "../flags.ts";
import { print, printJson, progress } from "../output.ts";
import { evaluatorFlag, nameList, resultsFlag, roundFlag } from "../round_flags.ts";

type Pair = [string, string];

export default defineCommand({
  name: "comparar",
  summary: "Tests differences in Nota and invention, between models or rounds",
  example: "--rodada nova --com anterior --queda-maxima 5 --detalhes",
  flags: {
    rodada: roundFlag,
    com: { value: "NAME", help: "A second round, on the same bank", schema: NameSchema.optional() },
    modelos: {
      value: "a,b",
      help: "Every pair of these (default: neighbours in the ranking). " +
        "With --com: one id, or one from each round (default: all shared ids, else every pair)",
      schema: nameList.optional(),
    },
    modo: {
      value: MODES.join("|"),
      help: "Default: seco; with --queda-maxima, every mode of the round",
      schema: z.enum(MODES).optional(),
    },
    "queda-maxima": {
      value: "N",
      help:
        "With --com: exit 1 if a model got more than N points worse, in its Nota, inventions, " +
        "lesson plans or invalid answers, or if that cannot be told",
      schema: decimalNumber.optional(),
    },
    detalhes: switchFlag("List the items that changed"),
    avaliador: evaluatorFlag,
    resultados: resultsFlag,
    json: jsonFlag,
  },
  async run(flags) {
    const limit = flags["queda-maxima"];
    if (limit !== undefined && !flags.com) {
      throw new InputError("--queda-maxima needs the earlier round. Name it in --com");
    }
    const pairs = flags.modelos && pairsOf(flags.modelos, !!flags.com);
    const options = { results: flags.resultados, onProgress: progress };
    const round = await loadRound(flags.rodada, options);
    const otherRound = flags.com && flags.com !== round.name
      ? await loadRound(flags.com, options)
      : round;
    const shared = round.evaluator === otherRound.evaluator;
    const evaluator = flags.avaliador ?? (shared ? round.evaluator : OUR_EVALUATOR);
    const results = round.results(evaluator);
    const other = flags.com ? otherRound.results(evaluator) : undefined;
    const gradedBy = { avaliador_versao: evaluator, avaliador_revisao: results.revision };

    const gate = other && limit !== undefined
      ? checkGate(results, { against: other, limit, mode: flags.modo, pair: pairs?.[0] })
      : undefined;
    const compared = gate
      ? comparisonsBehind(gate, results, other)
      : compareComplete(results, { against: other, mode: flags.modo, pairs });
    const { comparacoes } = compared;
    const changes = flags.detalhes ? changesIn(comparacoes, round, otherRound, evaluator) : [];
    const aviso = warningOn(comparacoes, results, other);
    if (flags.json) {
      const withItems = comparacoes.map((one, at) => ({ ...one, itens: changes[at] }));
      printJson({ ...gradedBy, ...compared, comparacoes: withItems, aviso, ...gate });
    } else {
      print(paragraphs(
        gate
          ? formatGate(gate, [round.name, otherRound.name], gradedBy)
          : formatComparisons(compared, gradedBy),
        aviso && `${aviso}.`,
        ...changes.map((items, at) => formatChangedItems(comparacoes[at]!, items)),
      ));
    }
    if (!gate) return;
    if (!gate.passou) {
      throw new CheckError(`Failed --queda-maxima ${limit}: ${gate.falhas.join(";\n  ")}`);
    }
    progress(wrap(`Passed --queda-maxima ${limit}. ${describeBlindSpots(gate)}`));
  },
});

function pairsOf(ids: string[], acrossRounds: boolean): Pair[] {
  const [first = "", second = first] = ids;
  if (acrossRounds && ids.length <= 2) return [[first, second]];
  if (acrossRounds || ids.length < 2) {
    throw new InputError("--modelos takes two or more ids; with --com, one or two");
  }
  return ids.flatMap((a, index) => ids.slice(index + 1).map((b): Pair => [a, b]));
}

/** The plain comparison of each pair that a gate looked at. */
function comparisonsBehind(gate: Gate, later: RoundResults, against?: RoundResults): Comparisons {
  const paired = gate.modelos.filter(({ medidas }) => medidas.some((one) => one.itens > 0));
  const byMode = Array.from(Map.groupBy(paired, ({ modo }) => modo), ([mode, own]) => {
    const pairs = own.map(({ id, contra }): Pair => [id, contra]);
    return compareComplete(later, { against, mode, pairs });
  });
  return {
    comparacoes: byMode.flatMap((one) => one.comparacoes),
    incompletos: byMode.flatMap((one) => one.incompletos),
  };
}

/** What sets the two sides apart, besides their answers. */
function warningOn(
  comparisons: readonly Comparison[],
  results: RoundResults,
  other?: RoundResults,
): string | undefined {
  const ids = comparisons.flatMap(({ a, b }) => [a.id, b.id]);
  const flagged = ids.filter((id, at) =>
    (at % 2 ? other ?? results : results).flagged?.includes(id)
  );
  return [
    other && triageNote(results, other),
    other && comparabilityWarning(results.round, other.round, ids)?.en.replace(/\.$/, ""),
    ...Array.from(new Set(flagged), (id) => `The held-out test flagged ${id} for memorization`),
  ].filter(Boolean).join(". ") || undefined;
}

function changesIn(
  comparisons: readonly Comparison[],
  round: Round,
  otherRound: Round,
  evaluator: EvaluatorVersion,
): ChangedItem[][] {
  const rowsOf = (source: Round, side: "a" | "b"): AnswerRow[][] => {
    const names = comparisons.map((one) => entrantName({ id: one[side].id, modo: one.modo }));
    const rows = new Map<string, AnswerRow[]>();
    for (const model of source.byModel(evaluator)) {
      const name = entrantName(model.outcomes[0]!);
      if (names.includes(name)) rows.set(name, answerRows(model));
    }
    return names.map((name) => rows.get(name) ?? []);
  };
  const theirs = rowsOf(otherRound, "b");
  return rowsOf(round, "a").map((ours, at) => changedItems(ours, theirs[at]!));
}
