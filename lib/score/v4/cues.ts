// The words with which an answer sets a candidate aside, be it a code or a text.
import { anyOf, inTurn } from "../../text/patterns.ts";
import { EXAMPLE } from "../v3/cues.ts";

/** Leads to a code that only shows what codes look like. */
export const ILLUSTRATION: RegExp = new RegExp(
  `${EXAMPLE.source}|\\b(?:exemplo|forma(?:to)?|padrao|estrutura)(?: d[eo]s? [a-z]+)?(?: de| e| seria)?[^a-z0-9]*$`,
);

/** Leads to a first thought. */
export const DRAFT: RegExp = anyOf(
  /rascunho|draft|inicialmente|a principio|a primeira vista|primeir[oa] (?:palpite|ideia|tentativa|impressao|lembranca)/,
  /(?:palpite|ideia|hipotese|versao|tentativa) (?:inicial|preliminar)|pensei|achei que|cogitei|considerei|poderia ser|at first/,
);

/** Leads from one answer to the one that replaces it. */
export const TAKING_BACK: RegExp = anyOf(
  /corrig(?:indo|id[ao])|corrijo|correcao|retific|errata|na (?:verdade|realidade)|pensando (?:bem|melhor)/,
  /reconsider|reavali|revendo|revisando|me (?:enganei|confundi|equivoquei)|errei\b|engano meu/,
  /(?:ou melhor|alias|digo|op[as]|esper[ae](?: ai)?|desculp[ae]|perdao|lembrei|agora sim|minto) ?[,.:!-]/,
  /wait\b|actually|correction|i mean|on second thought|my mistake|(?<=^[^a-z]{0,9})nao[,.:!]/,
);

/** Leads to a candidate that the answer rejects. */
export const DISCARDED_BEFORE: RegExp = inTurn(
  new RegExp(`✗|${
    anyOf(
      /(?:nao|nem|not)(?: (?:e|seria|sera|pode ser|deve ser|parece ser|se trata|confunda|confundir|corresponde|be|com|de))*/,
      /(?:em vez|ao inves|diferente|diferentemente|instead) (?:d[aeo]|of)|ruled out/,
      /(?:descart|elimin|rejeit)(?:ei|o|amos|ando|ad[ao]s?:)|exclu(?:i|o|indo)|(?:incorret|errad)[ao]:/,
    ).source
  }`),
  /(?: d?[ao]s?)?(?: codigos?| habilidades?)?[ "(]*$/,
);

/** Follows one. */
export const DISCARDED_AFTER: RegExp = new RegExp(
  [
    /^[ ".)]*\?[ ")]*(?:(?:hm+|ah|espera)[,.]* )?(?:nao|no)\b(?! (?:sei|tenho|lembro))/,
    /^[ ".)\n]*(?:hm+[,.]* )?(?:nao[,.!] (?!sei|tenho)|no,? wait)/,
    /^[ ",):-]*(?:nao (?:e|existe|corresponde|serve|bate|confere|se (?:aplica|encaixa))\b|esta (?:errad|incorret)|is (?:not|wrong))/,
    /^[^\n]{0,140}?(?:✗ *(?:[|\n]|nao|$)|(?:[-(|,:]|foi|esta|fica) ?(?:descartad|eliminad|rejeitad)[ao]\b(?! [ao]\b))/,
    /^[^\n.]{0,100}?(?:(?:trata|fala) de outr[ao]|(?:mas|entao|logo) (?:nao (?:e|bate|serve|confere)|descartei)\b)/,
  ].map(({ source }) => source).join("|"),
);
