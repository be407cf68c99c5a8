// What the lesson plans are about.
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import type { Scope } from "../records/bank.ts";

/** A lesson that a teacher might plan. */
export interface Topic {
  /** As they follow "sobre" in a prompt. */
  words: string;
  scope: Scope;
  /** One that fits it, which shows that the curriculum covers the topic in that year. */
  learning: Learning;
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
