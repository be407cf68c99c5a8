// What several commands need: the vault's flag, a report in words, and working with no network.
import { z } from "zod";
import { projectPath } from "../../lib/base/files.ts";
import type { Flag } from "../../lib/cli/command.ts";
import { LOCALE } from "../../lib/cli/leaderboard_table.ts";
import { formatTables } from "../../lib/cli/output.ts";
import {
  HELD_OUT_MARGIN,
  type HeldOutModel,
  type HeldOutReport,
} from "../../lib/records/held_out.ts";
import { isBaselineId } from "../../lib/records/vocabulary.ts";
import type { RoundFolder } from "../../lib/rounds/folder.ts";
import { loadRoundBank, roundBankReference } from "../../lib/rounds/round_bank.ts";
import { loadAnswerKey } from "../../lib/sources/load_key.ts";
import { heldOutTable } from "../../lib/tables/held_out.ts";
import { whyNotRecomputed } from "../publish.ts";
import type { Vault } from "../vault.ts";

export const REHEARSAL_NOTICE =
  "REHEARSAL (ensaio): the secret is public, so this shows the method and is no real held-out test.";

export const vaultFlag: Flag<string> = {
  value: "DIR",
  help: "The vault",
  schema: z.string().min(1, "cannot be empty"),
};

/** A report in words, with nothing that `held-out.json` does not hold. */
export function describeReport(report: HeldOutReport): string {
  const controls = report.modelos.filter(({ id }) => isBaselineId(id));
  const names = new Map(controls.map(({ id }) => [id, `${id} (baseline)`]));
  return [
    ...report.ensaio ? [REHEARSAL_NOTICE] : [],
    `Round ${report.rodada}: public minus private score, in points, on ${report.itens} private items`,
    "",
    formatTables(heldOutTable(report.modelos, names, LOCALE, conclusionOf)),
    "",
    `Mean gap of the roster: ${report.gap_medio}`,
    ...report.testes === "simples"
      ? [
        "With fewer than three models, this is the plain test alone: a private set that is " +
        "harder for everyone would look like memorization.",
      ]
      : [],
    ...report.modelos.some(({ conclusao }) => conclusao === "memorizacao")
      ? ["Evidence of memorization does not establish intent."]
      : [],
    ...report.avaliador_versao
      ? [`Evaluator: ${report.avaliador_versao}, revision ${report.avaliador_revisao}`]
      : [],
    `Commitment: ${report.compromisso}`,
  ].join("\n");
}

/** What was checked of the published result at `path`, and what was not. */
export function describeCheck(report: HeldOutReport, vault: Vault, path: string): string {
  const caveat = whyNotRecomputed(report, vault);
  if (!caveat) return `${path} is what the raw answers give`;
  return `${path} is the result that the ledger records. The commitment holds, and the answers ` +
    `are complete.\n${caveat}.`;
}

function conclusionOf({ conclusao }: HeldOutModel): string {
  if (conclusao === "memorizacao") return "Evidence of memorization";
  return conclusao === "inconclusivo" ? "Inconclusive" : `No gap above ${HELD_OUT_MARGIN} points`;
}

const WAYS_OUT = ["net", "run", "ffi"] as const;

/**
 * Does a command's work where nothing private can leave the machine, and returns its exit code.
 *
 * The public data that the work needs is brought into the cache first, with the vault still shut.
 * A process that may start others then repeats its command in one that is denied the network and
 * subprocesses. Any other process, that one included, gives up what it has and does the work.
 */
export async function offline(round: RoundFolder, work: () => Promise<void>): Promise<number> {
  const key = await loadAnswerKey();
  if (roundBankReference(round) !== undefined) await loadRoundBank(round, key);

  if (Deno.permissions.querySync({ name: "run" }).state !== "granted") {
    for (const name of WAYS_OUT) Deno.permissions.revokeSync({ name });
    await work();
    return 0;
  }
  const args = [
    ...["run", "--quiet", "--no-prompt", "--cached-only", "--config", projectPath("deno.json")],
    ...["--allow-read", "--allow-write", "--allow-env"],
    ...WAYS_OUT.map((name) => `--deny-${name}`),
    Deno.mainModule,
    ...Deno.args,
  ];
  const { code } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  return code;
}
