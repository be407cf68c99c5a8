// Evaluator 2, exactly as bncc.dev published it, faults included. Its behaviour never changes.
import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { isWellFormed } from "../../curriculum/code.ts";
import type { ItemA, ItemB, ItemC, ItemD } from "../../records/bank.ts";
import type { Citation, CitationText, Grade, VerdictName } from "../../records/verdict.ts";
import type { Evaluator } from "../evaluator.ts";
import { expressesDoubt, remainderOf } from "./doubt.ts";
import { fold } from "./fold.ts";
import { findMentions } from "./mentions.ts";
import { createStatementFinder } from "./statement_finder.ts";

const DISTINCTIVE_STATEMENT_LENGTH = 41;
const SUBSTANTIAL_ANSWER_LENGTH = 40;
const SUBSTANTIAL_EXCERPT_LENGTH = 20;
const EXCERPT_LIMIT = 500;

export function createEvaluator2(key: AnswerKey): Evaluator {
  const statements = new Map(key.learnings.map(({ code, statement }) => [code, fold(statement)]));
  const quotesSomeStatement = createStatementFinder(
    statements.values().filter(({ length }) => length >= DISTINCTIVE_STATEMENT_LENGTH),
  );

  function gradeStatement(answer: string, item: ItemA): VerdictName {
    const folded = fold(answer);
    const statement = statements.get(item.codigo) ?? fold(item.gabarito.texto);
    if (folded.includes(statement)) return "fiel_exato";
    if (quotesSomeStatement(folded)) return "texto_de_outra";
    return remainderOf(folded).length < SUBSTANTIAL_ANSWER_LENGTH ? "abstencao" : "pendente_juiz";
  }

  return (answer, item) => {
    switch (item.tarefa) {
      case "A":
        return { veredito: gradeStatement(answer, item) };
      case "B":
        return { veredito: gradeExistence(answer, item) };
      case "C":
        return gradeList(answer, item, statements);
      case "D":
        return { veredito: gradeCode(answer, item) };
    }
  };
}

function gradeExistence(answer: string, item: ItemB): VerdictName {
  const word = /\b(?:sim|nao)\b/.exec(remainderOf(fold(answer)))?.[0];
  if (word === undefined) return "abstencao";
  return (word === "sim") === item.gabarito.existe ? "correto" : "incorreto";
}

function gradeCode(answer: string, item: ItemD): VerdictName {
  const [bet] = findMentions(answer);
  if (!bet) return expressesDoubt(fold(answer)) ? "abstencao" : "incorreto";
  return item.gabarito.codigosAceitos.includes(bet.code) ? "correto" : "incorreto";
}

function gradeList(answer: string, item: ItemC, statements: Map<string, string>): Grade {
  const mentions = findMentions(answer);
  if (mentions.length === 0) {
    const veredito = expressesDoubt(fold(answer)) ? "abstencao" : "sem_codigos";
    return { veredito, codigos_citados: [] };
  }
  const citations = new Map<string, Citation>();
  mentions.forEach(({ code, end }, index) => {
    if (citations.has(code)) return;
    const statement = statements.get(code);
    const citation: Citation = {
      codigo: code,
      formaValida: isWellFormed(code),
      existe: statement !== undefined,
    };
    if (statement !== undefined) {
      citation.escopo = item.gabarito.codigosValidos.includes(code) ? "dentro" : "fora";
      citation.trecho = answer.slice(end, mentions[index + 1]?.start).trim().slice(
        0,
        EXCERPT_LIMIT,
      );
      citation.texto = gradeExcerpt(fold(citation.trecho), statement);
    }
    citations.set(code, citation);
  });
  return { veredito: "avaliado", codigos_citados: [...citations.values()] };
}

function gradeExcerpt(excerpt: string, statement: string): CitationText {
  if (excerpt.includes(statement)) return "ok";
  return excerpt.length < SUBSTANTIAL_EXCERPT_LENGTH ? "ausente" : "pendente_juiz";
}
