// A curriculum with the BNCC's shape and none of its text.
import { type AnswerKey, createAnswerKey } from "../curriculum/answer_key.ts";
import { AGE_GROUPS, AREAS, codeInSeries, FIELDS, SUBJECTS, YEARS } from "../curriculum/code.ts";
import { randomBelow, seededRandom } from "../stats/random.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);
const VERBS = words(`Catalogar Desenhar Medir Narrar Ordenar Esboçar Inventariar Encenar Montar
  Fotografar Pesar Mapear Rotular Modelar Restaurar Colecionar`);
const THINGS = words(`pipas faróis moinhos conchas jangadas bússolas cometas tambores lanternas
  sementes pegadas carimbos colmeias vitrais novelos ampulhetas redes pontes balões apitos fósseis
  canoas sinos mosaicos dunas lupas cataventos pomares bonecos telhados cestos relógios`);
const QUALITIES = words(`azuis gigantes imaginários antigos dobráveis luminosos portáteis raros
  flutuantes silenciosos listrados minúsculos tortos submersos giratórios esquecidos`);
const PLACES = words(`cais sótão quintal mirante coreto armazém viveiro estaleiro pátio celeiro
  porão mangue açude palco terraço vilarejo`);
const ACTIONS = words(
  `anotando trocando separando empilhando sorteando pintando contando guardando`,
);

function* series(): Generator<[prefix: string, length: number]> {
  for (const group of AGE_GROUPS) {
    for (const field of FIELDS) {
      if (field !== "CO" || group === "03") yield [`EI${group}${field}`, 6];
    }
  }
  for (const year of YEARS) {
    for (const subject of SUBJECTS) {
      const isTaughtByYear = subject === "LI" ? year >= "06" : subject !== "AR" && subject !== "EF";
      if (isTaughtByYear) yield [`EF${year}${subject}`, subject === "CO" ? 9 : 12 + Number(year)];
    }
  }
  for (const span of ["15AR", "69AR", "12EF", "35EF", "67EF", "89EF", "15LP", "69LP"]) {
    yield [`EF${span}`, 14];
  }
  for (const area of AREAS) {
    for (const competence of [1, 2, 3]) yield [`EM13${area}${competence}`, 8];
  }
  yield ["EM13LP", 20];
  yield ["EM13CO", 20];
}

/** The invented learnings. As in the real key, a Computing span repeats some yearly statements. */
export function inventedLearnings(): { codigo: string; texto: string }[] {
  const random = seededRandom(1);
  const one = (choices: string[]): string | undefined =>
    choices[randomBelow(random, choices.length)];
  const statement = (): string =>
    `${one(VERBS)} ${one(THINGS)} ${one(QUALITIES)} e ${one(THINGS)} no ${one(PLACES)}, ` +
    `${one(ACTIONS)} ${one(THINGS)} ${one(QUALITIES)} para o ${one(PLACES)}.`;
  const learnings = [...series()].flatMap(([prefix, length]) =>
    Array.from({ length }, (_, index) => ({
      codigo: codeInSeries(prefix, index + 1),
      texto: statement(),
    }))
  );
  const twins = learnings.filter(({ codigo }) => /^EF01CO0[1-3]$/.test(codigo))
    .map(({ codigo, texto }) => ({ codigo: codigo.replace("EF01", "EF15"), texto }));
  return [...learnings, ...twins];
}

export const INVENTED_VERSION = "inventado-1";

export function inventedKey(): AnswerKey {
  return createAnswerKey(INVENTED_VERSION, inventedLearnings());
}
