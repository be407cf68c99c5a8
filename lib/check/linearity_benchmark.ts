import { type Benchmark, measureRatio } from "../bench/measure.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { createChecker } from "./checker.ts";

const SIZE = 400_000;
const PARTS = 8;

/** The worst of some repeated shapes, checked at once against in eight parts. Quadratic is 8×. */
const benchmark: Benchmark = async () => {
  const key = await loadPinnedKey({ edition: CORRECTED_KEY });
  const check = createChecker(key);
  const statement = key.get("EF05MA01")?.statement ?? "";
  const shapes = [
    `(EF05MA01) ${statement}\n`,
    `{"codigo":"EF05MA02","texto":"${statement}"},`,
    "EF05MA02 Ensaiar uma quadrilha com a turma ",
    "EF05MA01, ",
    "| EF05MA01 | tema |\n",
    "<b>*a",
    " ",
  ];
  const measured = await Array.fromAsync(shapes, async (shape) => {
    const textOf = (size: number): string =>
      `EF05MA01 ${shape.repeat(size / shape.length)} EF05MA02`;
    const [whole, part] = [textOf(SIZE), textOf(SIZE / PARTS)];
    const one = await measureRatio("The checker: 400 KB at once / in eighths", 3, {
      work: () => check(whole),
      reference: () => Array.from({ length: PARTS }, () => check(part)),
      repeats: 3,
    });
    return { ...one, detail: `${one.detail}, ${JSON.stringify(shape.slice(0, 14))}` };
  });
  return measured.sort((a, b) => b.value - a.value).slice(0, 1);
};

export default benchmark;
