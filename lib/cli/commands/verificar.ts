import { InputError } from "../../base/errors.ts";
import { exists } from "../../base/files.ts";
import { officialNameOf } from "../../pipeline/round_results.ts";
import { type Verification, verifyRound } from "../../pipeline/verify_round.ts";
import { listRounds, openRound, type Round, roundFile } from "../../rounds/round.ts";
import { defineCommand } from "../command.ts";
import { bankFlag, resultsFlag, roundFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

const LABELS: Record<Verification["status"], string> = {
  passed: "passed",
  failed: "FAILED",
  unchecked: "NOT CHECKED",
};

export default defineCommand({
  name: "verificar",
  summary: "Checks every round from its raw answers",
  example: "--rodada oficial-seca-2026-08",
  flags: {
    rodada: { ...roundFlag, help: "Only this round", schema: roundFlag.schema.optional() },
    resultados: resultsFlag,
    itens: bankFlag,
  },
  async run(flags) {
    const named = flags.rodada ? openRound(flags.rodada, flags.resultados) : undefined;
    if (named && !exists(named.folder) && !officialNameOf(named)) {
      throw new InputError(`${named.folder}: no such round`);
    }
    const rounds = named ? [named] : listRounds(flags.resultados);
    if (rounds.length === 0) throw new InputError(`${flags.resultados} holds no round to check`);
    let allPassed = true;
    for (const round of rounds) {
      if (!named && isQuotedOnly(round)) {
        print(`${round.name}: not checked (published counts, quoted with credit; see estudo)`);
        continue;
      }
      const { status, detail } = await verifyRound(round, {
        bank: flags.itens,
        onProgress: progress,
      });
      print(`${round.name}: ${LABELS[status]} (${detail})`);
      allPassed &&= status === "passed";
    }
    return allPassed ? 0 : 1;
  },
});

/** A folder of someone else's figures claims nothing of its own, so it cannot fail the command. */
function isQuotedOnly(round: Round): boolean {
  return exists(roundFile(round, "origin")) && !officialNameOf(round) &&
    !exists(roundFile(round, "verdicts"));
}
