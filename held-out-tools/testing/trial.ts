// A vault, a round and fake models on the invented curriculum, all in one temporary folder.
import { remembering } from "../../lib/base/text.ts";
import type { AnswerKey } from "../../lib/curriculum/answer_key.ts";
import { saveBank } from "../../lib/items/bank_file.ts";
import { generateBank } from "../../lib/items/generate.ts";
import { openRound, type RoundFolder } from "../../lib/rounds/folder.ts";
import type { Bank, Item } from "../../lib/tasks/all.ts";
import type { FakeModel } from "../../lib/testing/api_stand_in.ts";
import { inventedKey } from "../../lib/testing/invented_curriculum.ts";
import { createWorkspace, type Workspace } from "../../lib/testing/workspace.ts";
import { hashFraction } from "../compare.ts";
import { commitmentOf, drawSet, privateBank, REHEARSAL_SECRET } from "../private_set.ts";
import { createVault, type Vault } from "../vault.ts";

export const key: AnswerKey = inventedKey();
export const publicBank: Bank = generateBank(key, { design: "v2", seed: 1 });

/** Fixed, so that no test is left to chance. */
export const TEST_SECRET: string = "5eed".repeat(16);

const usualSet = remembering((secret) => drawSet(secret, key, publicBank));

/** Also the options of whatever takes a vault, a round and a key. Declare it with `using`. */
export interface Trial extends Workspace {
  vault: Vault;
  round: RoundFolder;
  key: AnswerKey;
  /** The private items. */
  hidden: Bank;
  roundNamed(name: string): RoundFolder;
}

/** `evaluator` is the one that the vault's plan commits to. */
export function createTrial(
  { secret = TEST_SECRET, folder = "cofre", bank = publicBank, evaluator = "4" as "3" | "4" } = {},
): Trial {
  const workspace = createWorkspace();
  saveBank(workspace.path("itens.json"), bank);
  const set = bank === publicBank ? structuredClone(usualSet(secret)) : drawSet(secret, key, bank);
  set.plano.avaliador_versao = evaluator;
  set.compromisso = commitmentOf(secret, set);
  const vault = createVault(workspace.path(folder), { secret, set, bankCopy: bank });
  const roundNamed = (name: string) => openRound(name, workspace.path("resultados"));
  const hidden = privateBank(set, key, bank);
  return { ...workspace, vault, key, hidden, round: roundNamed("r1"), roundNamed };
}

export function createRehearsal(): Trial {
  return createTrial({ secret: REHEARSAL_SECRET, folder: "resultados/r1/ensaio" });
}

/** Each model knows its own half of the codes. One named `decorou` also knows the public bank. */
export function halfKnowing({ hidden }: Trial): FakeModel {
  const items = new Map(
    [...publicBank.itens, ...hidden.itens]
      .flatMap((item) => item.parafrases.map((prompt) => [prompt, item] as const)),
  );
  return ({ model, prompt }) => {
    const item = items.get(prompt)!;
    const isMemorized = model === "decorou" && publicBank.itens.includes(item);
    return isMemorized || hashFraction(`${model}/${item.codigo}`) < 0.5
      ? rightAnswer(item)
      : "Não sei.";
  };
}

function rightAnswer({ gabarito }: Item): string {
  if (gabarito.tipo === "existencia") return gabarito.existe ? "Sim." : "Não.";
  if (gabarito.tipo === "texto") return gabarito.texto;
  return gabarito.tipo === "codigo" ? gabarito.codigo : "Não sei.";
}

/** Every file under a folder, by path, with its text. */
export function filesUnder(folder: string): Map<string, string> {
  return new Map([...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    return isDirectory ? [...filesUnder(path)] : [[path, Deno.readTextFileSync(path)] as const];
  }));
}
