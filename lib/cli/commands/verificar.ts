import { InputError } from "../../base/errors.ts";
import { listedRounds } from "../../published/round_list.ts";
import { LATEST_OFFICIAL_ROUND } from "../../published/rounds.ts";
import { assertRoundExists, listRounds, openRound, originOf } from "../../rounds/folder.ts";
import { verifyRound } from "../../rounds/verify.ts";
import { defineCommand } from "../command.ts";
import { print, progress, warnOfIdleFlag } from "../output.ts";
import { bankFlag, resultsFlag, roundFlag } from "../round_flags.ts";

const LABELS = { passed: "passed", failed: "FAILED", unchecked: "NOT CHECKED" };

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
    // A listed round whose folder is gone is a fault to report.
    const listed = listedRounds(flags.resultados);
    if (named && !listed.includes(named.name)) assertRoundExists(named);
    const names = new Set([...listRounds(flags.resultados).map(({ name }) => name), ...listed]);
    const rounds = named ? [named] : [...names].sort().map((n) => openRound(n, flags.resultados));
    if (rounds.length === 0) {
      throw new InputError(
        `${flags.resultados} holds no round to check. ` +
          `For one of bncc.dev's, pass --rodada ${LATEST_OFFICIAL_ROUND}`,
      );
    }
    let allPassed = true;
    for (const round of rounds) {
      // A flag that cannot apply is no fault of the round's.
      const takesBank = originOf(round) === "local";
      if (flags.itens && !takesBank) {
        warnOfIdleFlag("itens", `on ${round.name}, which is bncc.dev's`);
      }
      const { status, detail } = await verifyRound(round, {
        bank: takesBank ? flags.itens : undefined,
        onProgress: progress,
      });
      // Someone else's figures claim nothing of this project's, so a check of all can do without.
      const isExcused = !named && status === "unchecked" && originOf(round) === "quoted";
      print(`${round.name}: ${isExcused ? "not checked" : LABELS[status]} (${detail})`);
      allPassed &&= isExcused || status === "passed";
    }
    return allPassed ? 0 : 1;
  },
});
