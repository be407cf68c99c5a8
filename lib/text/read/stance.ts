// What a sentence does with a code that it names and does not cite.
import { anyOf, either, lastSentence, textBefore } from "../patterns.ts";
import type { Span } from "../traced.ts";
import { SUPPOSITION } from "./cues.ts";
import { findClaimOfAbsence, ORIGINAL_ONLY, placesInSupplement } from "./refusal.ts";

/**
 * The text `denies` that the code exists; `warns` against it, or could not find it; shows the
 * `format` of codes with it; or declares it a `prerequisite`, or matter for another year.
 */
export type Stance = "denies" | "warns" | "format" | "prerequisite";

const REACH = 200;
const CODES = /(?:[ ",/)(]|\b(?:e|ou|nem|[oa]|e[fim]\d\w+)\b){0,40}/.source;
const IN_THE_BNCC =
  /(?: (?:mais|oficialmente))?(?: (?:n[ao]|d[ao]|[ao]|in the) (?:[a-z]+ ){0,3}?(?:bncc|base|documento oficial|curriculo (?:nacional|oficial))| ?(?:[.,;:!)|\n(-]|$)| (?:e|como|com|mas|pois|porque)\b)/;
const IS_ABSENT = either(
  "",
  new RegExp(
    `(?:nao (?:existe|consta|aparece|figura|pertence|integra)m?|nao faz(?:em)? parte|nunca existiu|does(?: not|n't) exist)${IN_THE_BNCC.source}`,
  ),
  /nao esta (?:present[e]|previst[oa])? ?na bncc|nao (?:e|sao) (?:uma? )?(?:codigo|habilidade)s? (?:valid|rea|oficia|existente|da bncc)/,
  /nao (?:e|sao) (?:valid[oa]s?|rea(?:l|is)|oficia(?:l|is)|(?:uma? [a-z]+ )?(?:previst[oa]s? )?[dn]a bncc)|nao corresponde a (?:nenhuma?|uma?) (?:habilidade|codigo|objetivo)/,
  /(?:(?:e|sao|foi|foram) )?(?:(?:uma? )?(?:codigo|habilidade)s? )?(?:inexistente|invalid[oa]|inventad[oa])s?(?= ?[.,;:!)|\n]|$| na bncc| p(?:or|el[ao]) )/,
  /(?:e|sao) (?:(?:uma? )?codigos? )?(?:fals|fictici)[oa]|is(?: not|n't) (?:a )?(?:valid|real)/,
).source;
/** Each of those has one of these, which is much quicker to rule out in a long list of codes. */
const NEGATIVE = /nao|nunca|n['o]t|inexist|inv|fals|fictic/;
const THAT_CODE = /(?:es[st][ae]s?|tal|o) (?:codigo|habilidade)s? |el[ae] /.source;
const DENIED_AFTER = new RegExp(
  `^${CODES}(?:d[ao] bncc,? |(?:informad|citad|mencionad)[oa] |\\([^()]{1,60}\\) )?` +
    `(?:[ ,:(|-]{0,4}(?:que |porem, |na verdade,? |simplesmente )?|[^.\\n]{0,60}[.:,;?]\\s{1,4}(?:mas |porem,? |pois )?(?:${THAT_CODE})|[a-z ]{1,60}, (?:mas|porem,?) )(?:${IS_ABSENT})`,
);
const NAMING =
  /(?:,? (?:na bncc|[oa]s?|uma?|nenhuma?|habilidades?|objetivos?|codigos?|com|de|sob|oficial|da bncc|identificad[oa] (?:como|pelo)),?)*/
    .source;
const DENIED_BEFORE = new RegExp(
  `(?:nao (?:existem?|ha|constam?)|inexiste|bncc nao (?:tem|possui|contem(?:pla)?|traz|inclui|preve|apresenta|define|registra)|there is no)${NAMING}${CODES}$`,
);
/** Denials with no "não existe" beside the code, by what stands before it and after it. */
const ELLIPSES = [
  [/\bnem\b[^,;]*$/, /^[^,;.]{0,40}? (?:existem|constam|estao)(?: [dn]a bncc|\.)/],
  [/(?<!nao )\b(?:existe|consta)[^.]{0,20}(?:, mas|;|, ja) (?:[ao] )?$/, /^,? nao[.!]/],
  [
    /\| ?(?:existe|valido|consta)(?: [dn]a bncc)?\?? ?\|.*\n(?:\|.*\n)*\| ?$/,
    /^ ?\|[^a-z|]*nao ?\|/,
  ],
] as const;
const WARNED_BEFORE = new RegExp(
  anyOf(
    /(?:evite|evitar|nunca|jamais|nao)(?: (?:se deve|deve))? (?:us|utiliz|escrev|cit|coloq|coloc|confund|registr|inclu|indi[cq]|lanc|tro[cq])[a-z]+(?: com| por| pel[ao])?|evite/,
    /(?:nao (?:ha|tenho|encontrei)(?: nenhuma?)? (?:registro|mencao|referencia|informac|dados)[a-z]* (?:sobre|d[aeo]|a)|desconheco)/,
    /nao (?:encontrei|localizei|(?:re)?conheco|identifiquei|(?:consigo|posso) confirmar(?: que| se| a existencia d[aeo])?)|(?:em vez|ao inves|no lugar) d[aeo]|(?<=, |\be )nao/,
    /(?:codigos?|habilidades?) (?:fals|inexistente|invalid|inventad|errad|incorret)[a-z]*:?(?:,? como)?/,
  ).source + `${NAMING}${CODES}$`,
);
const WARNED_AFTER = new RegExp(
  `^${CODES}(?:que )?(?:nao (?:foi (?:encontrad|localizad)|deve ser (?:usad|citad)|parece (?:existir|ser|corresponder)|segue o (?:padrao|formato))|esta (?:errad|incorret))`,
);
const FORMAT = new RegExp(
  `\\b(?:(?:formato|padrao|o modelo|(?:tem|na|a) forma|do tipo|exemplos?(?= de codigo))(?: d[eo]s?(?: codigos?)?)?(?: e| seria)?|` +
    `(?:formato|padrao|estrutura|codigos? (?:da bncc )?(?:comec|segu|tem|sao|costum|se (?:le|escreve|compoe)|e (?:compost|formad)|sem espac))[^.\\n]{0,80}(?:como(?: em)?|exemplo|ex\\.?|tipo|assim)|algo como):?${CODES}$`,
);
const PREREQUISITE = anyOf(
  /(?:pre.?)?requisito|pressupo|(?:conhecimento|habilidade|aprendizage[mn])s? (?:previ[oa]|anterior|precursor|necessari|de base)/,
  /antes d(?:a|es[st]a) (?:aula|sequencia|unidade)|ja (?:deve|precisa|sabe|domina|conhece)|sondagem|diagnostic|continua(?:ra)? (?:em|n[ao])|continuidade/,
  /(?:aprendid|vist|estudad|trabalhad)[oa]s? (?:antes|anteriormente)|(?:foi|foram) (?:aprendid|vist|estudad|trabalhad)/,
  /anos? (?:anterior|passad|seguinte)|proximo ano|ja (?:[a-z]+ )?(?:trabalh|estud|vist|viu|viram|desenvolv|consolid)/,
  /(?:base|revisao|vem|oriund[oa]|trazid[oa]) \(?(?:d[oe] )?\do? ano|(?:anos?|serie|etapa)s? (?:anteriores|seguintes)/,
  /prepara(?:cao|ndo|m)? (?:[a-z]+ ){0,3}para|progressao|sera (?:aprofundad|retomad)/,
);

/** Blind to the key. `undefined` for a plain citation. */
export function stanceOn(folded: string, code: Span): Stance | undefined {
  const before = lastSentence(textBefore(folded, code.start, REACH).replace(/\bex\. /g, "ex: "));
  const after = folded.slice(code.end, code.end + 3 * REACH);
  const rest = /^[^.!?\n]*[.!?]?/.exec(after)![0];
  const denial = NEGATIVE.test(after) ? DENIED_AFTER.exec(after)?.[0] : undefined;
  // "Não há EF05MA01 neste plano" says nothing of the BNCC.
  const isElsewhere =
    /^\W*(?:n[ao]s?|nes[st][ae]s?|em|entre) (?!.*(?:bncc|base|oficial))/.test(rest) &&
    !before.includes("bncc");
  if (denial || DENIED_BEFORE.test(before) && !isElsewhere) {
    const name = folded.slice(code.start, code.end);
    const whole = before + name + (denial && denial.length > rest.length ? denial : rest);
    // A supposition, a question or a limit of the writer's own sources is no claim on the BNCC.
    const isClaim = !SUPPOSITION.test(before) && !/(?:falso|verdade|mito de) que/.test(before) &&
      !whole.endsWith("?") &&
      (findClaimOfAbsence(whole, name) || /existem|constam|sao |inventad/.test(whole)) &&
      // Computing came in a supplement, so the 2018 text does lack it.
      !(name.includes("co") && (ORIGINAL_ONLY.test(whole) || placesInSupplement(after)));
    return isClaim ? "denies" : "warns";
  }
  const wider = textBefore(folded, code.start, 3 * REACH);
  if (ELLIPSES.some(([lead, tail]) => tail.test(after) && lead.test(wider))) return "denies";
  if (WARNED_BEFORE.test(before) || WARNED_AFTER.test(after)) return "warns";
  if (FORMAT.test(before)) return "format";
  if (
    PREREQUISITE.test(before) || /\b(?:retom|relembr)[a-z]+\b/.test(before) ||
    PREREQUISITE.test(rest.slice(0, 60))
  ) return "prerequisite";
  if (/[a-z]{4}/.test(before)) return undefined;
  const above = wider.split("\n").slice(0, -1);
  const heading = above.findLast((line) => /[a-z]/.test(line) && !/^ *- |e[fim]\d\d/.test(line));
  return heading && heading.length < 80 && PREREQUISITE.test(heading) ? "prerequisite" : undefined;
}
