import { z } from "zod";
import { compareComplete, type Comparison, type Comparisons } from "../../aggregate/compare.ts";
import { unansweredPlans } from "../../aggregate/completeness.ts";
import { entrantsOf, gated, type RoundResults } from "../../aggregate/results.ts";
import { triageNote } from "../../aggregate/side_by_side.ts";
import { CheckError, InputError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import { loadRound, type Round } from "../../rounds/round.ts";
import { comparabilityWarning } from "../../published/notices.ts";
import { type EvaluatorVersion, OUR_EVALUATOR } from "../../records/verdict.ts";
import { type Mode, MODES, NameSchema } from "../../records/vocabulary.ts";
import { type AnswerRow, answerRows } from "../../aggregate/rows.ts";
import { type ChangedItem, changedItems } from "../../report/to_fix.ts";
import { SIGNIFICANCE } from "../../stats/paired.ts";
import { defineCommand } from "../command.ts";
import { describeUncompared, formatChangedItems, formatComparisons } from "../comparison_text.ts";
import {
  decimalNumber,
  evaluatorFlag,
  jsonFlag,
  nameList,
  resultsFlag,
  roundFlag,
  switchFlag,
} from "../flags.ts";
import { LOCALE } from "../leaderboard_table.ts";
import { print, printJson, progress } from "../output.ts";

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
      help: "With --com: exit 1 if a model lost more than N points of Nota (p < 0.05), " +
        "is not complete, or has nothing to be compared with",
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
    if (limit !== undefined && flags.com === flags.rodada && pairs?.[0]?.[0] === pairs?.[0]?.[1]) {
      throw new InputError(
        "--queda-maxima would compare each model with itself, and could not fail. " +
          "Name another round in --com, or two ids in --modelos NEW,OLD",
      );
    }
    const options = { results: flags.resultados, onProgress: progress };
    const round = await loadRound(flags.rodada, options);
    const otherRound = flags.com ? await loadRound(flags.com, options) : undefined;
    const shared = round.evaluator === (otherRound ?? round).evaluator;
    const evaluator = flags.avaliador ?? (shared ? round.evaluator : OUR_EVALUATOR);
    const [results, other] = [round.results(evaluator), otherRound?.results(evaluator)];
    const gradedBy = { avaliador_versao: evaluator, avaliador_revisao: results.revision };

    const { failures, ...compared } = other && limit !== undefined
      ? checkDrop(results, other, { limit, mode: flags.modo, pair: pairs?.[0] })
      : { ...compareComplete(results, { against: other, mode: flags.modo, pairs }), failures: [] };
    const changes = flags.detalhes
      ? changesIn(compared.comparacoes, round, otherRound, evaluator)
      : undefined;
    const ids = compared.comparacoes.flatMap(({ a, b }) => [a.id, b.id]);
    const notes = other
      ? [triageNote(results, other), comparabilityWarning(round.name, other.round, ids)?.en]
      : [];
    const aviso = notes.flatMap((note) => note?.replace(/\.$/, "") ?? []).join(". ") || undefined;
    if (flags.json) {
      const comparacoes = compared.comparacoes.map((one, at) => ({ ...one, itens: changes?.[at] }));
      const gate = limit !== undefined && { queda_maxima: limit, falhas: failures };
      printJson({ ...gradedBy, ...compared, comparacoes, aviso, ...gate });
    } else {
      print(
        [
          formatComparisons(compared, [flags.rodada, flags.com ?? flags.rodada], gradedBy),
          aviso && `${aviso}.`,
          ...changes?.map((items, at) => formatChangedItems(compared.comparacoes[at]!, items)) ??
            [],
        ].filter(Boolean).join("\n\n"),
      );
    }
    if (failures.length > 0) {
      throw new CheckError(`Failed --queda-maxima ${limit}: ${failures.join("; ")}`);
    }
    if (limit === undefined) return;
    for (const drop of dropsOver(limit, compared.comparacoes)) {
      progress(
        `warning: ${describeDrop(drop)}, but ${counted(drop.perguntas, "question")} cannot tell ` +
          "that from chance. Ask more of them",
      );
    }
    for (const { a, b, modo, invencao } of compared.comparacoes) {
      if (invencao.diferenca <= 0 || invencao.p >= SIGNIFICANCE) continue;
      progress(
        `warning: ${a.id} (${modo}) invents more, from ${LOCALE.percent(b.invencao)} to ` +
          `${LOCALE.percent(a.invencao)}, but --queda-maxima looks at the Nota alone`,
      );
    }
    progress(`Passed --queda-maxima ${limit}`);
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

/** Compares each model of the later round with itself in the earlier, and says which fail. */
function checkDrop(
  later: RoundResults,
  earlier: RoundResults,
  { limit, mode, pair }: { limit: number; mode?: Mode; pair?: Pair },
): Comparisons & { failures: string[] } {
  const unanswered = unansweredPlans(later).map(({ id, modo }) => ({
    id,
    mode: modo,
    outcomes: [],
  }));
  const chosen = gated(
    [...entrantsOf(later.outcomes), ...unanswered]
      .filter((one) => one.mode === (mode ?? one.mode) && one.id === (pair?.[0] ?? one.id)),
  );
  if (chosen.length === 0) {
    const missing = `${pair ? `model ${pair[0]}` : "answer"}${mode ? ` in mode ${mode}` : ""}`;
    throw new InputError(`${later.round} has no ${missing}. Check --modelos and --modo`);
  }
  const before = entrantsOf(earlier.outcomes);
  const failures: string[] = [];
  const comparable = chosen.filter(({ id, mode, outcomes }) => {
    const counterpart = pair?.[1] ?? id;
    if (outcomes.length === 0) failures.push(`${id} (${mode}) has no answer`);
    else if (before.some((one) => one.id === counterpart && one.mode === mode)) return true;
    else {
      failures.push(
        `${id} (${mode}) has nothing to be compared with: ${earlier.round} has no ${counterpart} ` +
          "in that mode (to pair two ids, pass --modelos NEW,OLD)",
      );
    }
    return false;
  });
  const byMode = Array.from(Map.groupBy(comparable, (one) => one.mode), ([mode, own]) => {
    const pairs = own.map(({ id }): Pair => pair ?? [id, id]);
    return compareComplete(later, { against: earlier, mode, pairs });
  });
  const comparacoes = byMode.flatMap((one) => one.comparacoes);
  const incompletos = byMode.flatMap((one) => one.incompletos);
  const drops = dropsOver(limit, comparacoes).filter(({ p }) => p < SIGNIFICANCE);
  failures.push(...incompletos.map(describeUncompared), ...drops.map(describeDrop));
  return { comparacoes, incompletos, failures };
}

function dropsOver(limit: number, comparisons: readonly Comparison[]): Comparison[] {
  return comparisons.filter(({ diferenca }) => -diferenca > limit + 1e-9);
}

function describeDrop({ a, b, modo, diferenca }: Comparison): string {
  return `${a.id} (${modo}) lost ${LOCALE.points(-diferenca)} points, ` +
    `from ${LOCALE.points(b.nota)} to ${LOCALE.points(a.nota)}`;
}

function changesIn(
  comparisons: readonly Comparison[],
  round: Round,
  otherRound: Round | undefined,
  evaluator: EvaluatorVersion,
): ChangedItem[][] {
  const rowsOf = (source: Round, side: "a" | "b"): AnswerRow[][] => {
    const found: AnswerRow[][] = [];
    for (const model of source.byModel(evaluator)) {
      const { modelo, modo } = model.outcomes[0]!;
      let rows: AnswerRow[] | undefined;
      comparisons.forEach((one, at) => {
        if (one[side].id !== modelo || one.modo !== modo) return;
        found[at] = rows ??= answerRows(model);
      });
    }
    return found;
  };
  const [ours, theirs] = [rowsOf(round, "a"), rowsOf(otherRound ?? round, "b")];
  return comparisons.map((_, at) => changedItems(ours[at] ?? [], theirs[at] ?? []));
}
