// What the words of a folded text say that it is: a statement, a topic, or a teacher's note.
import { opensWithVerb } from "../text/outline.ts";

/** A pattern's source. */
export const SUBJECT_NAME: string = "(?:lingua )?(?:portugues|ingles)a?|matematica|ciencias|" +
  "historia|geografia|artes?|educacao fisica|ensino religioso|computacao";

/** A pattern's source: a day of the week, or a date. */
export const DAY: string = "(?:segunda|terca|quarta|quinta|sexta)(?:.feira|(?! [a-z]))|" +
  "\\da.feira|\\d\\d?/\\d\\d?(?:/\\d+)?(?![a-z\\d])";

const PUPIL_SHALL =
  "(?:os?|as?) (?:alun|estudante|crianca)\\w* (?:dever?a?o?m?|sera|serao)(?: ser)?(?: capaz(?:es)? de)? ";
/** Neither a cross-reference nor a program's call. */
const FIRST_WORD = new RegExp(
  `^(?:${PUPIL_SHALL}|nao )?(?!ver (?:p|tambem|anexo|o anexo)\\b)([a-z]+r)\\b(?!\\()`,
);

/** The infinitive that a text opens with, as every statement does. */
export function openingVerb(folded: string): string | undefined {
  const word = FIRST_WORD.exec(folded)?.[1];
  return word && opensWithVerb(word, 0) ? word : undefined;
}

/** Whether a text opens with a noun made from a verb, as "Identificação de…" does. */
export function opensWithAction(folded: string): boolean {
  return /^[a-z]{3,}(?:cao|sao|mento|tura|lise) /.test(folded);
}

/** Questions in brackets may be part of a statement. */
export function isQuestion(folded: string): boolean {
  return /\?(?![^(]*\))/.test(folded);
}

/** No rule tells a longer text from one this long. */
const MOST_COUNTED = 12;

export function wordCount(folded: string): number {
  return folded.trim().split(/\s+/, MOST_COUNTED).length;
}

/** What the teacher will do with a skill or with the class, as against what a pupil learns. */
const TEACHERS_NOTE =
  /^(?:retomar|rever|reforcar|trabalhar (?!em |de forma|colabora|coopera)|repor|pedir|entregar|\w+ se |\w+ (?:com )?(?:a turma|a sala|a classe|a aula|a?[oa]s (?:alun|estudantes|criancas)))/;
const SCHOOLWORK = /\b[dn]as? (?:paginas? \d|lousa|apostila)|\bno caderno/;

export function isTeachersNote(folded: string): boolean {
  return TEACHERS_NOTE.test(folded) || SCHOOLWORK.test(folded);
}

const CLASSROOM =
  /\b(?:cadernos?|livro didatico|a turma|alunos|em duplas|(?<!sala de )aulas?|para casa|\d minutos)\b/;

/** Whether a text names things of one lesson, which a curriculum seldom does. */
export function speaksOfClassroom(folded: string): boolean {
  return CLASSROOM.test(folded);
}

const PLACING = new RegExp(
  `\\b(?:${SUBJECT_NAME}|bncc|base nacional|ensino (?:fundamental|medio)|educacao infantil|` +
    "\\do? anos?|bimestres?|semanas?|aulas?|habilidades?|objetivos?|codigos?|enunciado|campo de exp\\w+)\\b",
);

/** Whether a text says where a skill belongs, or when it is taught, and not what it is. */
export function isPlacing(folded: string): boolean {
  return PLACING.test(folded);
}

const MOST_TOPIC_WORDS = 10;

/** A few words that are no sentence, such as a thematic unit. */
export function isTopic(folded: string): boolean {
  return wordCount(folded) <= MOST_TOPIC_WORDS && !openingVerb(folded) && !/[.?!]\W*$/.test(folded);
}
