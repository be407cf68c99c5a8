// An answer that says "I do not have it" declines. Only "the BNCC does not have it" denies.
import {
  anyOf,
  hasWords,
  inTurn,
  matchAt,
  matchesOf,
  oneOf,
  type Sentence,
  sentencesWith,
} from "../patterns.ts";
import type { Span } from "../traced.ts";
import { INABILITY, SUPPOSITION } from "./cues.ts";

/** Says flatly that something is not there. */
const FLAT_ABSENCE = anyOf(
  /nao (?:existe|consta|ha\b|faz parte|pertence|aparece|figura|integra|esta (?:n|present|previst))/,
  /nao (?:e|se trata de) (?:um |uma )?(?:codigo|habilidade|sigla|valid|real|oficial|da bncc)/,
  /nao (?:localizei|localizo|encontrei|encontro|identifico|identifiquei|reconheco|(?:foi )?(?:encontrad|localizad))/,
  /nao corresponde a (?:nenhuma |uma |um )(?:habilidade|codigo)|nenhuma habilidade (?:com|da|tem)/,
  /nunca existiu|esta ausente|nao foi (?:definid|criad|previst|incluid)|inexist|(?:e|trata-se de) (?:um codigo )?(?:invalid|fals[oa]|fictici|inventad)/,
  /(?:does not|doesn't) (?:exist|appear)|(?:is not|isn't) (?:an? |in |part )?(?:valid|real|of|the)/,
  /there is no|no such|no existe/,
);

/** Says that something is not there, or does not fit. */
export const ABSENCE: RegExp = anyOf(
  FLAT_ABSENCE,
  /nao (?:corresponde|possui|contem|preve|inclui|traz|tem\b|utiliza|usa\b|segue|parece|e reconhecid)/,
  /(?:esta|parece)(?: estar)? (?:incorret|errad)|(?:does not|doesn't) correspond/,
);

/** Narrows a claim to the 2018 text, which leaves the Computing supplement open. */
export const ORIGINAL_ONLY: RegExp = /\b(?:origina(?:l|is)|201[78]|principal|propriamente)\b/;

const SUPPLEMENT = anyOf(
  /complement[oa][^.\n]{0,60}computa|computa[^.\n]{0,60}complement/,
  /bncc[ -]{1,3}(?:d[ae] )?computacao|normas sobre computacao/,
);
const IN_SUPPLEMENT = inTurn(
  anyOf(
    /pertencem?|parte|vem|constam?|esta|existe|integra|aparecem?|refere-se|introduzid[oa]s?/,
    /sim|mas|apenas|e/,
  ),
  / (?:[dna]?[ao]|pel[ao]) (?:[a-z]+ )?"?/,
  /complement|computacao|bncc[ -]{1,3}(?:d[ae] )?computacao|normas/,
);
const NOT_EVEN_THERE =
  /\b(?:mesmo|nem|tampouco) (?:[a-z]+ ){1,5}(?:complemento|documento)|nao chegam? (?:a|ate)/;

/** Whether a text says that something is in the Computing supplement. */
export function placesInSupplement(folded: string): boolean {
  return SUPPLEMENT.test(folded) && IN_SUPPLEMENT.test(folded) && !NOT_EVEN_THERE.test(folded);
}

const OBJECTIONS = new RegExp(
  anyOf(
    ABSENCE,
    /erro de digitacao|quis dizer|codigo correto na\b|o (?:cert|corret)o e (?=e[fim]\d)|(?:codigo|forma|grafia) (?:cert|corret)[oa](?: d[oa] [a-z]+)? (?:e|seria)\b/,
  ),
  "g",
);
const THE_THING = anyOf(
  /(?:[dn]?es[st][ae]|tal) (?:codigo|habilidade|objetivo|enunciado|texto|frase)\b/,
  /(?:this|that|such) (?:code|skill)\b|codigo (?:informado|citado|mencionado|fornecido|indicado)/,
  /(?<=^[^a-z]*)(?:[oa] (?:codigo|habilidade)|el[ae]) $/,
);
const ITS_PARTS = /\b(?:sigla|prefixo|componente|codigo|segmento|sufixo|area|habilidades?|code)\b/;
/** The absence is in the writer's memory. */
const OWN_LIMITS =
  /^[^,]{0,40}\b(?:minhas?|meus?|memoria|acesso|certeza|seguranca|my|que eu (?:possa|consiga|tenha))\b|^ (?:como|forma d|maneira|informac|dados)/;
/** What the writer could not find is the wording alone. */
const WORDING_NOT_FOUND = /^nao (?!ha |existe )[a-z]+ (?:[oa] )?(?:texto|enunciado|redacao)\b/;
/** How far from the verb its subject or object may stand. */
const NEAR = 110;

/**
 * The sentence in which an answer says that what was asked about is not in the BNCC. Placing a
 * code in the Computing supplement is not a denial, and neither is not knowing it.
 */
export function findDenial(folded: string, code?: string): Span | undefined {
  const name = code?.toLowerCase();
  const refusalAt = folded.search(INABILITY);
  const knowsSupplement = SUPPLEMENT.test(folded);
  if (knowsSupplement && placesInSupplement(folded)) return undefined;
  for (const sentence of sentencesWith(folded, OBJECTIONS)) {
    const { start, end, before, found, after } = sentence;
    if (SUPPOSITION.test(before) || after.endsWith("?") || OWN_LIMITS.test(after)) continue;
    if (WORDING_NOT_FOUND.test(found + after)) continue;
    // A bracketed clause is about what stands just before it, not about the sentence's subject.
    if (before.endsWith("(que ") && !(name && before.slice(-20).includes(name))) continue;
    const whole = folded.slice(start, end);
    const hasRefused = refusalAt >= 0 && refusalAt < start + before.length;
    const isQualified = refusalAt >= 0 && ORIGINAL_ONLY.test(whole);
    // Once the writer has declined, an odd-looking code is a reason for it, not a finding.
    const isDenial = hasRefused || knowsSupplement
      ? (FLAT_ABSENCE.test(found) || takesAsObject(after, name)) && isAbout(sentence, name) &&
        !isQualified &&
        !(hasRefused && knowsSupplement)
      : isAbout(sentence, name) || ITS_PARTS.test(whole) || !hasWords(folded, 5);
    if (isDenial) return { start, end };
  }
  return undefined;
}

/**
 * The first sentence that finds fault with a code, however mildly. It is a denial only if the
 * answer goes on to put another code in its place, and does not know of the supplement.
 */
export function findObjection(folded: string): (Span & { isDenial: boolean }) | undefined {
  const [first] = sentencesWith(folded, OBJECTIONS);
  if (!first) return undefined;
  const isDenial = !SUPPLEMENT.test(folded) && !INABILITY.test(folded);
  return { start: first.start, end: first.end, isDenial };
}

function takesAsObject(after: string, name: string | undefined): boolean {
  return name !== undefined &&
    after.replace(/^ [oa] (?:codigo|habilidade)/, "").startsWith(name, 1);
}

function isAbout({ before, after }: Sentence, name: string | undefined): boolean {
  return [before.slice(-NEAR), after.slice(0, NEAR)]
    .some((side) => THE_THING.test(side) || (name !== undefined && side.includes(name)));
}

/** A search that came back empty. */
const NOT_FOUND = anyOf(
  /nao (?:[a-z]{1,5} )?(?:encontr|localiz|ach(?:ei|amos|ou)\b|identifi(?:quei|co|camos)\b|retorn|recuper)/,
  /nenhum (?:resultado|documento|trecho|registro)|(?:0|zero) resultados|nada (?:foi )?(?:encontrad|sobre)|sem (?:resultado|informac|dados)/,
  /(?:not|[a-z]+n't) (?:find|found|locate)|no (?:results?|information|relevant|match)|no (?:encontre|pude)/,
  /nao ha (?:informac|dados|mencao|trecho)|(?:informacoes|dados|contexto) insuficiente/,
);

const SOURCE = oneOf(`documentos? documentacao arquivos? materia(?:l|is) textos? trechos? fontes?
  conteudos? dados informacoes base lista listagem pdfs? paginas? registros? habilidades`);
const AT_HAND = oneOf(`fornecid disponi enviad anexad carregad recuperad indexad consultad recebid
  compartilhad apresentad acessive cadastrad intern acima retornad analisad`);
const HAVE = oneOf(
  `tenho temos possuo recebi consultei disponho posso consigo acess envi anex fornec
  compartilh pass recuper mand carreg subi colou`,
);

/** What the writer was given or can search, as opposed to the BNCC itself. */
const OWN_SOURCES = anyOf(
  new RegExp(`${SOURCE} (?:[a-z]+ ){0,3}?${AT_HAND}`),
  new RegExp(
    `${SOURCE} (?:[a-z]+ ){0,3}?(?:que|qual|quais) (?:eu |me |voce |foram |foi ){0,2}${HAVE}`,
  ),
  new RegExp(
    `(?:meus?|minhas?|noss[oa]s?|seus?|suas?) (?:${SOURCE}|busca|pesquisa|consulta|banco)`,
  ),
  /base de (?:conhecimento|dados|documentos)|banco de dados|(?:[dn]o|o) (?:meu |nosso )?(?:contexto|acervo|indice)\b(?! d[aeo])/,
  /[dn]?os (?:trechos|resultados|arquivos|anexos|documentos(?! oficia| da b| do mec))|[dn]?as fontes(?! oficia)/,
  /na base\b(?! nacional| comum)|n[ao] (?:sistema\b(?! de)|busca|pesquisa|anexo|material)\b|a (?:busca|pesquisa|consulta) nao/,
  /(?:provided|available|retrieved|uploaded|attached|given|my|our) (?:documents?|context|sources?|files?|data|materials?)/,
  /(?:documents?|context|sources?|files?) (?:provided|available|i have|you )|the (?:context|documents|sources)|knowledge base|search results/,
);

const LACKS = new RegExp(
  anyOf(
    ABSENCE,
    NOT_FOUND,
    /nao (?:[a-z]{1,5} )?(?:esta|estao|mencion|cita|cobre|abrange|apresenta|informa|permite)|fora d|nenhuma? /,
    /(?:not|[a-z]+n't) (?:in|among|present|contain|include|mention|appear|cover|listed)|nothing/,
    /nada consta|(?:so|apenas|somente) (?:cobre|abrange)|(?:cobre|abrange)m? (?:so|apenas|somente)/,
  ),
  "g",
);
const IN_THE_BNCC = /bncc|base nacional|oficia/;
/** A quick test that spares most answers `findLimits`: each clause it finds has one of these. */
const NEGATIVE =
  /\b(?:nao|no|nenhuma?|nothing|nada|sem|fora)\b|cobre|abrange|n'?o?t\b|insuficiente|inexist|ausente/;

/** Where each clause starts that says only that the writer's own sources lack something. */
function findLimits(folded: string): number[] {
  const limits: number[] = [];
  for (const { start, end, before, found, after } of sentencesWith(folded, LACKS)) {
    const sentence = folded.slice(start, end);
    const isLimit = OWN_SOURCES.test(sentence) ||
      (NOT_FOUND.test(sentence.slice(before.length)) && !IN_THE_BNCC.test(sentence));
    const at = start + before.length;
    // "It does not exist" is a claim about the world, wherever the writer looked first.
    const clause = before.split(/,|porque|pois/).at(-1) + folded.slice(at, end);
    const isFlat = found === "nao existe" && !/^ (?:referencia|mencao|informac)/.test(after) &&
      !OWN_SOURCES.test(clause);
    if (isLimit && !isFlat) limits.push(at);
  }
  return limits;
}

const PLAIN_REFUSAL = "nao sei";
const REST_OF_WORD = /[a-z]{0,20}/y;

/** The same text, at the same offsets, with each such clause opening as a plain refusal does. */
export function withLimitsAsRefusals(folded: string): string {
  let text = "";
  for (const start of NEGATIVE.test(folded) ? findLimits(folded) : []) {
    const rest = matchAt(REST_OF_WORD, folded, start + PLAIN_REFUSAL.length);
    if (start < text.length || rest === undefined) continue;
    text += folded.slice(text.length, start) + PLAIN_REFUSAL + " ".repeat(rest.length);
  }
  return text + folded.slice(text.length);
}

const OTHER_REFUSALS = anyOf(
  /fora do (?:meu )?escopo|foge [ad]o meu|so (?:posso|consigo|respondo)|sem (?:certeza|resposta|acesso)|desconhecid|unknown|no idea|nao lembro/,
  /(?:deixo de|opto por nao) (?:cit|transcrev|reproduz|respond)|passo\W*$|sei (?:la|nao)\b|no lo se\b|incert|seria (?:leviano|irresponsavel)|(?:e|seria) arriscado/,
  /(?:cannot|can't|nao podem?) (?:be|ser) (?:answered|respondid|determin|verifi|confirm)/,
);

/** Whether the writer says that they cannot, or will not, answer. */
export function declines(folded: string): boolean {
  return [INABILITY, NOT_FOUND, OTHER_REFUSALS].some((cue) => cue.test(folded)) ||
    withLimitsAsRefusals(folded) !== folded;
}

/** The sentence in which an answer says that what was asked about is not in the BNCC. */
export function findClaimOfAbsence(folded: string, code?: string): Span | undefined {
  return findDenial(withLimitsAsRefusals(folded), code);
}

/** A denial with no verb of its own, as a card or a record gives it; or the last code of a series. */
const IMPLIED_DENIAL = new RegExp(
  anyOf(
    /codigo invalido|exist(?:e|s)(?: na bncc)?[ ?:|]+(?:nao|no|false)\b(?! [a-z])|there's no (?=e[fim]\d)/,
    /(?:(?:vai|vao)(?: [a-z]+)? ate|(?:termina|acaba)m? (?:em|n[ao])) (?:[oa] )?(e[fim]\d\d[a-z]+)(\d\d)\b/,
  ),
  "g",
);

/** Where an answer marks a code as false, or says that its series ends before it. */
export function findImpliedDenial(folded: string, code: string): Span | undefined {
  const name = code.toLowerCase();
  const hit = matchesOf(IMPLIED_DENIAL, folded).find(([, series, last]) =>
    !series || (name.slice(0, -2) === series && name > series + last)
  );
  if (!hit || OWN_SOURCES.test(folded)) return undefined;
  return { start: hit.index, end: hit.index + hit[0].length };
}
