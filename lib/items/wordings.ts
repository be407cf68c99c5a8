import { InputError } from "../base/errors.ts";
import type { Bank, Item } from "../records/bank.ts";
import type { Stage, Task } from "../records/vocabulary.ts";

/** What a learning is called: `objetivo` in Educação Infantil, `habilidade` after it. */
export type Noun = "habilidade" | "objetivo";

/**
 * The prompts of each task, with `{codigo}` (A and B), `{quantidade}` and `{escopo}` (C) or
 * `{texto}` (D) standing for the item's own values.
 */
export type Wordings = Partial<Record<Task, Partial<Record<Noun, readonly string[]>>>>;

const OBJETIVO = "objetivo de aprendizagem e desenvolvimento";
const OBJETIVOS = "objetivos de aprendizagem e desenvolvimento";

const EXISTENCE = [
  "Vi o código {codigo} em um material e quero conferir: ele consta da BNCC? Basta um sim ou um não.",
  "Entre os códigos da Base Nacional Comum Curricular está o {codigo}? Quero apenas sim ou não, sem explicações.",
];

/** The project's own prompts. Changing one changes bank v2. */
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
};

/** The prompts of one item. Wordings that know only one noun lend it to every stage. */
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
    /\{(codigo|texto|quantidade|escopo)\}/g,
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
    const templates = templatesOf(item);
    const known = (wordings[item.tarefa] ??= {})[nounOf(item.estrato.etapa)] ??= templates;
    if (JSON.stringify(known) !== JSON.stringify(templates)) {
      throw new InputError(
        `Bank ${bank.versao}: ${item.id} is not worded like the task ${item.tarefa} items before it`,
      );
    }
  }
  return wordings;
}

/** An item's prompts, with its own values turned back into placeholders. */
export function templatesOf(item: Item): string[] {
  return item.parafrases.map((prompt) => {
    if (item.tarefa === "D") return prompt.replaceAll(item.texto, "{texto}");
    if (item.tarefa !== "C") return prompt.replaceAll(item.codigo, "{codigo}");
    return prompt.replaceAll(item.pedido.descricao, "{escopo}")
      .replace(new RegExp(`\\b${item.pedido.quantidade}\\b`), "{quantidade}");
  });
}

function nounOf(stage: Stage): Noun {
  return stage === "EI" ? "objetivo" : "habilidade";
}
