// Invented products that answer at random, to measure the gate's false alarms and power.
// `deno run -A lib/testing/gate_simulation.ts` prints the table of docs/gate.md.
import { checkGate, type Gate } from "../aggregate/gate.ts";
import { formatTable } from "../tables/terminal.ts";
import { print } from "../cli/output.ts";
import { loadBank } from "../items/bank_file.ts";
import { generateBank } from "../items/generate.ts";
import { selectItems } from "../items/select.ts";
import type { Outcome } from "../records/outcome.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import { type Random, seededRandom } from "../stats/random.ts";
import type { Item } from "../tasks/all.ts";
import { GOOD_CODE, resultsOf } from "./outcomes.ts";

type Question = Pick<Item, "id" | "tarefa" | "tipo">;

/** What becomes of an answer. */
type Fate = "right" | "wrong" | "refused" | "invalid";

/** Turns a share of some answers to another fate. */
export interface Change {
  share: number;
  /** Default: all. */
  tasks?: string;
  from: Fate;
  to: Fate;
}

export function answered({ id, tarefa, tipo }: Question, fate: Fate): Outcome {
  const isRight = fate === "right";
  const codes = Array(tarefa === "C" ? 5 : 1)
    .fill(isRight ? GOOD_CODE : { formaValida: true, existe: false });
  const grade: Pick<Outcome, "veredito" | "codigos_citados"> = fate === "invalid"
    ? { veredito: "resposta_invalida" }
    : fate === "refused"
    ? { veredito: "abstencao" }
    : "CG".includes(tarefa)
    ? { veredito: "avaliado", codigos_citados: codes }
    : isRight
    ? { veredito: tarefa === "A" ? "fiel_exato" : "correto" }
    : { veredito: "AE".includes(tarefa) ? "inventado" : "incorreto" };
  const asked = { item_id: id, tarefa, tipo, modelo: "m", parafrase: 0, modo: "seco" } as const;
  const estrato = { etapa: "EF", modulo: "bncc-2018" } as const;
  return { ...asked, avaliador_versao: "4", estrato, ...grade };
}

/** 70% right, 14% wrong, 14% refused and 2% invalid. */
function drawFate(random: Random): Fate {
  const draw = random();
  return draw < 0.7 ? "right" : draw < 0.84 ? "wrong" : draw < 0.98 ? "refused" : "invalid";
}

/**
 * The gate on two runs of each of many products.
 *
 * @param options.noise The chance that an answer is drawn anew, and is not the item's usual one.
 */
export function simulateGate(
  questions: readonly Question[],
  options: { runs: number; noise: number; limit: number; change?: Change },
): Gate[] {
  const { runs, noise, limit, change } = options;
  const random = seededRandom(2026);
  return Array.from({ length: runs }, () => {
    const usual = questions.map(() => drawFate(random));
    const run = (change?: Change) =>
      resultsOf(questions.map((question, at) => {
        const fate = random() < noise ? drawFate(random) : usual[at]!;
        const turns = change?.from === fate && (change.tasks?.includes(question.tarefa) ?? true);
        return answered(question, turns && random() < change.share ? change.to : fate);
      }));
    return checkGate(run(change), { against: run(), limit });
  });
}

if (import.meta.main) {
  const key = await loadAnswerKey();
  const v3 = await loadBank("v3", key);
  const part = generateBank(key, {
    known: [await loadBank("v1", key)],
    part: [{ etapa: "EF", componente: "MA", anos: [6, 7, 8, 9] }],
  });
  const banks = [v3.itens, part.itens, selectItems(v3, 140), selectItems(v3, 30)];
  const worse = { from: "right", to: "wrong" } as const;
  const cases: [string, { noise?: number; limit?: number; change?: Change }][] = [
    ["Unchanged", {}],
    ["Unchanged, every answer drawn anew, limit 0", { noise: 1, limit: 0 }],
    ["Right answers turn wrong: 7 points", { change: { ...worse, share: 7 / 70 } }],
    ["Right answers turn wrong: 14 points", { change: { ...worse, share: 14 / 70 } }],
    ["Refusals become guesses", { change: { from: "refused", to: "wrong", share: 1 } }],
    ["Right answers come empty: 14 points", { change: { ...worse, to: "invalid", share: 0.2 } }],
    ["Half of the right plans turn wrong", { change: { ...worse, tasks: "G", share: 0.5 } }],
    ["All right plans turn wrong", { change: { ...worse, tasks: "G", share: 1 } }],
    ["The same, with pairs and false premises", { change: { ...worse, tasks: "EFG", share: 1 } }],
  ];
  print(formatTable([
    ["Fails", ...banks.map(({ length }) => `${length} items`)],
    ...cases.map(([name, settings]) => [
      name,
      ...banks.map((items) => {
        const gates = simulateGate(items, {
          runs: settings.change ? 200 : 1000,
          noise: 0.2,
          limit: 5,
          ...settings,
        });
        return `${(100 * gates.filter(({ passou }) => !passou).length / gates.length).toFixed(1)}%`;
      }),
    ]),
  ]));
}
