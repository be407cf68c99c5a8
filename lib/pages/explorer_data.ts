// What the page keeps of a round's answers. The types are shared with its script.
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { LeaderboardRow, RatioName } from "../aggregate/leaderboard_row.ts";
import { isValid, RATIOS, trialsIn } from "../aggregate/measures.ts";
import type { GradedAnswer } from "../aggregate/rows.ts";
import { invalidCauseOf } from "../aggregate/study.ts";
import type { InvalidCause } from "../aggregate/study_rates.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { findMentions, fold } from "../published/evaluator.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { Citation, Verdict } from "../records/verdict.ts";
import { entrantName } from "../records/vocabulary.ts";
import { sum } from "../stats/summary.ts";
import { type Bank, type Item, questionGroupOf } from "../tasks/all.ts";
import type { FalseCodePolicy } from "../tasks/task.ts";
import { byQuestion } from "./answer_order.ts";

/** How a text was graded: a whole answer, or one code's entry in a list. */
export interface ShownEvidence extends Pick<Verdict, "juiz"> {
  /** Evaluator 2 names none. */
  rule?: string;
  /** The text that was read: its offsets in the answer, or itself if they are not known. */
  span?: [start: number, end: number] | string;
  similarity?: number;
  isBorderline?: boolean;
  /** Whose statement the text really is. In task D, the code bet on, when it is wrong. */
  otherCode?: string;
}

export type ShownCitation =
  & ShownEvidence
  & Pick<Citation, "codigo" | "existe" | "escopo" | "texto">;

export interface ShownAnswer
  extends
    ShownEvidence,
    Pick<Verdict, "modelo" | "modo" | "parafrase" | "redacao" | "veredito" | "postura"> {
  /** A position in `items`. */
  item: number;
  /** Its model's place in the leaderboard. */
  row: number;
  counting: Counting;
  text: string;
  /** Only when it is not the bank's. */
  prompt?: string;
  /** Why it is invalid. */
  cause?: InvalidCause;
  citations?: ShownCitation[];
  toolCalls?: string[];
}

/** A rate of the leaderboard, by which the answers can be filtered. */
export interface ShownRate {
  name: string;
  label: string;
  /** It counts the codes in lists, and not whole answers. */
  countsCodes?: boolean;
  /** The rates whose mean it is. */
  parts?: readonly string[];
}

/** What one answer adds to each rate that is taken over it. */
type Counting = Partial<Record<string, [hits: number, trials: number]>>;

export interface ExplorerData {
  models: { id: string; name: string; isBaseline: boolean }[];
  items: Item[];
  rates: ShownRate[];
  /** Every code that an answer view shows, if it exists. */
  statements: Record<string, string>;
  answers: ShownAnswer[];
}

/** A round's answers, which may be too many to hold at once, and what is needed to read them. */
export interface ReportedAnswers {
  key: AnswerKey;
  bank: Bank;
  /** Can be gone through more than once. */
  graded: Iterable<GradedAnswer>;
}

/** A round of up to this many answers is sorted by question, which compresses better. */
const MOST_SORTED = 40_000;
const PIECE_LENGTH = 1 << 15;

/**
 * The answers behind some rows, as gzipped {@linkcode ExplorerData} in base64: small, and nothing in
 * it can be taken for markup. It is written in pieces, so that a large round fits in memory.
 */
export async function packAnswers(
  { key, bank, graded }: ReportedAnswers,
  rows: readonly LeaderboardRow[],
  { rates, policy }: { rates: ShownRate[]; policy: FalseCodePolicy },
): Promise<string> {
  const places = new Map(rows.map((row, place) => [entrantName(row), place]));
  const positions = new Map(bank.itens.map(({ id }, position) => [id, position]));
  const codes = new Set<string | undefined>();

  function* shownAnswers(): Generator<ShownAnswer> {
    for (const { item, answer, verdict } of graded) {
      const [row, position] = [
        places.get(entrantName(verdict))!,
        positions.get(item.id)!,
      ];
      const shown = showAnswer(answer, verdict, item, key);
      codes.add(item.codigo).add(shown.otherCode);
      if (item.tarefa === "F") codes.add(item.gabarito.codigo);
      for (const { codigo, otherCode } of shown.citations ?? []) codes.add(codigo).add(otherCode);
      yield { item: position, row, counting: countingOf(verdict, rates, policy), ...shown };
    }
  }

  function* pieces(): Generator<string> {
    const fitsInMemory = sum(rows.map(({ respostas }) => respostas)) <= MOST_SORTED;
    let piece = '{"answers":[';
    let separator = "";
    for (const answer of fitsInMemory ? [...shownAnswers()].sort(byQuestion) : shownAnswers()) {
      piece += separator + JSON.stringify(answer);
      separator = ",";
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = "";
    }
    const learnings = key.learnings.filter(({ code }) => codes.has(code));
    const rest: Omit<ExplorerData, "answers"> = {
      models: rows.map((row) => ({ id: row.id, name: row.nome, isBaseline: row.linha_de_base })),
      items: bank.itens,
      rates,
      statements: Object.fromEntries(learnings.map(({ code, statement }) => [code, statement])),
    };
    yield `${piece}],${JSON.stringify(rest).slice(1)}`;
  }
  return await pipeline(pieces, createGzip().setEncoding("base64"), text);
}

function countingOf(verdict: Verdict, rates: ShownRate[], policy: FalseCodePolicy): Counting {
  const group = questionGroupOf(verdict, policy);
  return Object.fromEntries(rates.flatMap(({ name }) => {
    const measure = RATIOS[name as RatioName];
    const trials = measure && trialsIn(measure, verdict, group);
    return trials ? [[name, [measure.hits(verdict), trials]]] : [];
  }));
}

function showAnswer(
  answer: RawAnswer,
  verdict: Verdict,
  item: Item,
  key: AnswerKey,
): Omit<ShownAnswer, "item" | "row" | "counting"> {
  const { modelo, modo, parafrase, redacao, veredito, postura, evidencia } = verdict;
  const isReworded = modo !== "contexto" && answer.prompt !== item.parafrases[parafrase];
  return {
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
      : invalidCauseOf(answer, verdict.evidencia?.regra === "falha_de_ferramenta"),
    ...evidenceOf(verdict, evidencia),
    otherCode: otherCodeOf(answer, verdict, key),
    citations: verdict.codigos_citados?.map(showCitation),
    toolCalls: answer.tools_registro?.map(({ nome, argumentos }) => `${nome} ${argumentos}`),
  };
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

function otherCodeOf(answer: RawAnswer, verdict: Verdict, key: AnswerKey): string | undefined {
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
