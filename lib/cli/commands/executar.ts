import { z } from "zod";
import { BenchmarkError, InputError } from "../../base/errors.ts";
import { validate } from "../../base/json.ts";
import { readUserText } from "../../base/user_text.ts";
import { isBaseline } from "../../providers/baselines.ts";
import { findModels, loadRegistry } from "../../providers/registry.ts";
import { MODES, NameSchema } from "../../records/vocabulary.ts";
import { assertUnsealed, openRound } from "../../rounds/folder.ts";
import { type Condition, NO_SOURCE } from "../../run/condition.ts";
import { estimateRound } from "../../run/estimate.ts";
import type { ModelOutcome } from "../../run/events.ts";
import { bankOf, type RoundOptions, runRound } from "../../run/run_round.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand, type Flag } from "../command.ts";
import { decimalNumber, switchFlag, textFlag, wholeNumber } from "../flags.ts";
import { bankFlag, nameList, resultsFlag, roundFlag } from "../round_flags.ts";
import { progress } from "../output.ts";
import { printResult } from "../round_result.ts";
import { nextStep, printEstimates, printOutcomes, watchRun } from "../run_display.ts";

const EXIT_INTERRUPTED = 130;

/** `--modelos`: ids separated by commas, or a roster's file after an `@`. */
export const modelsFlag: Flag<string[]> = {
  value: "A,B|@FILE",
  help: "Models and baselines (see `modelos`), or a file of their ids",
  schema: z.string().transform((text) => text.startsWith("@") ? readRoster(text.slice(1)) : text)
    .pipe(nameList),
};

/** Ids on lines of their own or between commas, as one list. A `#` starts a comment. */
function readRoster(path: string): string {
  const ids = readUserText(path).split("\n").flatMap((line, index) =>
    (line.replace(/#.*/, "").match(/[^\s,;"]+/g) ?? [])
      .map((id) => validate(NameSchema, id, `${path}:${index + 1}`))
  );
  if (ids.length === 0) throw new InputError(`${path}: names no model. Write one id on each line`);
  return ids.join();
}

const countFlag = (help: string): Flag<number | undefined> => (
  { value: "N", help, schema: wholeNumber(1).optional() }
);

const sliceSchema = z.string().regex(/^\d{1,6}\/\d{1,6}$/, "expected i/n, such as 1/4")
  .transform((text) => text.split("/").map(Number))
  .transform(([index = 0, count = 0]) => ({ index, count }))
  .refine(({ index, count }) => index >= 1 && index <= count, "i runs from 1 to n");

export default defineCommand({
  name: "executar",
  summary: "Asks the models, scores their answers, and prints the result. The same command resumes",
  example: "--rodada smoke --modelos claude-haiku --limite 10",
  flags: {
    rodada: roundFlag,
    modelos: modelsFlag,
    registro: textFlag("FILE", "A JSON list of more models"),
    itens: bankFlag,
    limite: countFlag("Ask about N items, balanced over tasks (default: all)"),
    parafrases: countFlag("Wordings of each item (default: all; one in v3)"),
    modo: {
      value: MODES.join("|"),
      help: "What the model may consult (default: seco, nothing)",
      schema: z.enum(MODES).default("seco"),
    },
    fonte: textFlag(
      "SOURCE",
      "Tools for --modo grounded: embutida (default), URL, stdio:CMD or rest",
    ),
    concorrencia: countFlag("Most calls at once per provider (default: 8 a model, up to 64)"),
    "max-tokens": countFlag("Token limit, unless the model's own is larger (default: 1024)"),
    "tempo-limite": {
      value: "SECONDS",
      help: "How long to wait for one reply (default: 1800)",
      schema: wholeNumber(1).pipe(z.number().max(86_400)).optional(),
    },
    estimar: switchFlag("Price what is still to ask, and call nothing"),
    orcamento: {
      value: "USD",
      help: "The most that these models may cost in this round, earlier runs included",
      schema: decimalNumber.optional(),
    },
    lote: switchFlag("Use the Batch APIs, at half price; run again to collect"),
    fatia: { value: "I/N", help: "Ask only slice I of N", schema: sliceSchema.optional() },
    resultados: resultsFlag,
  },
  async run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    assertUnsealed(round);
    const tempoLimite = flags["tempo-limite"];
    const models = findModels(flags.modelos, loadRegistry(flags.registro))
      .map((model) => tempoLimite && !isBaseline(model) ? { ...model, tempoLimite } : model);
    const options: RoundOptions = {
      round,
      models,
      key: await loadAnswerKey({ onProgress: progress }),
      bank: flags.itens,
      onNotice: progress,
      limit: flags.limite,
      paraphrases: flags.parafrases,
      slice: flags.fatia,
      concurrency: flags.concorrencia,
      maxTokens: flags["max-tokens"],
      budgetUsd: flags.orcamento,
      batch: flags.lote,
    };
    const { modo: mode, fonte: source } = flags;
    const open = async (signal?: AbortSignal): Promise<Condition> => {
      if (mode === "seco" && source === undefined) return NO_SOURCE;
      // A source serves the edition of the key that the bank was drawn from.
      const { key } = await bankOf({ ...options, onNotice: undefined });
      const { openCondition } = await import("../../grounding/open_condition.ts");
      return await openCondition({ mode, source, key, signal, onNotice: progress });
    };
    if (flags.estimar) {
      // Opening a source of tools would be a call.
      const condition = mode === "grounded" ? { mode } : await open();
      return printEstimates(await estimateRound({ ...options, condition }), mode);
    }

    const { outcomes, wasInterrupted } = await execute(options, open);
    if (outcomes.length > 0) printOutcomes(outcomes);
    if (outcomes.length > 0 && outcomes.every(({ failure }) => !failure)) {
      progress(`The answers are in ${round.folder}`);
      return await printResult(round, flags.resultados);
    }
    try {
      if (!wasInterrupted) await printResult(round, flags.resultados);
    } catch (error) {
      // A run that left work to do must still end by saying so.
      if (!(error instanceof BenchmarkError)) throw error;
      progress(`warning: the round could not be scored. ${error.message}`);
    }
    progress(
      `${wasInterrupted ? "Interrupted. " : ""}Every answer so far is saved in ` +
        `${round.folder}. ${nextStep(outcomes, flags.lote)}`,
    );
    return wasInterrupted ? EXIT_INTERRUPTED : 1;
  },
});

async function execute(
  options: RoundOptions,
  open: (signal: AbortSignal) => Promise<Condition>,
): Promise<{ outcomes: ModelOutcome[]; wasInterrupted: boolean }> {
  await using cleanup = new AsyncDisposableStack();
  const { signal, onEvent } = watchRun(cleanup);
  try {
    const condition = await open(signal);
    cleanup.defer(() => condition.close?.());
    const outcomes = await runRound({ ...options, condition, signal, onEvent });
    return { outcomes, wasInterrupted: signal.aborted };
  } catch (error) {
    if (!signal.aborted) throw error;
    return { outcomes: [], wasInterrupted: true };
  }
}
