// The four commands. None may print anything of a private item, even when it fails.
import { parseArgs } from "node:util";
import { z } from "zod";
import { exists, expandHome } from "../lib/base/files.ts";
import { type Command, defineCommand, type Flag, runProgram } from "../lib/cli/command.ts";
import { decimalNumber, numberFlag, switchFlag, textFlag, wholeNumber } from "../lib/cli/flags.ts";
import { interruption } from "../lib/cli/interruption.ts";
import { print, progress } from "../lib/cli/output.ts";
import { commandLine, nameList, resultsFlag, roundFlag } from "../lib/cli/round_flags.ts";
import { printEstimates } from "../lib/cli/run_display.ts";
import { DEFAULT_BANK } from "../lib/items/bank_file.ts";
import { isBaseline } from "../lib/providers/baselines.ts";
import { findModels, loadRegistry } from "../lib/providers/registry.ts";
import { HELD_OUT_MARGIN, type HeldOutReport } from "../lib/records/held_out.ts";
import { isBaselineId } from "../lib/records/vocabulary.ts";
import { openRound, roundFile, type RoundFolder } from "../lib/rounds/folder.ts";
import { loadAnswerKey } from "../lib/sources/load_key.ts";
import { heldOutTable } from "../lib/tables/comparisons.ts";
import { formatTable, formatTables, TERMINAL } from "../lib/tables/terminal.ts";
import { guardPushes } from "./guard.ts";
import {
  historyOf,
  readLedger,
  type Recipient,
  retirementWarning,
  spentVaultsBeside,
} from "./ledger.ts";
import { offline } from "./offline.ts";
import { publishHeldOut, verifyHeldOut, whyNotRecomputed } from "./publish.ts";
import { estimateHeldOut, runHeldOut, type Standing, warningsBeforeRun } from "./run.ts";
import { openVault, startVault, type Vault } from "./vault.ts";

const REHEARSAL_NOTICE =
  "REHEARSAL (ensaio): the secret is public, so this shows the method and is no real held-out test.";
const PROGRESS_STEP = 10;

const CONCLUSIONS = {
  memorizacao: "Evidence of memorization",
  inconclusivo: "Inconclusive",
  sem_evidencia: `No gap above ${HELD_OUT_MARGIN} points`,
};

const vaultFlag: Flag<string> = {
  value: "DIR",
  help: "The vault",
  schema: z.string().min(1, "cannot be empty"),
};

const iniciar = defineCommand({
  name: "held-out iniciar",
  summary: "Creates a secret and a private set, and prints the commitment to publish",
  example: "--cofre ~/cofre-bncc",
  flags: {
    cofre: { ...vaultFlag, help: "The new vault, outside any round or git work tree" },
    itens: textFlag("v1|v2|v3|FILE", `The public bank to mirror (default: ${DEFAULT_BANK})`),
    excluir: textFlag(
      "A,B",
      "Bank files, or vaults kept elsewhere, whose codes the set must avoid",
    ),
    ensaio: switchFlag("A rehearsal: the secret is public, and the vault may be committed"),
  },
  async run({ cofre, itens, excluir, ensaio }) {
    const key = await loadAnswerKey();
    const earlier = ensaio ? [] : spentVaultsBeside(cofre, key);
    for (const path of earlier) progress(`Avoiding the codes of ${path}`);
    const { folder, set, set: { plano } } = await startVault({
      folder: cofre,
      key,
      bank: itens,
      avoid: [...earlier, ...excluir?.split(",").filter(Boolean).map(expandHome) ?? []],
      isRehearsal: ensaio,
    });
    beginWith(set);
    const rows = plano.estratos.map(({ nome, situacao, publicos, candidatos, privados }) =>
      [nome, situacao, publicos, candidatos, privados].map(String)
    );
    progress(formatTable([["Stratum", "State", "Public", "Pool", "Private"], ...rows], 2));
    progress(`${set.itens.length} private items, like ${plano.banco_publico.versao}: ${folder}`);
    if (!ensaio) progress("Back the vault up, and publish this commitment before any run:");
    print(set.compromisso);
    const next = commandLine("held-out executar", { cofre, rodada: "NAME", modelos: "MODELS" });
    progress(`Next: ${next} --estimar`);
  },
});

const executar = defineCommand({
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
    parafrases: numberFlag("Wordings of each item (default: as the round began, else all)"),
    concorrencia: numberFlag("Most calls at once per provider"),
    "max-tokens": numberFlag("Token limit, unless the model's own is larger"),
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
  async run({ cofre, rodada, resultados, "tempo-limite": tempoLimite, ...flags }) {
    const vault = openVault(cofre);
    beginWith(vault.set);
    const options = {
      vault,
      round: openRound(rodada, resultados),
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
    for (const warning of warningsBeforeRun(options)) progress(`warning: ${warning}`);
    if (flags.estimar) {
      printEstimates(await estimateHeldOut(options), "seco");
      progress("Next: held-out executar as above, with --orcamento USD in place of --estimar");
      return 0;
    }

    using cleanup = new DisposableStack();
    const signal = interruption(cleanup);
    const standings = await runHeldOut({ ...options, signal });
    const rows = standings.map((one) => [one.model, one.failure ?? "complete", `${one.percent}%`]);
    print(formatTable([["Model", "State", "Answered"], ...rows], 2));
    if (standings.every(({ failure }) => !failure)) {
      const next = commandLine("held-out pontuar", { cofre, rodada, resultados });
      progress(`Public answers are in ${options.round.folder}. Next: ${next}`);
      return 0;
    }
    progress(
      "Every answer so far is saved. Run the same command again to resume. A provider's messages " +
        "may quote a private item and are withheld: a plain executar, in another round, shows them",
    );
    return signal.aborted ? 130 : 1;
  },
});

/** A rehearsal says that it is one. A real set must not be pushed. */
function beginWith({ ensaio }: Vault["set"]): void {
  if (ensaio) return print(REHEARSAL_NOTICE);
  const notice = guardPushes(Deno.cwd());
  if (notice) progress(notice);
}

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

const pontuar = defineCommand({
  name: "held-out pontuar",
  summary: "Scores both sides with no network, and writes the round's held-out.json",
  example: "--cofre ~/cofre-bncc --rodada 2027-01",
  flags: {
    cofre: vaultFlag,
    rodada: roundFlag,
    sem: {
      value: "A,B",
      help: "Leave out models that cannot finish, or whose snapshot is already published",
      schema: nameList.optional(),
    },
    resultados: resultsFlag,
  },
  run({ cofre, rodada, sem, resultados }) {
    const round = openRound(rodada, resultados);
    return offline(round, async (key) => {
      const vault = openVault(cofre);
      const [path, ledger] = [roundFile(round, "heldOut"), readLedger(vault)];
      const hadFile = exists(path);
      const report = await publishHeldOut({ vault, round, key, without: sem });
      print(describeReport(report));
      if (hadFile || historyOf(ledger, round).publication) {
        progress(`Already published: ${hadFile ? "left as it is" : "restored from the ledger"}`);
        progress(describeCheck(report, vault, round));
      } else progress(`Scored with no network permission. Wrote ${path}`);
      const warning = retirementWarning(ledger);
      if (warning) progress(`warning: ${warning}`);
      progress(`Next: ${commandLine("publicar", { rodada, resultados })}, which is final`);
    });
  },
});

const verificar = defineCommand({
  name: "held-out verificar",
  summary: "Checks a round's held-out.json against its vault and raw answers; writes nothing",
  example: "--cofre resultados/local-2026-12/ensaio --rodada local-2026-12",
  flags: { cofre: vaultFlag, rodada: roundFlag, resultados: resultsFlag },
  run({ cofre, rodada, resultados }) {
    const round = openRound(rodada, resultados);
    return offline(round, async (key) => {
      const vault = openVault(cofre);
      const report = await verifyHeldOut({ vault, round, key });
      print(describeReport(report));
      progress(describeCheck(report, vault, round));
    });
  },
});

/** A report in words, with nothing that `held-out.json` does not hold. */
function describeReport(report: HeldOutReport): string {
  const { modelos, avaliador_versao: version, avaliador_revisao: revision } = report;
  const controls = modelos.filter(({ id }) => isBaselineId(id));
  const names = new Map(controls.map(({ id }) => [id, `${id} (baseline)`]));
  const table = heldOutTable(modelos, names, TERMINAL, ({ conclusao }) => CONCLUSIONS[conclusao]);
  return [
    report.ensaio && REHEARSAL_NOTICE,
    `Round ${report.rodada}: public minus private score, in points, on ${report.itens} private items`,
    `\n${formatTables(table)}\n`,
    `Mean gap of the roster: ${report.gap_medio}`,
    report.testes === "simples" &&
    "With fewer than three models, this is the plain test alone: a private set that is " +
      "harder for everyone would look like memorization.",
    modelos.some(({ conclusao }) => conclusao === "memorizacao") &&
    "Evidence of memorization does not establish intent.",
    version && `Evaluator: ${version}, revision ${revision}`,
    `Commitment: ${report.compromisso}`,
  ].filter(Boolean).join("\n");
}

/** What was checked of a round's published result, and what was not. */
function describeCheck(report: HeldOutReport, vault: Vault, round: RoundFolder): string {
  const [path, caveat] = [roundFile(round, "heldOut"), whyNotRecomputed(report, vault)];
  if (!caveat) return `${path} is what the raw answers give`;
  return `${path} is the result that the ledger records. The commitment holds, and the answers ` +
    `are complete.\n${caveat}.`;
}

/** Runs a command line, such as `["iniciar", "--cofre", "x"]`, and returns its exit code. */
export function main(args: readonly string[]): Promise<number> {
  const commands: Record<string, Command> = { iniciar, executar, pontuar, verificar };
  return runProgram({
    name: "bncc-benchmark held-out",
    commands: { Commands: Object.keys(commands) },
    load: (name) => commands[name]!,
    example: "held-out iniciar --cofre ~/cofre-bncc",
  }, args);
}

/** The runtime would print an unexpected error whole, and its message could hold anything. */
function crash(error: unknown): never {
  const kind = error instanceof Error ? error.constructor.name : "failure";
  progress(
    isRehearsal() ? Deno.inspect(error) : `error: unexpected ${kind}. Its details may quote a ` +
      "private item and are withheld. A rehearsal (held-out iniciar --ensaio) would show them",
  );
  Deno.exit(1);
}

function isRehearsal(): boolean {
  try {
    const options = { cofre: { type: "string" } } as const;
    const { cofre } = parseArgs({ args: Deno.args, options, strict: false }).values;
    return openVault(String(cofre)).set.ensaio;
  } catch {
    return false;
  }
}

if (import.meta.main) {
  addEventListener("error", ({ error }) => crash(error));
  addEventListener("unhandledrejection", ({ reason }) => crash(reason));
  Deno.exit(await main(Deno.args).catch(crash));
}
