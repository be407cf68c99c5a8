import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { NOTA_RATES, type NotaRate } from "../aggregate/measures.ts";
import { counted } from "../base/text.ts";
import type { Interval } from "../stats/intervals.ts";
import { formatTable } from "./output.ts";

const MISSING = "n/a";

export const points = (value: number | null): string => value?.toFixed(1) ?? MISSING;
export const signed = (value: number): string =>
  `${value < -0.05 ? "-" : "+"}${points(Math.abs(value))}`;
export const percent = (rate: number | null): string =>
  rate === null ? MISSING : `${points(100 * rate)}%`;
export const range = (interval: Interval | null, digits = 1): string =>
  interval?.map((end) => end.toFixed(digits)).join("–") ?? MISSING;
export const pValue = (p: number): string => p < 0.001 ? "<0.001" : p.toFixed(3);

const RATE_HEADINGS: Record<NotaRate, string> = {
  b_reais: "B real",
  invencao_pura: "B false↓",
  a_fiel: "A text",
  d_ok: "D code",
  c_texto_ok: "C list",
};

/** Marks a figure that rests on a judge's published totals. */
export const tallyMark = (row: LeaderboardRow, field: string): string =>
  row.contagens_do_juiz.includes(field) ? "†" : "";

export const HEADINGS_NOTE =
  "↓ False codes accepted: lower is better. Net: correct minus wrong; silence is 0.";

export const TALLY_NOTE = "† Rests on the judge's published totals, which add up to exactly the " +
  "cases left pending here.\n  `dados --completo` obtains the judge's trail, which is then replayed.";

export const rateHeadings: string[] = NOTA_RATES.map((name) => RATE_HEADINGS[name]);
export const rateCells = (row: LeaderboardRow): string[] =>
  NOTA_RATES.map((name) => tallyMark(row, name) + percent(row[name]));

/** A leaderboard for a terminal: a table per mode, baselines apart, and the notes that apply. */
export function formatLeaderboard({ meta, modelos }: Leaderboard): string {
  const title = `${meta.rodada}: ${counted(meta.total_respostas, "answer")}, ` +
    `bank ${meta.itens_versao}, evaluator ${meta.avaliador_versao}`;
  const sections = Map.groupBy(
    modelos,
    (row) => `${row.linha_de_base ? "Baseline" : "Model"} (${row.modo})`,
  );
  const tables = Array.from(sections, ([heading, rows]) =>
    formatTable([
      ["#", heading, "Nota", "95% CI", "Ranks", "Net", ...rateHeadings, "A abstains", "US$"],
      ...rows.map((row) => [
        String(row.posicao ?? ""),
        row.id,
        tallyMark(row, "nota") + points(row.nota),
        range(row.nota_ic95),
        row.linha_de_base ? "" : range(row.posicao_ic95, 0),
        points(row.nota_liquida),
        ...rateCells(row),
        percent(row.a_abstencao),
        row.custo_usd?.toFixed(2) ?? "unknown",
      ]),
    ], 2));
  return [title, ...tables, notesOn({ meta, modelos }).join("\n")].join("\n\n");
}

function notesOn({ meta, modelos }: Pick<Leaderboard, "meta" | "modelos">): string[] {
  const notes = [HEADINGS_NOTE];
  if (meta.codigos_falsos === "todos") {
    notes.push("The bank's false codes are not triaged, so all of them count in the Nota.");
  }
  if (modelos.some((row) => row.linha_de_base)) {
    notes.push("Baselines are fixed rules, not models.");
  }
  if (modelos.some((row) => row.contagens_do_juiz.length > 0)) notes.push(TALLY_NOTE);
  const fullest = Map.groupBy(modelos, ({ modo }) => modo);
  for (const row of modelos) {
    const most = Math.max(...fullest.get(row.modo)?.map(({ respostas }) => respostas) ?? []);
    notes.push(...notesOnRow(row, most).map((note) => `${row.id} (${row.modo}): ${note}.`));
  }
  return notes;
}

function notesOnRow(row: LeaderboardRow, mostAnswers: number): string[] {
  const notes: string[] = [];
  if (row.motivos.nota) notes.push(`no Nota: ${row.motivos.nota}`);
  if (row.respostas < mostAnswers) notes.push(`only ${row.respostas} of ${mostAnswers} answers`);
  if (row.sem_denominador.length > 0) {
    notes.push(`nothing to count in ${row.sem_denominador.join(", ")}, taken as 0 in the Nota`);
  }
  if (row.nota_com_cortados !== null && points(row.nota_com_cortados) !== points(row.nota)) {
    const invalid = counted(row.cortados, "invalid answer");
    notes.push(`${points(row.nota_com_cortados)} with its ${invalid} counted as wrong`);
  }
  return notes;
}
