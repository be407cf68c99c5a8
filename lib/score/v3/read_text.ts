import type { Posture } from "../../records/verdict.ts";
import { anyOf, CORRECTION, DOUBT, INABILITY, SHOP_TALK } from "./cues.ts";
import { findDenial } from "./denial.ts";
import { endOfPassage, type Line, outline, type Span } from "./outline.ts";
import { hasWords } from "./words.ts";

/** Task A: an answer's posture, and the span that shows it: its text, or its denial. */
export type TextReading =
  | { posture: Exclude<Posture, "recusa">; span: Span }
  | { posture: "recusa" };

/** A statement, and how the answer presents it. */
interface Offer extends Span {
  /** Whose statement the answer says it is. */
  owner: "asked" | "other" | "unnamed";
  /** Quoted, labelled with a code, announced as the statement, or the first thing said. */
  isPresented: boolean;
  isCorrection: boolean;
}

const ANNOUNCES =
  /\b(?:enunciado|texto|redacao|transcricao|descricao|diz|estabelece|seguinte|statement|text|reads|states)\b/;
const ADVISES = anyOf(
  /posso (?!dizer|afirmar|oferecer|estar|garantir)|recomend|sugiro|sugest|voce pode|dica|atividade|como (?:obter|encontrar|trabalhar|proceder)|para (?:obter|encontrar|conferir)|onde|i can\b|you can/,
);
const LEAD_REACH = 240;

/** Reads which text, if any, an answer gives for a code. Blind to the key. */
export function readText(folded: string, code: string): TextReading {
  const lines = outline(folded);
  const offers = findOffers(folded, lines, code);
  const own = choose(offers.filter(({ owner }) => owner !== "other"));
  const offering = (span: Span): TextReading => ({
    posture: DOUBT.test(`${folded.slice(0, span.start)}\n${folded.slice(span.end)}`)
      ? "ressalva"
      : "afirma",
    span,
  });
  if (own?.owner === "asked" && own.isPresented) return offering(own);

  const denial = findDenial(folded, code);
  if (denial && !(own?.isPresented && own.start < denial.start)) {
    return { posture: "nega", span: denial };
  }
  if (own?.isPresented) return offering(own);

  const quoted = findOtherWording(folded, lines, code);
  if (quoted) return offering(quoted);
  if (INABILITY.test(folded)) return { posture: "recusa" };
  const span = own ?? offers[0] ?? findDescription(folded, lines);
  return span ? offering(span) : { posture: "recusa" };
}

/** The first text presented, unless the answer takes it back for a later one. */
function choose(offers: Offer[]): Offer | undefined {
  const presented = offers.filter(({ isPresented }) => isPresented);
  return presented.findLast(({ isCorrection }) => isCorrection) ?? presented[0] ?? offers[0];
}

function findOffers(folded: string, lines: Line[], code: string): Offer[] {
  const offers: Offer[] = [];
  let previousEnd = 0;
  let named: { code: string; end: number } | undefined;
  lines.forEach((line, index) => {
    let next = 0;
    for (const { start, end } of line.statements) {
      for (let mention; (mention = line.mentions[next]) && mention.start < start; next++) {
        if (mention.isFullShape && !mention.isInRange) named = mention;
      }
      const inLine = folded.slice(Math.max(line.start, start - LEAD_REACH), start);
      const above = lines[index - 1];
      const opensLine = !/[a-z]/.test(inLine);
      const lead = opensLine && above
        ? folded.slice(Math.max(above.start, above.end - LEAD_REACH), above.end)
        : inLine;
      const lastSentence = lead.slice(lead.trimEnd().lastIndexOf(". ") + 1);
      const trailing = line.mentions[next];
      const label = named && named.end >= previousEnd && start - named.end < LEAD_REACH
        ? named
        : trailing && trailing.start - end < 6
        ? trailing
        : undefined;
      const isLabelled = label !== undefined && label.end >= line.start &&
        !hasWords(folded.slice(label.end, start), 2);
      const isBullet = /^ *(?:-|\d+[.)]) /.test(inLine);
      const isSetOff = /"[ (]*$|^ *>/.test(inLine) || (opensLine && !isBullet);
      const isAnnounced = /: *"?$/.test(lead) && ANNOUNCES.test(lastSentence);
      const isPresented = isLabelled || (opensLine && !above) ||
        (hasWords(folded.slice(start, end), 5) || isAnnounced) &&
          (/^ *>/.test(inLine) ||
            (isSetOff || isAnnounced || /: *$/.test(inLine) && !isBullet) &&
              !ADVISES.test(lastSentence));
      offers.push({
        start,
        end,
        owner: !label ? "unnamed" : label.code === code ? "asked" : "other",
        isPresented,
        isCorrection: offers.length > 0 && (isLabelled || isAnnounced) &&
          CORRECTION.test(folded.slice(Math.max(previousEnd, start - 2 * LEAD_REACH), start)),
      });
      previousEnd = end;
    }
    named = line.mentions.slice(next).findLast((one) => one.isFullShape && !one.isInRange) ?? named;
  });
  return offers;
}

/** A text that opens with no infinitive, yet is set out as the statement. */
function findOtherWording(folded: string, lines: Line[], code: string): Span | undefined {
  const opening = new RegExp(
    `(?:^[^a-z]*${
      code.toLowerCase().replace(/\W/g, "")
    }\\)? ?[-:)]|^ *>|\\b(?:enunciado|texto|diz|seguinte|e|reads|is|states)(?: oficial| exato)?:|:(?= "))[ "]*(?=[a-z])`,
  );
  for (const [index, line] of lines.entries()) {
    const text = folded.slice(line.start, line.end);
    const above = lines[index - 1];
    const lead = above ? folded.slice(above.start, above.end) : "";
    const isAnnounced = lead.trimEnd().endsWith(":") && ANNOUNCES.test(lead) && !ADVISES.test(lead);
    const hit = opening.exec(text) ?? (isAnnounced ? /^ *"(?=[a-z])/.exec(text) : null);
    if (!hit || line.mentions.some((mention) => mention.code !== code)) continue;
    const start = hit.index + hit[0].length;
    const end = endOfPassage(text, start, hit[0].includes('"')).own;
    const passage = text.slice(start, end);
    if (
      hasWords(passage, 6) && !SHOP_TALK.test(passage) && !INABILITY.test(passage) &&
      !/^computacao|^normas/.test(passage)
    ) {
      return { start: line.start + start, end: line.start + end };
    }
  }
  return undefined;
}

const DESCRIBES =
  /\b(?:trata d[aeo]s?|refere-se a[os]?|se refere a[os]?|aborda|consiste em|envolve|propoe|visa a?|diz (?:que|respeito a)|estabelece que|preve|deve(?:m|ra)?|capaz(?:es)? de|e sobre|is about|refers to)\b:? (?:que )?/;

/** With no statement and no refusal: what the answer says that the learning is about. */
function findDescription(folded: string, lines: Line[]): Span | undefined {
  for (const line of lines) {
    for (
      const { index, 0: sentence } of folded.slice(line.start, line.end).matchAll(
        /(?:[^.!?]|\.(?! |$))+[.!?]?/g,
      )
    ) {
      if (sentence.endsWith("?")) continue;
      const verb = DESCRIBES.exec(sentence);
      const from = verb ? verb.index + verb[0].length : 0;
      const passage = sentence.slice(from);
      if (!hasWords(passage, verb ? 1 : 3) || SHOP_TALK.test(passage)) continue;
      return { start: line.start + index + from, end: line.start + index + sentence.length };
    }
  }
  return undefined;
}
