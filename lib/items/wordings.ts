import { InputError } from "../base/errors.ts";
import { type Task, TASKS } from "../records/vocabulary.ts";
import { type Bank, type Item, taskOf } from "../tasks/all.ts";
import { nounOf, type Wordings } from "../tasks/task.ts";

/**
 * The wordings behind a bank's prompts, so that new items can be worded exactly like its own.
 *
 * @throws {InputError} If two items of one task and noun are worded differently.
 */
export function wordingsOf(bank: Bank): Partial<Record<Task, Wordings>> {
  const wordings: Partial<Record<Task, Wordings>> = {};
  for (const item of bank.itens) {
    const { wordings: own, templateOf } = taskOf(item);
    // Tasks that share their wordings must read alike.
    const task = TASKS.find((tarefa) => taskOf({ tarefa }).wordings === own)!;
    const templates = rotated(item.parafrases, -(item.rotacao ?? 0))
      .map((prompt) => templateOf?.(prompt, item) ?? prompt.replaceAll(item.codigo!, "{codigo}"));
    const known = (wordings[task] ??= {})[nounOf(item.estrato.etapa)] ??= templates;
    if (JSON.stringify(known) !== JSON.stringify(templates)) {
      throw new InputError(
        `Bank ${bank.versao}: ${item.id} is not worded like the task ${item.tarefa} items before it`,
      );
    }
  }
  return wordings;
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
