// Holds the readers to linear time: a long text at once, against the same in eight parts.
import { createChecker } from "../check/checker.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { ITEM_A, ITEM_B, ITEM_C, ITEM_D, KITES } from "../testing/small_items.ts";
import { createEvaluator } from "../tasks/evaluator.ts";
import { type Case, timed } from "./measure.ts";

const PARTS = 8;
/** Linear work gives 1, and quadratic work gives `PARTS`. */
const LIMIT = 3;

type Shape = readonly [opening: string, unit: string, closing?: string];

/** What a stuck or hostile model may write: an opening, one unit over and over, an end. */
const ANSWER_SHAPES: readonly Shape[] = [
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

export async function* linearity(): AsyncGenerator<Case> {
  const evaluate = createEvaluator(inventedKey(), { offsets: true });
  for (const item of [ITEM_A, ITEM_B, ITEM_C, ITEM_D]) {
    const name = `Task ${item.tarefa}, 1 MB`;
    yield await worstShape(name, 1_000_000, ANSWER_SHAPES, (text) => evaluate(text, item));
  }
  const key = await loadPinnedKey({ edition: CORRECTED_KEY });
  const statement = key.get("EF05MA01")?.statement ?? "";
  const planShapes = [
    `(EF05MA01) ${statement}\n`,
    `{"codigo":"EF05MA02","texto":"${statement}"},`,
    "EF05MA02 Ensaiar uma quadrilha com a turma ",
    "EF05MA01, ",
    "| EF05MA01 | tema |\n",
    "<b>*a",
    " ",
  ].map((unit): Shape => ["EF05MA01 ", unit, " EF05MA02"]);
  yield await worstShape("The checker, 400 KB", 400_000, planShapes, createChecker(key));
}

/** The case of the shape that is slowest at once, beside its parts. */
async function worstShape(
  name: string,
  size: number,
  shapes: readonly Shape[],
  read: (text: string) => unknown,
): Promise<Case> {
  let worst: { one: Case; ratio: number } | undefined;
  for (const [opening, unit, closing = ""] of shapes) {
    const sized = (length: number): string => opening + unit.repeat(length / unit.length) + closing;
    const [whole, parts] = [sized(size), Array.from({ length: PARTS }, () => sized(size / PARTS))];
    const one = {
      name: `${name} of ${JSON.stringify(unit.slice(0, 16))} / in eighths`,
      target: LIMIT,
      work: timed(() => read(whole)),
      reference: timed(() => parts.map((part) => read(part))),
    };
    const tryOnce = async (): Promise<number> => await one.work() / await one.reference();
    let ratio = await tryOnce();
    // A pause can make any shape look the worst, and hide the one that is.
    for (let again = 0; again < 2 && ratio > (worst?.ratio ?? 0); again++) {
      ratio = Math.min(ratio, await tryOnce());
    }
    if (!worst || ratio > worst.ratio) worst = { one, ratio };
  }
  return worst!.one;
}
