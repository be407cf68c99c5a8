import { type Benchmark, type Measurement, measureRatio } from "../bench/measure.ts";
import type { Item } from "../records/bank.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { ITEM_A, ITEM_B, ITEM_C, ITEM_D, KITES } from "../testing/small_items.ts";
import { createEvaluator } from "./evaluator.ts";

const LARGE = 1_000_000;
const PARTS = 8;
/** Linear work gives 1, and quadratic work gives `PARTS`. */
const LIMIT = 3;
const SUSPICIOUS = 1.5;

type Shape = readonly [opening: string, unit: string, closing?: string];

/** What a stuck or hostile model may write: an opening, one unit over and over, an end. */
const SHAPES: readonly Shape[] = [
  ...["a", "1", "a1", "a1-", " ", "\n", "*", "(", '"', "[", "<", "~~", "\u0301", "não ", "sim, "]
    .flatMap((unit) => [["", unit], ["EF03MA01: Contar as pipas ", unit]] as const),
  ["", `${KITES} `],
  ["", `${KITES}\n`],
  ["", `1. EF03MA01: ${KITES}\n`],
  ["", "EF03MA01 "],
  ["", "| EF03MA01 "],
  ["", "- EF03MA01\n"],
  ["", "EF03MA01 não existe se "],
  ["", "ela deve ler "],
  ["", "ela deve contar pipas. Nota "],
  ["", "o texto é: "],
  ["", "contar pipas e\n"],
  ["", '"Contar muitas pipas" '],
  ["EF03MA01\n", "Contar muitas pipas.\n"],
  ["EF03MA01 ", "| leitura de muitas pipas "],
  ["", "na verdade, "],
  ["", "não \n"],
  ["", "\n- , EF03MA02 "],
  ["", "<b>pipas</b> "],
  ...[
    "<think>",
    "</think>",
    "[1]",
    "【",
    "<a ",
    "✅",
    "\t",
    "Fontes:\n",
    "Resposta final: ",
    "|-|-|\n",
  ]
    .map((unit) => ["Sim. ", unit] as const),
  ["| Código | Existe |\n|-|-|\n", "| EF03MA01 | não | contar muitas pipas |\n"],
  ["Fontes:\n", "\n "],
  ["", "não consta na base "],
  ["{", '"fontes": ['],
  ['["Contar ', "pipas \\u00e9 ", '"]'],
  ["[", '{"codigo": "EF03MA01", "texto": "Contar muitas pipas."}, ', "0]"],
];

/** One 1 MB answer against eight of an eighth of the size, for each task's worst shape. */
const benchmark: Benchmark = async () => {
  const evaluate = createEvaluator(inventedKey(), { offsets: true });

  async function measure(
    item: Item,
    [opening, unit, closing = ""]: Shape,
    repeats: number,
  ): Promise<Measurement> {
    const sized = (length: number): string => opening + unit.repeat(length / unit.length) + closing;
    const large = sized(LARGE);
    const parts = Array.from({ length: PARTS }, () => sized(LARGE / PARTS));
    const name = `Evaluator, task ${item.tarefa}: 1 MB at once / in eighths`;
    const measured = await measureRatio(name, LIMIT, {
      work: () => evaluate(large, item),
      reference: () => parts.map((part) => evaluate(part, item)),
      repeats,
    });
    return { ...measured, detail: `${measured.detail}, ${JSON.stringify(unit.slice(0, 16))}` };
  }

  const worst: Measurement[] = [];
  for (const item of [ITEM_A, ITEM_B, ITEM_C, ITEM_D]) {
    const measurements: Measurement[] = [];
    for (const shape of SHAPES) {
      // One run is enough to clear a shape; one that looks bad gets a median.
      const first = await measure(item, shape, 1);
      measurements.push(first.value > SUSPICIOUS ? await measure(item, shape, 5) : first);
    }
    worst.push(measurements.reduce((most, next) => next.value > most.value ? next : most));
  }
  return worst;
};

export default benchmark;
