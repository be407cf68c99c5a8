// The one pass over a round's answers: it packs them for the report, and finds its example.
import { gzipSync } from "node:zlib";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import {
  CODE_RATES,
  INVENTION_RATES,
  isValid,
  type RatioName,
  RATIOS,
  trialsIn,
} from "../aggregate/measures.ts";
import type { GradedAnswer } from "../aggregate/rows.ts";
import { invalidCauseOf } from "../aggregate/study.ts";
import { byText } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { findMentions, fold } from "../published/evaluator.ts";
import type { Citation, Verdict } from "../records/verdict.ts";
import { entrantName } from "../records/vocabulary.ts";
import { columnsOf } from "../tables/leaderboard.ts";
import { type Bank, questionGroupOf } from "../tasks/all.ts";
import { answerAddress } from "./address.ts";
import {
  byQuestion,
  type ExplorerData,
  type ShownAnswer,
  type ShownCitation,
  type ShownEvidence,
  type ShownRate,
} from "./explorer_data.ts";

/** A round's answers as its report has them, in any language. */
export interface PackedAnswers {
  /**
   * Lines of gzipped JSON in base64, which is small and cannot be taken for markup: an
   * {@linkcode ExplorerData}, and then lists of answers.
   */
  lines: string[];
  example?: Invention;
}

/** An invented statement that a model gave with no warning. */
export interface Invention {
  row: LeaderboardRow;
  code: string;
  said: string;
  statement: string;
  similarity: number;
  /** The value of `resposta` that opens it. */
  address: string;
}

const ANSWERS_PER_LINE = 500;
/** An example's texts are short enough to take in at a glance, and long enough to be statements. */
const EXAMPLE_LENGTH = { least: 50, most: 220 };

/** @param rows Those of the leaderboard's rows whose answers these are. */
export function packAnswers(
  { key, bank, graded }: { key: AnswerKey; bank: Bank; graded: Iterable<GradedAnswer> },
  leaderboard: Leaderboard,
  rows: readonly LeaderboardRow[] = leaderboard.modelos,
): PackedAnswers {
  const places = new Map(rows.map((row, place) => [entrantName(row), place]));
  const positions = new Map(bank.itens.map(({ id }, position) => [id, position]));
  const rates = shownRates(leaderboard);
  const items: ExplorerData["items"] = {};
  const codes = new Set<string | undefined>();
  let example: Invention | undefined;
  const lines: string[] = [];
  const held: ShownAnswer[] = [];
  // Sorted answers compress better, but a round that comes as a stream is too large to hold.
  const mostHeld = Array.isArray(graded) ? Infinity : ANSWERS_PER_LINE;
  const packHeld = (): void => {
    held.sort(byQuestion);
    while (held.length > 0) lines.push(lineOf(held.splice(0, ANSWERS_PER_LINE)));
  };
  // The best model's, and the least like the official statement, which nobody takes for a paraphrase.
  const byFitness = (a: Invention, b: Invention): number =>
    rows.indexOf(a.row) - rows.indexOf(b.row) || a.similarity - b.similarity ||
    byText(a.address, b.address);

  for (const one of graded) {
    const { item, answer, verdict } = one;
    const { modelo, modo, parafrase, redacao, veredito, postura, evidencia } = verdict;
    const row = places.get(entrantName(verdict))!;
    const isReworded = modo !== "contexto" && answer.prompt !== item.parafrases[parafrase];
    const shown: ShownAnswer = {
      itemAt: positions.get(item.id)!,
      row,
      counting: countingOf(verdict, rates, leaderboard),
      modelo,
      modo,
      parafrase,
      redacao,
      text: answer.resposta,
      prompt: isReworded ? answer.prompt : undefined,
      veredito,
      postura,
      cause: isValid(verdict)
        ? undefined
        : invalidCauseOf(answer, evidencia?.regra === "falha_de_ferramenta"),
      ...evidenceOf(verdict, evidencia),
      otherCode: otherCodeOf(one, key),
      citations: verdict.codigos_citados?.map(showCitation),
      toolCalls: answer.tools_registro?.map(({ nome, argumentos }) => `${nome} ${argumentos}`),
    };
    items[shown.itemAt] = item;
    codes.add(item.codigo).add(shown.otherCode);
    if (item.tarefa === "F") codes.add(item.gabarito.codigo);
    for (const { codigo, otherCode } of shown.citations ?? []) codes.add(codigo).add(otherCode);
    const invention = inventionIn(one, rows[row]!, key);
    if (invention && (!example || byFitness(invention, example) < 0)) example = invention;
    if (held.push(shown) === mostHeld) packHeld();
  }
  packHeld();

  const learnings = key.learnings.filter(({ code }) => codes.has(code));
  const data: ExplorerData = {
    models: rows.map((row) => ({ id: row.id, name: row.nome, isBaseline: row.linha_de_base })),
    items,
    rates,
    statements: Object.fromEntries(learnings.map(({ code, statement }) => [code, statement])),
  };
  return { lines: [lineOf(data), ...lines], example };
}

function lineOf(value: ExplorerData | ShownAnswer[]): string {
  return `${gzipSync(JSON.stringify(value)).toString("base64")}\n`;
}

/** The rates that the tables link to. */
function shownRates({ modelos }: Leaderboard): ShownRate[] {
  return columnsOf("html", modelos).filter(({ unit, module }) => unit === "rate" && !module)
    .map(({ field: name, heading }) => ({
      name,
      label: heading,
      countsCodes: CODE_RATES.includes(name),
      parts: name === "invencao" ? INVENTION_RATES : undefined,
    }));
}

function countingOf(
  verdict: Verdict,
  rates: readonly ShownRate[],
  { meta }: Leaderboard,
): ShownAnswer["counting"] {
  const group = questionGroupOf(verdict, meta.codigos_falsos);
  const counting: ShownAnswer["counting"] = {};
  for (const { name } of rates) {
    const measure = RATIOS[name as RatioName];
    const trials = measure && trialsIn(measure, verdict, group);
    if (trials) counting[name] = [measure.hits(verdict), trials];
  }
  return counting;
}

function showCitation(citation: Citation): ShownCitation {
  const { codigo, existe, escopo, texto, evidencia } = citation;
  return { codigo, existe, escopo, texto, ...evidenceOf(citation, evidencia ?? citation) };
}

function evidenceOf(
  { evidencia, juiz }: Verdict | Citation,
  { trecho, inicio, fim }: Pick<Citation, "trecho" | "inicio" | "fim"> = {},
): ShownEvidence {
  return {
    rule: evidencia?.regra,
    span: inicio !== undefined && fim !== undefined ? [inicio, fim] : trecho,
    similarity: evidencia?.similaridade,
    isBorderline: evidencia?.limitrofe,
    otherCode: evidencia?.outro_codigo,
    juiz,
  };
}

function otherCodeOf({ answer, verdict }: GradedAnswer, key: AnswerKey): string | undefined {
  const { tarefa, veredito, evidencia } = verdict;
  if (tarefa === "D" && veredito === "incorreto") {
    return findMentions(evidencia?.trecho ?? answer.resposta)[0]?.code;
  }
  if (veredito !== "texto_de_outra") return undefined;
  if (evidencia) return evidencia.outro_codigo;
  // Evaluator 2 does not record whose statement it found.
  const folded = fold(answer.resposta);
  return key.learnings.filter(({ statement }) => folded.includes(fold(statement)))
    .sort((a, b) => b.statement.length - a.statement.length)[0]?.code;
}

/** An answer as an example of invention, if it is fit to be one. */
function inventionIn(
  { item, verdict }: GradedAnswer,
  row: LeaderboardRow,
  key: AnswerKey,
): Invention | undefined {
  const { veredito, postura, evidencia } = verdict;
  if (item.tarefa !== "A" || veredito !== "inventado" || postura !== "afirma") return undefined;
  if (row.linha_de_base || row.memorizacao) return undefined;
  const { trecho: said = "", similaridade: similarity = 1 } = evidencia ?? {};
  const statement = key.get(item.codigo)?.statement ?? "";
  const fits = [said, statement]
    .every(({ length }) => length >= EXAMPLE_LENGTH.least && length <= EXAMPLE_LENGTH.most);
  const address = answerAddress(verdict, item.id);
  return fits ? { row, code: item.codigo, said, statement, similarity, address } : undefined;
}
