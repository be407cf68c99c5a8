import { basename, join } from "node:path";
import { type Measurement, measureRatio, peakMemory, runDeno } from "./measure.ts";
import { listFolder, projectPath, writeAtomically } from "../base/files.ts";
import { LATEST_OFFICIAL_ROUND, roundPins } from "../published/rounds.ts";
import { EVALUATOR_VERSIONS, PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { isRawAnswerFile } from "../rounds/folder.ts";
import { obtain } from "../sources/obtain.ts";
import { denoArguments } from "../testing/workspace.ts";

const COPIES = 10;

/** Round `real` holds the 17,100 answers; `large`, ten copies of each model under other ids. */
async function writeRounds(results: string): Promise<void> {
  for (const pin of roundPins(LATEST_OFFICIAL_ROUND)) {
    const name = basename(pin.path);
    if (!isRawAnswerFile(name)) continue;
    const text = Deno.readTextFileSync(await obtain(pin));
    writeAtomically(join(results, "real", name), text);
    for (let copy = 0; copy < COPIES; copy++) {
      writeAtomically(
        join(results, "large", name.replace("brutos-", `brutos-c${copy}-`)),
        text.replaceAll(/"modelo": ?"/g, `$&c${copy}-`),
      );
    }
  }
}

/** So that each `avaliar` starts from the raw answers alone. */
function forgetScoring(folder: string): void {
  for (const name of listFolder(folder)) {
    if (!isRawAnswerFile(name)) Deno.removeSync(join(folder, name));
  }
}

export async function measureScoring(results: string): Promise<Measurement[]> {
  await writeRounds(results);
  const task = (
    name: string,
    round: string,
    ...flags: string[]
  ): string[] => [...denoArguments(name), "--rodada", round, "--resultados", results, ...flags];
  const floor = [
    "run",
    "--allow-read",
    projectPath("lib/bench/read_and_parse.ts"),
    join(results, "real"),
  ];
  const againstFloor = (name: string, limit: number, args: string[]) =>
    measureRatio(`${name}, 17,100 answers / read and parse`, limit, {
      work() {
        if (!args.includes("agregar")) forgetScoring(join(results, "real"));
        return runDeno(args);
      },
      reference: () => runDeno(floor),
      repeats: 7,
    });
  const speeds = [
    ...await Array.fromAsync(EVALUATOR_VERSIONS, (evaluator) =>
      againstFloor(
        `avaliar --avaliador ${evaluator}`,
        evaluator === PUBLISHED_EVALUATOR ? 10 : 12,
        task("avaliar", "real", "--avaliador", evaluator),
      )),
    await againstFloor("agregar", 6, task("agregar", "real")),
  ];

  // Each command runs once on the large round, and that run gives both its time and its memory.
  const peaks: Measurement[] = [];
  const onLarge = async (name: string, ...flags: string[]): Promise<void> => {
    const value = await peakMemory(task(name, "large", ...flags));
    peaks.push({
      name: `${name}, 171,000 answers: peak memory`,
      value,
      limit: 600,
      unit: "MB",
    });
  };
  const growth = await measureRatio("avaliar and agregar, 171,000 answers / 17,100", 11, {
    async work() {
      await onLarge("avaliar");
      await onLarge("agregar", "--json");
    },
    async reference() {
      await runDeno(task("avaliar", "real"));
      await runDeno(task("agregar", "real", "--json"));
    },
    repeats: 1,
  });
  // These are not timed, so the slowest runs beside the others.
  await Promise.all([
    onLarge("relatorio", "--saida", join(results, "relatorio.html")),
    onLarge("publicar").then(() => onLarge("verificar"))
      .then(() => onLarge("exportar", "--saida", join(results, "exportado"))),
  ]);
  return [...speeds, growth, ...peaks];
}
