import { z } from "zod";
import type { Flag } from "../../lib/cli/command.ts";
import { formatTable } from "../../lib/cli/output.ts";
import {
  HELD_OUT_MARGIN,
  type HeldOutModel,
  type HeldOutReport,
} from "../../lib/records/held_out.ts";
import { isBaselineId } from "../../lib/records/vocabulary.ts";
import type { Vault } from "../vault.ts";
import { whyNotRecomputed } from "../verify.ts";

export const REHEARSAL_NOTICE =
  "REHEARSAL (ensaio): the secret is public, so this shows the method and is no real held-out test.";

export const vaultFlag: Flag<string> = {
  value: "DIR",
  help: "The vault",
  schema: z.string().min(1, "cannot be empty"),
};

/** A report in words, with nothing that `held-out.json` does not hold. */
export function describeReport(report: HeldOutReport): string {
  const rows = report.modelos.map((model) => [
    isBaselineId(model.id) ? `${model.id} (baseline)` : model.id,
    conclusionOf(model),
    String(model.gap),
    model.ic95.join(" to "),
  ]);
  return [
    ...report.ensaio ? [REHEARSAL_NOTICE] : [],
    `Round ${report.rodada}: public minus private score, in points, on ${report.itens} private items`,
    "",
    formatTable([["Model", "Conclusion", "Gap", "95% interval"], ...rows], 2),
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
