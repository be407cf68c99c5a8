import { z } from "zod";
import { exists } from "../../lib/base/files.ts";
import { defineCommand, type Flag } from "../../lib/cli/command.ts";
import { decimalNumber, switchFlag, textFlag, wholeNumber } from "../../lib/cli/flags.ts";
import { interruption } from "../../lib/cli/interruption.ts";
import { formatTable, print, progress } from "../../lib/cli/output.ts";
import { commandLine, nameList, resultsFlag, roundFlag } from "../../lib/cli/round_flags.ts";
import { printEstimates } from "../../lib/cli/run_summary.ts";
import { isBaseline } from "../../lib/providers/baselines.ts";
import { findModels, loadRegistry } from "../../lib/providers/registry.ts";
import { openRound, rawAnswerFile } from "../../lib/rounds/folder.ts";
import { loadAnswerKey } from "../../lib/sources/load_key.ts";
import { readLedger, type Recipient, retirementWarning } from "../ledger.ts";
import { estimateHeldOut, runHeldOut, type RunOptions, type Standing } from "../run.ts";
import { openVault } from "../vault.ts";
import { REHEARSAL_NOTICE, vaultFlag } from "./shared.ts";

const EXIT_INTERRUPTED = 130;
const PROGRESS_STEP = 10;

const count = (value: string, help: string): Flag<number | undefined> => (
  { value, help, schema: wholeNumber(1).optional() }
);

export default defineCommand({
  name: "held-out executar",
  summary: "Asks the public and the private items, shuffled together. The same command resumes",
  example: "--cofre ~/cofre-bncc --rodada 2027-01 --modelos claude-haiku",
  flags: {
    cofre: vaultFlag,
    rodada: roundFlag,
    modelos: { value: "A,B", help: "The roster; see `modelos`", schema: nameList },
    registro: textFlag("FILE", "A JSON list of more models"),
    itens: textFlag(
      "FILE",
      "The public bank with its triage (default: the round's, else the vault's)",
    ),
    suspeito: textFlag("ID", "One model to test with more power, named in the round's first run"),
    estimar: switchFlag("Print what both sides would cost, and send nothing"),
    parafrases: count("N", "Wordings of each item (default: as the round began, else all)"),
    concorrencia: count("N", "Most calls at once per provider"),
    "max-tokens": count("N", "Token limit, unless the model's own is larger"),
    "tempo-limite": {
      value: "SECONDS",
      help: "How long to wait for one reply",
      schema: wholeNumber(1).pipe(z.number().max(86_400)).optional(),
    },
    orcamento: {
      value: "USD",
      help: "Stop before both sides together cost more",
      schema: decimalNumber.optional(),
    },
    resultados: resultsFlag,
  },
  async run(flags) {
    const vault = openVault(flags.cofre);
    if (vault.set.ensaio) print(REHEARSAL_NOTICE);
    const tempoLimite = flags["tempo-limite"];
    const options: RunOptions = {
      vault,
      round: openRound(flags.rodada, flags.resultados),
      models: findModels(flags.modelos, loadRegistry(flags.registro))
        .map((model) => tempoLimite && !isBaseline(model) ? { ...model, tempoLimite } : model),
      key: await loadAnswerKey(),
      bank: flags.itens,
      suspect: flags.suspeito,
      paraphrases: flags.parafrases,
      concurrency: flags.concorrencia,
      maxTokens: flags["max-tokens"],
      budgetUsd: flags.orcamento,
      onSending: announce,
      onProgress: progressLogger(),
    };
    for (const warning of warningsFor(options)) progress(`warning: ${warning}`);
    if (flags.estimar) {
      printEstimates(await estimateHeldOut(options), "seco");
      progress("Next: held-out executar as above, with --orcamento USD in place of --estimar");
      return 0;
    }

    using cleanup = new DisposableStack();
    const signal = interruption(cleanup);
    const standings = await runHeldOut({ ...options, signal });

    const rows = standings.map(({ model, percent, failure }) => [
      model,
      failure ?? "complete",
      `${percent}%`,
    ]);
    print(formatTable([["Model", "State", "Answered"], ...rows], 2));
    if (standings.every(({ failure }) => !failure)) {
      const { cofre, rodada, resultados } = flags;
      const next = commandLine("held-out pontuar", { cofre, rodada, resultados });
      progress(`Public answers are in ${options.round.folder}. Next: ${next}`);
      return 0;
    }
    progress(
      "Every answer so far is saved. Run the same command again to resume. A provider's messages " +
        "may quote a private item and are withheld: a plain executar, in another round, shows them",
    );
    return signal.aborted ? EXIT_INTERRUPTED : 1;
  },
});

function announce(recipients: readonly Recipient[]): void {
  for (const [address, models] of Map.groupBy(recipients, ({ endereco }) => endereco)) {
    const ids = models.map(({ id }) => id).join(", ");
    if (address !== null) progress(`${address} will see every private item, for ${ids}`);
  }
}

function progressLogger(): (standing: Standing) => void {
  const shown = new Map<string, number>();
  return ({ model, percent }) => {
    const step = percent - percent % PROGRESS_STEP;
    if (step <= (shown.get(model) ?? 0)) return;
    shown.set(model, step);
    progress(`${model}: ${step}%`);
  };
}

function warningsFor({ vault, round, models }: RunOptions): string[] {
  const ledger = readLedger(vault);
  const sent = ledger.sendings.flatMap(({ rodada, modelos }) =>
    modelos.map(({ id }) => ({ id, rodada }))
  );
  const perModel = models.filter((model) => !isBaseline(model)).flatMap(({ id }) => {
    const rounds = sent.filter((one) => one.id === id).map(({ rodada }) => rodada);
    if (rounds.includes(round.name)) return [];
    return [
      rounds.length > 0 &&
      `${id} was already asked this set in ${rounds[0]}, and a snapshot is published once`,
      exists(rawAnswerFile(round, id, "seco")) &&
      `${id} already has public answers in this round. If the model has changed since, that ` +
        "change will count in its gap",
    ];
  });
  return [retirementWarning(ledger), ...perModel].filter((one) => typeof one === "string");
}
