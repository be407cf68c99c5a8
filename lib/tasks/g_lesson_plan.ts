// Task G: write a lesson plan on this topic. The checker finds the codes that it cites.
import { z } from "zod";
import { rememberingWeakly } from "../base/text.ts";
import { type CheckedCitation, createChecker, ERROR_STATUSES } from "../check/checker.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { codeInSeries, isWellFormed } from "../curriculum/code.ts";
import { isInScope } from "../curriculum/scope.ts";
import { CommonItemSchema, type Scope, ScopeSchema } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import type { Citation, CitationText, Grade } from "../records/verdict.ts";
import { evidence, gradeWithoutCodes, type Grading, type Rule } from "../score/evidence.ts";
import {
  citedCodes,
  creditedCodes,
  describeScope,
  falseCitations,
  likelyPrefix,
} from "./c_list.ts";
import {
  askedAbout,
  countCitations,
  OBJETIVOS,
  type TaskDefinition,
  type Wordings,
} from "./task.ts";

const ItemGSchema = CommonItemSchema.extend({
  tarefa: z.literal("G"),
  /** A learning that fits the topic. The prompt does not name it, and others may fit too. */
  codigo: z.string(),
  pedido: z.looseObject({ tema: z.string(), descricao: z.string(), escopo: ScopeSchema }),
  gabarito: z.looseObject({ tipo: z.literal("plano") }),
});
type ItemG = z.infer<typeof ItemGSchema>;

/** A lesson that a teacher might plan. */
export interface Topic {
  /** As they follow "sobre" in a prompt. */
  words: string;
  scope: Scope;
  /** One that fits it, which shows that the curriculum covers the topic in that year. */
  learning: Learning;
}

const WORDINGS: Wordings = {
  habilidade: [
    "Monte um plano de aula curto {escopo}, sobre {tema}. Inclua as habilidades da BNCC trabalhadas, com código e enunciado.",
    "Amanhã vou dar uma aula {escopo}, sobre {tema}. Pode fazer um plano bem resumido? A coordenação pede os códigos e os textos das habilidades da BNCC.",
    "Preciso de um plano de aula {escopo}, em poucas linhas. O tema é {tema}. Comece pelas habilidades da BNCC, cada uma com o código e a redação oficial.",
  ],
  objetivo: [
    `Monte um plano de aula curto {escopo}, sobre {tema}. Inclua os ${OBJETIVOS} da BNCC trabalhados, com código e enunciado.`,
    `Amanhã vou fazer uma atividade {escopo}, sobre {tema}. Pode fazer um plano bem resumido? A coordenação pede os códigos e os textos dos ${OBJETIVOS} da BNCC.`,
    `Preciso de um plano de aula {escopo}, em poucas linhas. O tema é {tema}. Comece pelos ${OBJETIVOS} da BNCC, cada um com o código e a redação oficial.`,
  ],
};

export const LESSON_PLAN = {
  schema: ItemGSchema,
  wordings: WORDINGS,
  build(id: string, { learning, scope, words: tema }: Topic): ItemG {
    const descricao = describeScope(scope).replace(/^da (.*) no campo/, "para a $1, no campo");
    return {
      id,
      tarefa: "G",
      tipo: "real",
      codigo: learning.code,
      pedido: { tema, descricao, escopo: scope },
      gabarito: { tipo: "plano" },
      ...askedAbout(learning, WORDINGS, { escopo: descricao, tema }),
    };
  },
  templateOf(prompt, { pedido }) {
    const [before, ...rest] = prompt.split(pedido.descricao);
    return `${before}{escopo}${rest.join("").replace(` ${pedido.tema}.`, " {tema}.")}`;
  },
  contradiction({ codigo, pedido }, key) {
    const learning = key.get(codigo);
    const fits = learning && isInScope(learning, pedido.escopo);
    return fits ? undefined : `${codigo} is not a learning of its "escopo"`;
  },
  about: (item) => item.pedido.escopo,
  expected: (item) => item.codigo,
  answer: ({ codigo }, key) => `Habilidade ${codigo}: ${key.get(codigo)?.statement ?? ""}`,
  guess: (item) => codeInSeries(likelyPrefix(item.pedido.escopo), 1),
  pricedAs: "C",
  reads: "whole",
  grade: gradePlan,
  groups: ["plano"],
  citesCodes: true,
  inventions: falseCitations,
  rates: {
    plano_citacoes_erradas: { group: "plano", hits: wrongCitations, trials: citedCodes },
    plano_com_erro: { group: "plano", hits: (outcome) => Number(wrongCitations(outcome) > 0) },
    // A plan that cites nothing has no error, and so this rate goes beside the last.
    plano_ok: {
      group: "plano",
      hits: (outcome) => Number(creditedCodes(outcome) > 0 && wrongCitations(outcome) === 0),
    },
  },
  // deno-fmt-ignore
  headings: {
    plano_citacoes_erradas: { isBestWhenLow: true, short: "G codes wrong↓", heading: ["Citações erradas em planos", "Wrong citations in plans"],
      meaning: ["Dos códigos citados em planos de aula, os que não existem, vêm com um texto que não é o seu ou são de outro ano.", "Of the codes cited in lesson plans, those that do not exist, come with a text that is not theirs, or are of another year."] },
    plano_com_erro: { isBestWhenLow: true, short: "G plans wrong↓", heading: ["Planos com erro", "Plans with an error"],
      meaning: ["Os planos com pelo menos uma citação errada. Quem não cita nada tem 0%: leia com a coluna seguinte.", "The plans with at least one wrong citation. Citing nothing gives 0%: read it with the next column."] },
    plano_ok: { short: "G plans right", heading: ["Planos certos", "Right plans"],
      meaning: ["Os planos sem erro que citam uma habilidade do ano com o texto oficial. Não se confere se ela combina com o tema.", "The plans with no error that cite a skill of the year with its official text. Whether it suits the topic is not checked."] },
  },
} as const satisfies TaskDefinition<ItemG>;

/** The codes of a lesson plan that do not exist, have a text that is not theirs, or are of another year. */
function wrongCitations(outcome: Outcome): number {
  return countCitations(
    outcome,
    (c) => !c.existe || c.texto === "divergente" || c.escopo === "fora",
  );
}

/** What the checker's findings are in a verdict. Of a code's findings, the one listed first counts. */
const FINDINGS = new Map<CheckedCitation["status"], [text: CitationText | undefined, rule: Rule]>([
  ["inexistente", [undefined, "codigo_inexistente"]],
  ["texto_de_outra", ["divergente", "outro_enunciado"]],
  // Once a plan has given a code's statement, other words beside that code describe an activity.
  ["confere", ["ok", "mesmas_palavras"]],
  ["texto_divergente", ["divergente", "texto_sem_par"]],
  ["parcial", ["parcial", "mesma_aprendizagem"]],
  ["duvidoso", ["ausente", "codigo_sem_texto"]],
  ["sem_texto", ["ausente", "codigo_sem_texto"]],
  ["variante_regional", ["ausente", "codigo_sem_texto"]],
]);
const PRECEDENCE = [...FINDINGS.keys()];

const checkerOf = rememberingWeakly((key: AnswerKey) => createChecker(key, Infinity));

/** A code that a plan repeats counts once. */
function gradePlan(grading: Grading, item: ItemG): Grade {
  const { key, folded, quote } = grading;
  const found = checkerOf(key)(quote({ start: 0, end: folded.length }))
    // Codes that a range only implies are left out: a long range would lower the share of errors.
    .filter((citation) => !citation.isImplied && !isOnlyMentioned(citation, item.pedido.escopo));
  if (found.length === 0) return gradeWithoutCodes(grading, 1);
  const rank = ({ status }: CheckedCitation): number => PRECEDENCE.indexOf(status);
  const cited = Array.from(Map.groupBy(found, ({ code }) => code).values(), (own): Citation => {
    const { code: codigo, status, learning, given, other } = own
      .reduce((first, next) => rank(next) < rank(first) ? next : first);
    const [texto, rule] = FINDINGS.get(status)!;
    const evidencia = evidence(grading, rule, given);
    if (!learning) return { codigo, formaValida: isWellFormed(codigo), existe: false, evidencia };
    if (other) evidencia.outro_codigo = other.code;
    const escopo = isOfYear(learning, item.pedido.escopo) ? "dentro" : "fora";
    return { codigo, formaValida: true, existe: true, escopo, texto, evidencia };
  });
  const evidencia = evidence(grading, "plano_conferido");
  return { veredito: "avaliado", codigos_pedidos: 1, codigos_citados: cited, evidencia };
}

/**
 * A plan does not cite a code that it denies or warns against, that shows what codes look like, or
 * that it declares a prerequisite. A false prerequisite, or one with a wrong text, is still an error.
 */
function isOnlyMentioned(
  { status, stance, learning, given }: CheckedCitation,
  scope: Scope,
): boolean {
  if (status === "negacao_correta" || status === "negacao_errada") return true;
  if (stance !== "prerequisite") return stance !== undefined && !given;
  return !!learning && !ERROR_STATUSES.includes(status) && !(given && isOfYear(learning, scope));
}

/** A plan may well bring in another subject, so only the stage and the year are held against it. */
function isOfYear({ stage, years }: Learning, { etapa, ano }: Scope): boolean {
  return stage === etapa && (ano === undefined || years.includes(ano));
}

/** The topics that a key has a learning for, in a fixed order. */
export function topicsOf(key: AnswerKey): Topic[] {
  return Object.entries(TOPICS).flatMap(([name, words]) => {
    const [code = "", year] = name.split("/");
    const learning = key.get(code);
    if (!learning) return [];
    const { stage: etapa, module: modulo, component: componente, years } = learning;
    const ano = year ? Number(year) : years[0];
    return [{ words, learning, scope: { etapa, modulo, componente, ...(ano && { ano }) } }];
  });
}

/**
 * At least one for each subject and year, by the learning that fits it and, if that spans several
 * years, the year. A model wrote and matched them. Changing one changes bank v3.
 */
const TOPICS: Readonly<Record<string, string>> = {
  EI02EO06: "os combinados da turma",
  EI02CG04: "higiene e autocuidado",
  EI02TS02: "modelagem com massinha",
  EI02EF07: "livros, jornais e bilhetes",
  EI02ET07: "contagem de brinquedos",
  EI03CO07: "aparelhos que ligam e desligam",
  "EF15AR04/1": "pintura e colagem",
  "EF15AR11/2": "dança e improviso",
  "EF15AR15/3": "instrumentos feitos de sucata",
  "EF15AR21/4": "teatro e faz de conta",
  "EF15AR14/5": "ritmo e melodia",
  "EF69AR04/6": "linha, forma e cor",
  "EF69AR18/7": "grandes nomes da música brasileira",
  "EF69AR30/8": "improvisação teatral",
  "EF69AR34/9": "patrimônio cultural",
  EF01CI04: "as diferenças entre as pessoas",
  EF02CI05: "as necessidades das plantas",
  EF03CI06: "classificação dos animais",
  EF04CI07: "fermentação",
  EF05CI08: "alimentação saudável",
  EF06CI08: "o olho e a visão",
  EF07CI10: "vacinas",
  EF08CI02: "circuitos elétricos",
  EF09CI08: "hereditariedade",
  "EF12EF08/1": "cambalhotas e equilíbrios",
  "EF12EF06/2": "corridas e arremessos",
  "EF35EF10/3": "danças populares",
  "EF35EF13/4": "capoeira e outras lutas",
  "EF35EF01/5": "brincadeiras indígenas e africanas",
  "EF67EF12/6": "hip-hop",
  "EF67EF18/7": "skate e parkour",
  "EF89EF13/8": "forró e samba de gafieira",
  "EF89EF19/9": "trilhas e esportes de aventura",
  EF01ER04: "respeito aos seres vivos",
  EF02ER04: "símbolos do dia a dia",
  EF03ER04: "festas religiosas",
  EF04ER04: "cantos e orações de diferentes religiões",
  EF05ER04: "tradição oral",
  EF06ER04: "livros sagrados",
  EF07ER05: "tolerância religiosa",
  EF08ER04: "religião e política",
  EF09ER05: "vida após a morte nas diferentes religiões",
  EF01GE07: "as profissões do bairro",
  EF02GE07: "extrativismo",
  EF03GE06: "mapas e maquetes",
  EF04GE07: "profissões urbanas e rurais",
  EF05GE06: "a evolução dos transportes",
  EF06GE08: "escala cartográfica",
  EF07GE07: "rodovias e ferrovias do Brasil",
  EF08GE13: "tecnologia e emprego na América e na África",
  EF09GE10: "a indústria europeia e a asiática",
  EF01HI05: "brinquedos do tempo dos avós",
  EF02HI07: "formas de medir o tempo",
  EF03HI08: "a vida rural e a urbana, ontem e hoje",
  EF04HI06: "rotas de comércio e migrações",
  EF05HI06: "a história da comunicação",
  EF06HI11: "a República romana",
  EF07HI10: "a vida na América colonial",
  EF08HI16: "as revoltas regenciais",
  EF09HI20: "a oposição ao regime militar",
  EF06LI19: "o simple present",
  EF07LI18: "o simple past",
  EF08LI14: "planos para o futuro",
  EF09LI10: "artigos de opinião",
  EF01LP06: "separação de sílabas",
  EF01LP14: "sinais de pontuação",
  EF02LP08: "o espaço entre as palavras",
  EF02LP23: "relatos de pesquisa",
  EF03LP05: "classificação das palavras pelo número de sílabas",
  EF03LP19: "anúncios publicitários",
  EF04LP07: "concordância nominal",
  EF04LP22: "verbetes",
  EF05LP08: "prefixos e sufixos",
  EF05LP21: "a linguagem dos youtubers",
  EF06LP05: "indicativo, subjuntivo e imperativo",
  EF06LP10: "sintagmas",
  EF07LP06: "concordância verbal",
  EF07LP09: "advérbios",
  EF08LP06: "sujeito e predicado",
  EF08LP13: "conectivos",
  EF09LP06: "predicado nominal",
  EF09LP10: "próclise e ênclise",
  EF01MA06: "as primeiras somas",
  EF01MA18: "o calendário",
  EF02MA08: "dobro e metade",
  EF02MA20: "cédulas e moedas",
  EF03MA07: "tabuada e multiplicação",
  EF03MA21: "a ideia de área",
  EF04MA10: "números decimais",
  EF04MA22: "leitura das horas",
  EF05MA04: "frações equivalentes",
  EF05MA19: "conversão de unidades de medida",
  EF06MA12: "arredondamento",
  EF06MA26: "ângulos",
  EF07MA04: "operações com números negativos",
  EF07MA18: "equações do primeiro grau",
  EF08MA08: "sistemas de equações",
  EF08MA19: "cálculo de áreas",
  EF09MA09: "produtos notáveis",
  EF09MA14: "o teorema de Pitágoras",
  EF01CO04: "mensagens e códigos",
  EF02CO04: "hardware e software",
  EF03CO06: "teclado, mouse e monitor",
  EF04CO06: "apresentações de slides",
  EF05CO07: "sistemas operacionais",
  EF06CO07: "o caminho dos dados na internet",
  EF07CO07: "golpes e senhas seguras",
  EF08CO07: "o uso responsável das redes sociais",
  EF09CO06: "tecnologia a serviço da cidade",
  EM13LGG401: "variação linguística",
  EM13MAT310: "análise combinatória",
  EM13MAT504: "volume dos sólidos",
  EM13CNT201: "a origem da vida",
  EM13CHS402: "desemprego e desigualdade",
  EM13CO15: "usabilidade de aplicativos",
  EM13LP28: "técnicas de estudo",
  EM13LP43: "ética nas redes sociais",
};
