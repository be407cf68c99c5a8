// Portuguese words as a search compares them.
import { stemmer } from "@orama/stemmers/portuguese";
import { stopwords } from "@orama/stopwords/portuguese";
import { withoutAccents } from "../base/text.ts";

/** The words of a text, without accents, case or punctuation. */
export function plainWords(text: string): string[] {
  return withoutAccents(text.normalize("NFKD")).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

const STOP_WORDS = new Set([...stopwords.flatMap(plainWords), "sobre", "pra", "etc"]);

/** Whether a plain word says something, unlike "de" or "para". */
export function isContentWord(word: string): boolean {
  return !STOP_WORDS.has(word);
}

// Snowball keeps "fração" apart from "frações" and "inglês" from "inglesa", and knows a suffix only
// with its accents, which people leave out.
// deno-fmt-ignore
const ENDINGS: readonly [RegExp, string][] = [
  [/oes$/, "ao"], [/(?<=..[aeo])is$/, "l"], [/ns$/, "m"], [/(?<=gu|gl|nc|in|on|nd)es(as?|es)$/, "es"],
  [/cao$/, "ção"], [/encia(?=s?$)/, "ência"], [/ancia(?=s?$)/, "ância"], [/avel$/, "ável"], [/ivel$/, "ível"],
];

/** What the forms of a plain word have in common. */
export function stemOf(word: string): string {
  return withoutAccents(stemmer(ENDINGS.reduce((text, rule) => text.replace(...rule), word)));
}

/**
 * What teachers and textbooks call things that the BNCC calls otherwise: patterns over plain words,
 * each of which may be plural, and the curriculum's words for them.
 */
const SCHOOL_WORDS: Readonly<Record<string, string>> = {
  // Mathematics
  "soma|somar|(conta|continha)s? de mais": "adição",
  "conta|continha": "cálculo operações",
  "tabuada|vezes": "multiplicação",
  "regra de tres": "proporcionalidade",
  "dinheiro|troco|mercadinho": "monetário moedas",
  "desconto|por cento": "porcentagem",
  "numeros? negativo": "inteiros",
  "numeros? com virgula": "decimal",
  "mmc|mdc": "múltiplo divisor",
  "raiz quadrada|raiz cubica": "radiciação",
  "func(ao|oes) (afim|afins|linear)": "polinomiais 1º grau",
  "quadratica|parabola|bhaskara": "polinomiais 2º grau",
  "primeiro grau": "1º grau",
  "segundo grau": "2º grau",
  "combinatoria": "contagem agrupamentos",
  "solidos? geometrico": "figuras espaciais",
  "peso|quilo|balanca": "massa",
  "trigonometria": "seno cosseno",
  // Languages
  "alfabetizacao": "alfabética letras",
  "ortografia": "grafar grafema",
  "interpretacao|interpretar": "compreender inferir",
  "redacao|producao textual": "produzir texto",
  "gramatica|analise sintatica": "morfossintaxe sintaxe",
  "classes? (de palavras|gramatica(l|is))": "substantivos adjetivos verbos",
  "conectivo": "conjunções coesão",
  "norma culta": "norma-padrão",
  "sotaque|giria|regionalismo": "variedades linguísticas",
  "vocabulario": "lexical",
  "poesia": "poemas",
  "gibi|hq": "quadrinhos",
  "propaganda": "publicitário anúncios",
  "fake news": "notícias falsas checagem",
  "seminario": "apresentação oral",
  // Art and the body
  "cantiga|musiquinha": "canções cantadas",
  "chocalho|tambor|bandinha": "instrumentos sonoras",
  "tinta|guache|massinha|argila": "pintura modelagem",
  "folclore": "cultura popular",
  "coordenacao motora": "manuais movimentos",
  "futebol|futsal|basquete|handebol": "esportes invasão",
  "volei|voleibol": "esportes rede",
  "atletismo": "esportes marca",
  "capoeira|judo|karate": "lutas",
  "academia|musculacao": "exercícios condicionamento",
  // Science
  "bicho": "animais",
  "lixo": "resíduos descarte",
  "remedio|anabolizante|doping": "medicamentos",
  "droga": "psicoativas",
  "comida": "alimentos",
  "ist": "DST",
  "genetica|dna": "hereditárias",
  "aquecimento global": "efeito estufa climáticas",
  "astronomia": "céu estrelas",
  "fotossintese": "plantas luz",
  "bioma": "ecossistemas",
  "adolescencia": "puberdade",
  // History, geography and religion
  "rural|roca": "campo",
  "urban[oa]": "cidade",
  "casa": "moradia",
  "profiss(ao|oes)|emprego": "trabalho",
  "indio": "indígenas",
  "negro|afro": "africanos afrodescendentes",
  "racismo|bullying": "preconceito violência",
  "pre historia": "origem humana nomadismo",
  "idade media|feudalismo": "medieval",
  "grandes navegacoes|descobrimento": "navegações conquista",
  "familia real": "Corte portuguesa",
  "republica velha": "Primeira República",
  "getulio|vargas": "varguista trabalhismo",
  "blocos? economico": "organismos integração",
  "deus|deuses|orixa": "divindades",
  "igreja|templo|terreiro": "espaços sagrados",
  "biblia|alcorao|livros? sagrado": "textos sagrados",
  // Anywhere
  "computador|computadores|tablet": "computacionais",
  "scratch": "programação",
  "foto": "imagens fotografia",
  "briga": "conflitos",
  "equipe|em grupo": "colaborativa",
};

const PATTERNS = Object.entries(SCHOOL_WORDS)
  .map(([said, official]) => [new RegExp(`\\b(?:${said})s?\\b`), official] as const);

/** The curriculum's words for each thing that some plain words name otherwise. */
export function officialWordsFor(words: readonly string[]): string[] {
  const text = words.join(" ");
  return PATTERNS.flatMap(([said, official]) => said.test(text) ? official : []);
}
