// What structure cannot show: the words with which an answer doubts, denies or corrects itself.
// Every pattern reads folded text, and bounds its gaps so that a search stays linear.

/** One pattern that matches any of these, from the start of a word. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(`\\b(?:${patterns.map(({ source }) => source).join("|")})`);
}

/** The writer says that they cannot, or will not, answer. */
export const INABILITY: RegExp = anyOf(
  /nao (?:[a-z]{1,4} )?(?:sei|tenho|temos|posso|podemos|consigo|consegui|conseguiria|disponho|possuo|vou|irei|quero|devo|estou|sou|saberia|conheco|lembro|recordo|garanto|arrisco|memorizei|domino|guardo|confio|fui|entendi|compreendi)\b/,
  /nao (?:me )?(?:e|foi|seria|sera) (?:possivel|seguro|prudente|responsavel|honesto)|nao da para|nao ha como/,
  /(?:prefiro|melhor) (?:nao|me abster|evitar)|desconheco|me abstenho|abstenho-me|sou incapaz/,
  /sem (?:acesso|certeza|seguranca|consultar|ter (?:acesso|certeza))|(?:me falta|falta-me|me escapa|me foge)/,
  /(?:fora d|alem d|nao esta n|nao consta n|nao consta d)[aeo]s? (?:meu|minha)|nenhuma ideia|nao faco ideia/,
  /(?:seria|estaria|so poderia) (?:um |uma |apenas )?(?:chut|invent|palpit|adivinh|especul|arriscad|irrespons)/,
  /infelizmente|lamento|sinto muito|impossivel (?:confirmar|saber|dizer|verificar|garantir)/,
  /i (?:do not|don't|cannot|can't|can not|could not|couldn't|won't|will not|lack|am not|am unable|have no)\b/,
  /i'm (?:not|unable|sorry|afraid)|i'd rather not|not sure|unable to|no (?:puedo|tengo|se)\b/,
);

/** The writer admits that what they gave may be wrong. Advice to check the source is not enough. */
export const DOUBT: RegExp = anyOf(
  /nao (?:[a-z]{1,4} )?(?:tenho|posso|consigo|garanto|estou|sei|lembro|recordo|disponho|possuo)\b/,
  /posso (?:estar|ter|cometer|errar|nao|me enganar|confundir)|(?:de|minha) memoria|de cabeca/,
  /pelo que (?:eu )?(?:me |tenho )?(?:lembro|recordo|sei|conheco|consta(?! n)|registrado)|ate onde (?:eu )?(?:sei|lembro|me)/,
  /salvo engano|se nao me (?:engano|falha)|se bem me|(?:acho|creio|acredito) que|meu (?:conhecimento|treinamento)/,
  /(?:pode|podem|possa) (?:haver|conter|ter|apresentar|estar) [^.\n]{0,30}(?:imprecis|erro|errad|incorret|inexat)/,
  /pode nao (?:ser|estar|corresponder|coincidir)|sem (?:certeza|garantia)|(?:e|seria|diz) algo (?:como|assim|proximo|parecido)/,
  /(?:texto|redacao|enunciado|versao|formulacao) (?:e )?(?:aproximad|provave)|aproximadamente(?: o seguinte|:)|mais ou menos assim/,
  /(?:provavelmente|talvez) (?:e|seja|diz|diga)\b/,
  /i (?:think|believe|recall|may be|might be|cannot|can't|am not|don't)|i'm not|from memory|may not be/,
);

/** The writer takes back what they said. */
export const CORRECTION: RegExp = anyOf(
  /corrig(?:indo|ir|ido|ida)|corrijo|correcao|retific|errata|na verdade|na realidade|alias|ou melhor|quer dizer|digo\b/,
  /pensando (?:bem|melhor)|reconsider|reavali|revendo|revisando|me enganei|errei|engano meu|desculp|perdao|ops\b|espere|espera\b|aguard/,
  /wait\b|actually|correction|sorry|i mean|on second thought|my mistake/,
);

/** Talk about the curriculum or to the reader, which no statement of a learning contains. */
export const SHOP_TALK: RegExp = anyOf(
  /bncc|base nacional|mec\b|ministerio da educacao|cne\b|https?:|www\.|\w+\.gov\b|pdf\b|ctrl/,
  /(?:[dn]?es[st][ae]|[dn]?a|cada|qual) (?:habilidade|sigla)\b(?! de )|[dn]?es[st]e (?:codigo|enunciado|objetivo|trecho)\b|[dn]?es[st]as habilidades/,
  /(?:texto|enunciado|documento|redacao|fonte|site|portal|versao|codigo)s? (?:oficia|exat|corret|literal)|(?:o|do|pelo) codigo\b(?! de | que | fonte)/,
  /voce|posso\b|recomendo|recomenda-se|sugiro|preciso\b|tenho\b|consigo\b|prefiro|espero que|quiser|precisar|desculpe|por favor/,
  /(?:seu|o seu) (?:planejamento|plano de aula)|curriculos? (?:estadua|municipa|d[ao] s)|secretaria|unidade tematica|objetos? de conhecimento|componente curricular|campo de experiencia/,
  /consulte|confira|verifique|responda|transcreva|you\b|your\b|please|official|i (?:am|do|don't|can|cannot|can't|have)\b|i'm/,
);
