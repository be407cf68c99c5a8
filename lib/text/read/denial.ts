// Where an answer says that what was asked about is not in the BNCC.
import { anyOf, hasWords, inTurn, type Sentence, sentencesWith } from "../patterns.ts";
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
