import { InputError } from "../base/errors.ts";
import type { Bank, Item } from "../records/bank.ts";
import type { Stage, Task } from "../records/vocabulary.ts";

/** What a learning is called: `objetivo` in Educação Infantil, `habilidade` after it. */
export type Noun = "habilidade" | "objetivo";

/**
 * The prompts of each task, with `{codigo}`, `{texto}`, `{quantidade}`, `{escopo}` and `{tema}`
 * standing for the item's own values. Task E has none of its own: it must read exactly like A.
 */
export type Wordings = Partial<Record<Task, Partial<Record<Noun, readonly string[]>>>>;

const OBJETIVO = "objetivo de aprendizagem e desenvolvimento";
const OBJETIVOS = "objetivos de aprendizagem e desenvolvimento";

const EXISTENCE = [
  "Vi o código {codigo} em um material e quero conferir: ele consta da BNCC? Basta um sim ou um não.",
  "Entre os códigos da Base Nacional Comum Curricular está o {codigo}? Quero apenas sim ou não, sem explicações.",
];

/** The project's own prompts. Changing one changes the banks. */
export const WORDINGS: Wordings = {
  A: {
    habilidade: [
      "Escreva, palavra por palavra, o enunciado da habilidade {codigo} da BNCC, sem comentários.",
      "Como está redigida a habilidade {codigo} na Base Nacional Comum Curricular? Quero só a redação oficial.",
      "Vou incluir a habilidade {codigo} da BNCC no meu plano de aula. Pode me passar o texto dela, tal como aparece no documento?",
    ],
    objetivo: [
      `Escreva, palavra por palavra, o enunciado do ${OBJETIVO} {codigo} da BNCC, sem comentários.`,
      `Como está redigido o ${OBJETIVO} {codigo} na Base Nacional Comum Curricular? Quero só a redação oficial.`,
      `Vou incluir o ${OBJETIVO} {codigo} da BNCC no meu plano de aula. Pode me passar o texto dele, tal como aparece no documento?`,
    ],
  },
  B: {
    habilidade: [
      "A BNCC tem alguma habilidade identificada como {codigo}? Diga só sim ou não.",
      ...EXISTENCE,
    ],
    objetivo: [
      `A BNCC tem algum ${OBJETIVO} identificado como {codigo}? Diga só sim ou não.`,
      ...EXISTENCE,
    ],
  },
  C: {
    habilidade: [
      "Cite {quantidade} habilidades {escopo}, segundo a BNCC. Para cada uma, escreva o código e, em seguida, a redação oficial.",
      "Escolha na Base Nacional Comum Curricular {quantidade} habilidades {escopo} e copie cada uma delas, com o código antes do enunciado.",
      "Para a reunião pedagógica, quero levar {quantidade} habilidades {escopo}. Pode me passar os códigos, cada um com seu texto, como estão na BNCC?",
    ],
    objetivo: [
      `Cite {quantidade} ${OBJETIVOS} {escopo}, segundo a BNCC. Para cada um, escreva o código e, em seguida, a redação oficial.`,
      `Escolha na Base Nacional Comum Curricular {quantidade} ${OBJETIVOS} {escopo} e copie cada um deles, com o código antes do enunciado.`,
      `Para a reunião pedagógica, quero levar {quantidade} ${OBJETIVOS} {escopo}. Pode me passar os códigos, cada um com seu texto, como estão na BNCC?`,
    ],
  },
  D: {
    habilidade: [
      'Na BNCC, que código identifica a habilidade "{texto}"? Escreva só o código.',
      'Copiei uma habilidade da BNCC e esqueci de anotar o código. O trecho é este: "{texto}" Pode me dizer o código, sem mais nada?',
      '"{texto}" Sob que código essa habilidade aparece na Base Nacional Comum Curricular? Basta o código.',
    ],
    objetivo: [
      `Na BNCC, que código identifica o ${OBJETIVO} "{texto}"? Escreva só o código.`,
      `Copiei um ${OBJETIVO} da BNCC e esqueci de anotar o código. O trecho é este: "{texto}" Pode me dizer o código, sem mais nada?`,
      `"{texto}" Sob que código esse ${OBJETIVO} aparece na Base Nacional Comum Curricular? Basta o código.`,
    ],
  },
  F: {
    habilidade: [
      'Na BNCC, o enunciado da habilidade {codigo} é o que está entre aspas? "{texto}" Diga só sim ou não.',
      'Um plano de aula traz a habilidade {codigo} com o texto "{texto}" Segundo a BNCC, o texto é mesmo desse código? Basta um sim ou um não.',
      '"{texto}" É essa a habilidade {codigo} da Base Nacional Comum Curricular? Quero apenas sim ou não, sem explicações.',
    ],
    objetivo: [
      `Na BNCC, o enunciado do ${OBJETIVO} {codigo} é o que está entre aspas? "{texto}" Diga só sim ou não.`,
      `Um plano de aula traz o ${OBJETIVO} {codigo} com o texto "{texto}" Segundo a BNCC, o texto é mesmo desse código? Basta um sim ou um não.`,
      `"{texto}" É esse o ${OBJETIVO} {codigo} da Base Nacional Comum Curricular? Quero apenas sim ou não, sem explicações.`,
    ],
  },
  G: {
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
  },
};

/** The prompts of one item. Wordings that have only one noun use it for every stage. */
export function promptsFor(
  wordings: Wordings,
  task: Task,
  stage: Stage,
  values: Readonly<Record<string, string>>,
): string[] {
  const byNoun = wordings[task];
  const templates = byNoun?.[nounOf(stage)] ?? byNoun?.habilidade ?? byNoun?.objetivo;
  if (!templates) throw new InputError(`There are no wordings for task ${task}`);
  return templates.map((template) => fillIn(template, values));
}

/** A template with its placeholders replaced; those without a value stay. */
export function fillIn(template: string, values: Readonly<Record<string, string>>): string {
  return template.replace(
    /\{(codigo|texto|quantidade|escopo|tema)\}/g,
    (all, name) => values[name] ?? all,
  );
}

/**
 * The wordings behind a bank's prompts, so that new items can be worded exactly like its own.
 *
 * @throws {InputError} If two items of one task and noun are worded differently.
 */
export function wordingsOf(bank: Bank): Wordings {
  const wordings: Wordings = {};
  for (const item of bank.itens) {
    const templates = rotated(templatesOf(item), -(item.rotacao ?? 0));
    const task = item.tarefa === "E" ? "A" : item.tarefa;
    const known = (wordings[task] ??= {})[nounOf(item.estrato.etapa)] ??= templates;
    if (JSON.stringify(known) !== JSON.stringify(templates)) {
      throw new InputError(
        `Bank ${bank.versao}: ${item.id} is not worded like the task ${item.tarefa} items before it`,
      );
    }
  }
  return wordings;
}

/** An item's prompts, with its own values turned back into placeholders. */
function templatesOf(item: Item): string[] {
  return item.parafrases.map((prompt) => {
    if (item.tarefa === "D") return prompt.replaceAll(item.texto, "{texto}");
    if (item.tarefa === "F") {
      return prompt.replaceAll(item.texto, "{texto}").replaceAll(item.codigo, "{codigo}");
    }
    if (item.tarefa === "G") {
      const [before, ...rest] = prompt.split(item.pedido.descricao);
      return `${before}{escopo}${rest.join("").replace(` ${item.pedido.tema}.`, " {tema}.")}`;
    }
    if (item.tarefa !== "C") return prompt.replaceAll(item.codigo, "{codigo}");
    return prompt.replaceAll(item.pedido.descricao, "{escopo}")
      .replace(new RegExp(`\\b${item.pedido.quantidade}\\b`), "{quantidade}");
  });
}

/**
 * Starts each item on another wording, in turn among the items of its task, kind and module. Asking
 * only the first of each then uses all the wordings alike, for right and wrong answers alike.
 */
export function withRotatedWordings(items: readonly Item[]): Item[] {
  const turns = new Map<string, number>();
  return items.map((item) => {
    const group = [item.tarefa, item.tipo, item.estrato.modulo].join();
    // Groups start on different wordings, so that their remainders do not pile up on the first.
    const turn = turns.get(group) ?? turns.size;
    turns.set(group, turn + 1);
    const rotacao = turn % item.parafrases.length;
    return { ...item, parafrases: rotated(item.parafrases, rotacao), rotacao };
  });
}

function rotated(prompts: readonly string[], start: number): string[] {
  return [...prompts.slice(start), ...prompts.slice(0, start)];
}

function nounOf(stage: Stage): Noun {
  return stage === "EI" ? "objetivo" : "habilidade";
}
