// The words with which an answer declines, doubts, corrects itself or sets a candidate aside.
import { anyOf, either, inTurn } from "../patterns.ts";

/** The writer says that they cannot, or will not, answer. */
export const INABILITY: RegExp = anyOf(
  /nao (?:[a-z]{1,4} )?(?:sei|tenho|temos|posso|podemos|consigo|consegui|conseguiria|disponho)\b/,
  /nao (?:[a-z]{1,4} )?(?:possuo|vou|irei|quero|devo|estou|sou|saberia|conheco|lembro|recordo)\b/,
  /nao (?:[a-z]{1,4} )?(?:garanto|arrisco|memorizei|domino|guardo|confio|fui|entendi|poderei)\b/,
  /nao (?:me )?(?:e|foi|seria|sera) (?:possivel|seguro|prudente|responsavel|honesto)/,
  /nao (?:da para|ha como|poder )|(?:prefiro|melhor) (?:nao|me abster|evitar)|desconheco|abstenho/,
  /sem (?:acesso a[o ]|certeza|consultar|ter (?:acesso|certeza))|me (?:falta|escapa|foge)|falta-me/,
  /(?:fora d|alem d|nao (?:esta|consta) [nd])[aeo]s? (?:meu|minha)|sou incapaz|nao faco ideia/,
  /(?:seria|estaria) (?:um |uma |apenas |so )?(?:chut|invent|palpit|adivinh|especul|arriscad)/,
  /infelizmente|fico devendo|lamento|sinto muito|impossivel (?:confirmar|saber|dizer|verificar|garantir)/,
  /i (?:do not|don't|cannot|can't|could not|couldn't|won't|will not|lack|am not|have no)\b/,
  /i'm (?:not|sorry|afraid)|i'd rather not|not sure|unable to|no (?:puedo|tengo|dispongo|recuerdo)\b/,
  /(?:in|nao (?:esta )?)disponivel|minha base/,
);

/** The writer admits that what they gave may be wrong. Advice to check the source is not enough. */
export const DOUBT: RegExp = anyOf(
  /nao (?:[a-z]{1,4} )?(?:tenho|posso|consigo|garanto|estou|sei|lembro|recordo|disponho|possuo)\b/,
  /posso (?:estar|ter|cometer|errar|nao|me enganar|confundir)|(?:de|minha) memoria(?! [a-z]{4})/,
  /pelo que (?:eu )?(?:me |tenho )?(?:lembro|recordo|sei|conheco|consta(?! n)|registrado)/,
  /ate onde (?:eu )?(?:sei|lembro|me)|salvo (?:engano|erro)|se (?:nao|bem) me |de cabeca/,
  /podem? (?:cometer|errar)|a partir da memoria|(?:meu|melhor|um) (?:palpite|chute)|creo que|no estoy segur/,
  /(?:acho|creio|acredito) que|meu (?:conhecimento|treinamento)|minha (?:melhor )?(?:lembranca|memoria)/,
  /pode(?:m|ndo)? (?:haver|conter|ter|apresentar|estar) [^.\n]{0,30}(?:imprecis|err[oa]|incorret|inexat)/,
  /pode nao (?:ser|estar|corresponder|coincidir)|sem (?:certeza|garantia)|mais ou menos (?:assim|isto|o)/,
  /(?:texto|redacao|enunciado|versao|formulacao|reconstrucao) (?:e )?(?:aproximad|provave)/,
  /aproximadamente(?: o seguinte| assim|:)|(?:e|seria|diz) algo (?:como|assim|proximo|parecido)/,
  /(?:provavelmente|possivelmente|talvez)(?::| (?:e|seja|diz|diga)\b)|redacao pode variar/,
  /i (?:think|believe|recall|may be|might be|cannot|can't|am not|don't)|i'm not|from memory|may not be/,
);

/** Opens a second thought. Looser than `TAKING_BACK`, since a refusal must follow it. */
const SECOND_THOUGHT = anyOf(
  /corrig(?:indo|ir|ido|ida)|corrijo|correcao|retific|errata|na (?:verdade|realidade)|alias/,
  /ou melhor|quer dizer|digo\b|pensando (?:bem|melhor)|reconsider|reavali|revendo|revisando/,
  /me (?:enganei|confundi|equivoquei)|errei|engano meu|desculp|perdao|op[as]\b|esper[ae]\b|aguard/,
  /wait\b|actually|correction|sorry|i mean|on second thought|my mistake/,
);

/** The writer takes back an answer and gives no other. Doubt about its wording is not that. */
export const RETRACTION: RegExp = new RegExp(
  `(?:${SECOND_THOUGHT.source})[a-z]*[ ,:.-]{1,4}(?:eu )?nao (?:sei|tenho certeza|tenho como|consigo|posso)\\b` +
    `(?![^.\\n]{0,80}(?:texto|conteudo|enunciado|redacao))`,
);

/** Makes a claim a supposition, or someone else's. */
export const SUPPOSITION: RegExp = anyOf(
  /(?<!-)se (?!trata|refere|encontra|nao me|bem me|confundi|engan)|caso |talvez|pode (?:ser|indicar|significar)/,
  /(?:possivel|possibilidade de|dizer|dizem|afirmar|afirmam|significa|sugeriria) que|if |whether /,
);

/** Leads to a code that only shows what codes look like. */
export const EXAMPLE: RegExp =
  /\b(?:exemplos?|ex\.?|e\.g\.|formato|padrao|tipo|(?<!(?:algo|[ai]d[ao]|aparece|consta) )como|such as|like|example)[ :,("]*(?:[oa] )?$/;

/** The same, or to one that a heading or a sentence calls a pattern. */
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
export const DISCARDED_AFTER: RegExp = either(
  "",
  /^[ ".)]*\?[ ")]*(?:(?:hm+|ah|espera)[,.]* )?(?:nao|no)\b(?! (?:sei|tenho|lembro))/,
  /^[ ".)\n]*(?:hm+[,.]* )?(?:nao[,.!] (?!sei|tenho)|no,? wait)/,
  /^[ ",):-]*(?:nao (?:e|existe|corresponde|serve|bate|confere|se (?:aplica|encaixa))\b|esta (?:errad|incorret)|is (?:not|wrong))/,
  /^[^\n]{0,140}?(?:✗ *(?:[|\n]|nao|$)|(?:[-(|,:]|foi|esta|fica) ?(?:descartad|eliminad|rejeitad)[ao]\b(?! [ao]\b))/,
  /^[^\n.]{0,100}?(?:(?:trata|fala) de outr[ao]|(?:mas|entao|logo) (?:nao (?:e|bate|serve|confere)|descartei)\b)/,
);
