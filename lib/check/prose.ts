// The text that running prose offers for a code, as the evaluator's reader finds it.
import { lastSentence, textBefore } from "../text/patterns.ts";
import { describes, readText } from "../text/read/read_text.ts";
import { announces } from "../text/read/offers.ts";
import type { Candidate } from "./judge.ts";
import { DISTANCE, distanceOver } from "./passages.ts";
import { roleOf } from "./sections.ts";
import type { Site } from "./sites.ts";
import { isPlacing } from "./wording.ts";

const REACH = 1500;
/** The code is the subject of its sentence: "A habilidade EF05MA01 da BNCC…". */
const SUBJECT =
  /(?:^|[,:] |\bque |\bja )\W*(?:(?:[ao]|the) )?(?:(?:habilidade|codigo|objetivo|skill)[a-z ]{0,50}|(?:texto|enunciado|redacao)(?: oficial)? d[aeo](?: habilidade)?)?\W*$/;
/** The code is the source of what its sentence says: "Segundo a EF05MA01, …". */
const SOURCE = /\b(?:conforme|segundo|de acordo com)(?: (?:[ao]|bncc|habilidade|codigo))*\W*$/;
/** A later sentence whose subject is the same skill. */
const PRONOUN = /^\W*(?:el[ae]|es[st][ae] (?:habilidade|objetivo)) /;
/** Besides the verbs that describe, those that lead to a quotation. */
const STATES = /\b(?:e|define|determina|afirma|orienta)\b[a-z ,-]{0,40}\W*$/;
/** In a lesson, "leia o texto:" and "faça o seguinte:" announce something else. */
const ABOUT_WORDING =
  /enunciado (?:oficial|e\b|completo|exato|d[ae]\w* (?:habilidade|bncc))|oficial|redacao|transcri|bncc|habilidade|^\W*(?:o |seu )?(?:enunciado|descricao)|official|statement/;
/** Leads to what a class does with a skill. */
const LESSON_TALK =
  /\b(?:trabalhad|desenvolvid|avaliad|aplicad|atividade|exercicio|questao|pergunta:)/;
/** "Esse é o enunciado da habilidade…" points back. */
const POINTS_BACK = /^\W*es[st][ae] e [ao] (?:enunciado|texto|redacao)[a-z ]*\W*$/;
const QUOTES = /(?:"|\n *>)[^a-z]*$/;

/**
 * The reader takes any statement in an answer for the one that was asked about. A document was
 * asked nothing, so its own words must tie the text to the code.
 */
export function offeredFor(code: Site): Candidate | undefined {
  const { page, page: { folded }, gaps } = code;
  const before = lastSentence(
    textBefore(folded, code.start, 200, gaps.before.start).replaceAll('." ', " . "),
  );
  const pointsBack = POINTS_BACK.test(before);
  const from = pointsBack
    ? Math.max(gaps.before.start, code.start - REACH)
    : code.start - before.length;
  const part = folded.slice(from, Math.min(gaps.after.end, code.end + REACH));
  // Reading costs more than this test, which most codes in a plan fail.
  if (!SUBJECT.test(before) && !SOURCE.test(before) && !ABOUT_WORDING.test(part)) return undefined;
  const reading = readText(part, folded.slice(code.start, code.end).toUpperCase());
  if (reading.posture === "recusa" || reading.posture === "nega") return undefined;
  const [start, end] = [from + reading.span.start, from + reading.span.end];
  if (start < code.end) {
    const isJustAbove = pointsBack && !/[a-z]/.test(folded.slice(end, code.start - before.length));
    return isJustAbove
      ? { start, end, side: "before", distance: DISTANCE.block, standing: "declared" }
      : undefined;
  }

  const lead = folded.slice(code.end, start);
  // The sentence that leads to the text, which may be the code's own.
  const last = lastSentence(
    (before + folded.slice(code.start, start)).replace(/[^a-z0-9:.)]*$/, ""),
  );
  // A field of a record, or of a form, is the layout's to tell.
  const isField = /"\w+" ?:\W*$|\n\W*habilidades?:\W*$/.test(lead);
  const label = /[a-z][a-z ]{0,40}(?=\W*$)/.exec(lead.slice(-60))?.[0] ?? "";
  if (
    isField ||
    [before, last, label].some((name) =>
      /other|objective/.test(roleOf(name) ?? "") && !/oficial|bncc/.test(name)
    )
  ) {
    return undefined;
  }
  if (LESSON_TALK.test(last) && !/oficial/.test(last)) return undefined;
  const isPast = distanceOver(page, { start: code.end, end: start }) === DISTANCE.record ||
    lead.split("\n").slice(1).some(opensOtherPart);
  if (isPast && !/oficial/.test(last)) return undefined;
  const isSubject = SUBJECT.test(before);
  const isOneSentence = last.length > start - code.start - /[^a-z]*$/.exec(lead)![0].length - 1;
  const isQuoted = QUOTES.test(lead);
  const isAnnounced = announces(last) && ABOUT_WORDING.test(last);
  const says = STATES.test(lead) ||
    describes(folded.slice(Math.max(code.end, start - 60), start + 30).replace(/\W+/g, " "));
  const isSaid = isSubject && (isOneSentence || PRONOUN.test(last)) && says;
  const isSourced = SOURCE.test(before) && isOneSentence;
  // Between the two there is at most a note of where the skill belongs.
  const isBare = isSubject &&
    !/[a-z]/.test(lead.replace(/\([^()]*\)/g, (note) => isPlacing(note) ? "" : note));
  const standing = isAnnounced || isQuoted && (isSaid || isBare)
    ? "declared"
    : isSaid || isBare && /:/.test(lead) ||
        isQuoted && isSubject && (isOneSentence || last.endsWith(":"))
    ? "given"
    : isQuoted && (isSubject || isSourced)
    ? "likely"
    : isSourced
    ? "doubtful"
    : undefined;
  return standing && { start, end, side: "after", distance: DISTANCE.words, standing };
}

/** Another record, or a part of a lesson. */
function opensOtherPart(line: string): boolean {
  return /^\W*codigo\W*:/.test(line) ||
    roleOf(line) === "other" && !/^\W*(?:objeto|obs|tema)/.test(line);
}
