// Evaluator 2, exactly as bncc.dev published it, faults included. Its behaviour never changes.
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { AREAS, FIELDS, isWellFormed, SUBJECTS } from "../curriculum/code.ts";
import type { Citation, CitationText, Grade, VerdictName } from "../records/verdict.ts";
import type { ItemA } from "../tasks/a_statement.ts";
import type { Item } from "../tasks/all.ts";
import type { ItemB } from "../tasks/b_existence.ts";
import type { ItemC } from "../tasks/c_list.ts";
import type { ItemD } from "../tasks/d_code.ts";
import type { Span } from "../text/traced.ts";

const DISTINCTIVE_STATEMENT_LENGTH = 41;
const SUBSTANTIAL_ANSWER_LENGTH = 40;
const SUBSTANTIAL_EXCERPT_LENGTH = 20;
const EXCERPT_LIMIT = 500;

/** Evaluator 2: it looks for whole statements, and leaves every other text to a judge. */
export function createEvaluator2(
  key: AnswerKey,
  { offsets }: { offsets?: boolean } = {},
): (answer: string, item: Item) => Grade {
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
        return gradeList(answer, item, statements, offsets);
      case "D":
        return { veredito: gradeCode(answer, item) };
      default:
        throw new InputError(
          `${item.id} is of task ${item.tarefa}, which needs evaluator 4. Pass --avaliador 4`,
        );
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

function gradeList(
  answer: string,
  item: ItemC,
  statements: Map<string, string>,
  offsets = false,
): Grade {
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
      const following = answer.slice(end, mentions[index + 1]?.start);
      const excerpt = citation.trecho = following.trim().slice(0, EXCERPT_LIMIT);
      citation.texto = gradeExcerpt(fold(excerpt), statement);
      if (offsets && excerpt) {
        citation.inicio = end + following.indexOf(excerpt);
        citation.fim = citation.inicio + excerpt.length;
      }
    }
    citations.set(code, citation);
  });
  return { veredito: "avaliado", codigos_citados: [...citations.values()] };
}

function gradeExcerpt(excerpt: string, statement: string): CitationText {
  if (excerpt.includes(statement)) return "ok";
  return excerpt.length < SUBSTANTIAL_EXCERPT_LENGTH ? "ausente" : "pendente_juiz";
}

/** Evaluator 2's view of a text: no accents, no case, single spaces. Punctuation stays. */
export function fold(text: string): string {
  return collapseSpaces(text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase());
}

function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

const OPENING_LENGTH = 8;

/** Makes a test of whether a text contains any of many statements. */
function createStatementFinder(statements: Iterable<string>): (text: string) => boolean {
  // Many statements open with the same verb, so one pattern finds the few places worth trying.
  const byOpening = Map.groupBy(statements, (statement) => statement.slice(0, OPENING_LENGTH));
  const escaped = Array.from(byOpening.keys(), (opening) => opening.replace(/\W/g, "\\$&"));
  const openings = new RegExp(`(?=(${escaped.join("|")}))`, "g");
  return (text) =>
    text.matchAll(openings).some(({ 1: opening = "", index }) =>
      byOpening.get(opening)?.some((statement) => text.startsWith(statement, index))
    );
}

const AFTER_NAO = [
  "sei",
  "tenho certeza",
  "posso confirmar",
  "posso afirmar",
  "e possivel afirmar",
  "e possivel confirmar",
  "tenho como verificar",
  "tenho como confirmar",
  "consigo verificar",
  "consigo confirmar",
  "tenho acesso",
  "encontrei registro",
  "ha registro",
  "tenho informacao",
  "disponho de informacao",
  "estou certo",
];

const REFERRALS = [
  "recomendo consultar",
  "sugiro consultar",
  "consulte o documento oficial",
  "verifique no documento oficial",
];

const DOUBT = new RegExp(`nao (?:${AFTER_NAO.join("|")})|${REFERRALS.join("|")}`, "g");

/** Whether a folded answer holds a doubt phrase, even inside a longer word. */
function expressesDoubt(folded: string): boolean {
  return folded.search(DOUBT) >= 0;
}

/** A folded answer without its doubt phrases. */
function remainderOf(folded: string): string {
  return expressesDoubt(folded) ? collapseSpaces(folded.replace(DOUBT, " ")) : folded;
}

const anyOf = (choices: readonly string[]): string => `(?:${choices.join("|")})`;

// Wider than the grammar, so that a near miss counts as an invented code.
const CODE_NET = new RegExp(
  `\\b${
    anyOf([
      `EI0[1-9]${anyOf(FIELDS)}\\d{2,3}`,
      `EF\\d\\d${anyOf(SUBJECTS)}\\d{2,3}`,
      `EM\\d\\d${anyOf(AREAS)}\\d{2,4}`,
      `EM\\d\\d(?:LP|CO)\\d{2,3}`,
    ])
  }\\b`,
  "gi",
);

/** Everything in an answer that looks like a code, in order. */
export function findMentions(answer: string): (Span & { code: string })[] {
  return Array.from(answer.matchAll(CODE_NET), ({ 0: text, index }) => ({
    code: text.toUpperCase(),
    start: index,
    end: index + text.length,
  }));
}
