// What the page keeps of a round's answers. The types are shared with its script.
import { gzipSync } from "node:zlib";
import type { LeaderboardRow } from "../../aggregate/leaderboard_row.ts";
import type { AnswerKey } from "../../curriculum/answer_key.ts";
import type { Item } from "../../records/bank.ts";
import type { RawAnswer } from "../../records/raw_answer.ts";
import type { Citation, Verdict } from "../../records/verdict.ts";
import { answerName } from "../../records/vocabulary.ts";
import { createEvidenceLocator } from "../../score/score_answers.ts";
import { findMentions, fold } from "../../score/v2/evaluator.ts";
import type { ScoredAnswers } from "../rows.ts";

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
  extends ShownEvidence, Pick<Verdict, "modelo" | "modo" | "parafrase" | "veredito" | "postura"> {
  /** A position in `items`. */
  item: number;
  text: string;
  /** Only when it is not the bank's. */
  prompt?: string;
  citations?: ShownCitation[];
  toolCalls?: string[];
}

export interface ExplorerData {
  models: { id: string; name: string; isBaseline: boolean }[];
  items: Item[];
  /** Every code that an answer view shows, if it exists. */
  statements: Record<string, string>;
  /** By question, so that like answers lie together: easier to compare, and to compress. */
  answers: ShownAnswer[];
}

/** The answers behind a leaderboard's rows. A run that a seal leaves out has no row. */
export function explorerData(scored: ScoredAnswers, rows: readonly LeaderboardRow[]): ExplorerData {
  const { key, bank, answers } = scored;
  const places = new Map(rows.map(({ id, modo }, place) => [`${id}/${modo}`, place]));
  const placeOf = ({ modelo, modo }: Verdict): number => places.get(`${modelo}/${modo}`) ?? -1;
  const verdicts = scored.verdicts.filter((verdict) => placeOf(verdict) >= 0)
    .sort((a, b) => a.parafrase - b.parafrase || placeOf(a) - placeOf(b));
  const byName = new Map(answers.map((answer) => [answerName(answer), answer]));
  const byItem = Map.groupBy(verdicts, ({ item_id }) => item_id);
  const items = bank.itens.filter(({ id }) => byItem.has(id));
  const locate = createEvidenceLocator(key);
  const shown = items.flatMap((item, position) =>
    (byItem.get(item.id) ?? []).flatMap((verdict) => {
      const answer = byName.get(answerName(verdict));
      if (!answer) return [];
      const located = locate(verdict, answer.resposta, item);
      return { item: position, ...showAnswer(answer, located, item, key) };
    })
  );
  const codes = new Set([
    ...items.map((item) => item.tarefa === "C" ? undefined : item.codigo),
    ...shown.flatMap(({ otherCode, citations = [] }) => [
      otherCode,
      ...citations.flatMap((citation) => [citation.codigo, citation.otherCode]),
    ]),
  ]);
  const learnings = key.learnings.filter(({ code }) => codes.has(code));
  return {
    models: rows.map((row) => ({ id: row.id, name: row.nome, isBaseline: row.linha_de_base })),
    items,
    statements: Object.fromEntries(learnings.map(({ code, statement }) => [code, statement])),
    answers: shown,
  };
}

/** Gzipped JSON in base64: small, and nothing in it can be taken for markup. */
export function packExplorerData(data: ExplorerData): string {
  return gzipSync(JSON.stringify(data)).toString("base64");
}

function showAnswer(
  answer: RawAnswer,
  verdict: Verdict,
  item: Item,
  key: AnswerKey,
): Omit<ShownAnswer, "item"> {
  const { modelo, modo, parafrase, veredito, postura, evidencia } = verdict;
  const isReworded = modo !== "contexto" && answer.prompt !== item.parafrases[parafrase];
  return {
    modelo,
    modo,
    parafrase,
    text: answer.resposta,
    prompt: isReworded ? answer.prompt : undefined,
    veredito,
    postura,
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
