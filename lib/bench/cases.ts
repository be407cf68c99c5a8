// The speed targets. A group is given an empty folder, and yields each case once it is set up.
import { join } from "node:path";
import { median } from "d3-array";
import { listFolder, writeAtomically } from "../base/files.ts";
import { jsonLines } from "../base/sheet_writer.ts";
import { buildPackage } from "../package/build.ts";
import { checkerPage } from "../pages/checker/page.ts";
import { LATEST_OFFICIAL_ROUND } from "../published/rounds.ts";
import { isRawAnswerFile } from "../rounds/folder.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { launchChromium } from "../testing/browser.ts";
import { conversations, planOf, READ_AND_PARSE, READ_AND_SEARCH, writeAugust } from "./inputs.ts";
import { linearity } from "./linearity.ts";
import {
  type Case,
  duration,
  inPage,
  peakMemory,
  type Process,
  run,
  type Sample,
  script,
  task,
  timed,
  untilAnswered,
  untilShown,
} from "./measure.ts";
import { runner } from "./runner.ts";

export const GROUPS: Record<string, (scratch: string) => AsyncIterable<Case>> = {
  checker,
  guard,
  linearity,
  logs,
  publishing,
  report,
  runner,
  scoring,
};

/** Writes August's answers as the round `real`, and gives the floor's time on them. */
async function floorOf(scratch: string): Promise<Sample> {
  const round = join(scratch, "real");
  await writeAugust(round, 1);
  return duration({ args: ["run", "--allow-read", script(scratch, READ_AND_PARSE), round] });
}

async function* scoring(scratch: string): AsyncGenerator<Case> {
  const reference = await floorOf(scratch);
  const on = (round: string, name: string, ...flags: string[]): Process =>
    task(name, "--rodada", round, "--resultados", scratch, ...flags);
  const fromRawAnswers = (round: string, sample: Sample): Sample => () => {
    for (const name of listFolder(join(scratch, round))) {
      if (!isRawAnswerFile(name)) Deno.removeSync(join(scratch, round, name));
    }
    return sample();
  };
  for (const [evaluator, target] of [["2", 10], ["4", 12]] as const) {
    const work = fromRawAnswers("real", duration(on("real", "avaliar", "--avaliador", evaluator)));
    yield { name: `avaliar --avaliador ${evaluator} / the floor`, target, work, reference };
  }
  yield {
    name: "agregar / the floor",
    target: 6,
    work: duration(on("real", "agregar")),
    reference,
  };

  await writeAugust(join(scratch, "large"), 10);
  const both = (round: string): Sample =>
    fromRawAnswers(
      round,
      timed(() => run(on(round, "avaliar")).then(() => run(on(round, "agregar", "--json")))),
    );
  const name = "Both, on 171,000 answers / on 17,100";
  yield { name, target: 11, work: both("large"), reference: both("real"), once: true };
  for (
    const [command = "", ...flags] of [
      ["avaliar"],
      ["agregar", "--json"],
      ["relatorio", "--saida", join(scratch, "relatorio.html")],
      ["exportar", "--saida", join(scratch, "exportado")],
      ["publicar"],
      ["verificar"],
    ]
  ) {
    const work = peakMemory(scratch, on("large", command, ...flags));
    yield {
      name: `${command}, 171,000 answers: peak memory`,
      target: 600,
      unit: "MB",
      work,
      once: true,
    };
  }
}

async function* publishing(scratch: string): AsyncGenerator<Case> {
  const reference = await floorOf(scratch);
  const site = task("site", "--saida", join(scratch, "site"));
  const report = task(
    "relatorio",
    "--rodada",
    LATEST_OFFICIAL_ROUND,
    "--saida",
    `${scratch}/r.html`,
  );
  yield {
    name: "reproduzir / the floor",
    target: 50,
    work: duration(task("reproduzir")),
    reference,
  };
  yield { name: "relatorio / the floor", target: 32, work: duration(report), reference };
  yield { name: "site / the floor", target: 120, work: duration(site), reference };
  const work = peakMemory(scratch, site);
  yield { name: "site: peak memory", target: 500, unit: "MB", work, once: true };
}

/** Each stays in force for the next. The searches come first, while they read every answer. */
const FILTERS = [
  ["busca", "frações decimais"],
  ["busca", "a"],
  ["taxa", "invencao"],
  ["veredito", "lista:inexistente"],
  ["tarefa", "C"],
  ["modelo", "sabia-4"],
];

async function* report(scratch: string): AsyncGenerator<Case> {
  const path = join(scratch, "relatorio.html");
  await run(task("relatorio", "--rodada", LATEST_OFFICIAL_ROUND, "--saida", path));
  const size = (): number => Deno.statSync(path).size / 1e6;
  yield {
    name: "The report of 17,100 answers: size",
    target: 4,
    unit: "MB",
    work: size,
    once: true,
  };

  await using browser = await launchChromium();
  const result = ".answers li";
  const opening = inPage(browser, path, (page) => untilShown(page, result));
  yield { name: "The report: until the answers show", target: 2000, unit: "ms", work: opening };
  const filtering = inPage(browser, path, async (page) => {
    await untilShown(page, result);
    const times = await Array.fromAsync(
      FILTERS,
      ([field, value]) => untilAnswered(page, { control: `#filter-${field}`, value, result }),
    );
    return Math.max(...times);
  });
  yield { name: "The report: its slowest filter", target: 200, unit: "ms", work: filtering };
}

/** `conferir` exits with 1, since it finds the wrong texts. */
const conferir = (...args: string[]): Process => ({ ...task("conferir", ...args), code: 1 });

async function* checker(scratch: string): AsyncGenerator<Case> {
  const key = await loadPinnedKey({ edition: CORRECTED_KEY });
  const folder = join(scratch, "planos");
  for (let n = 0; n < 2000; n++) writeAtomically(join(folder, `${n}.md`), planOf(key, n));
  yield {
    name: "conferir, 2,000 plans / read and search",
    target: 15,
    work: duration(conferir(folder)),
    reference: duration({
      args: ["run", "--allow-read", script(scratch, READ_AND_SEARCH), folder],
    }),
  };
  const memory = peakMemory(scratch, conferir(folder));
  yield {
    name: "conferir, 2,000 plans: peak memory",
    target: 400,
    unit: "MB",
    work: memory,
    once: true,
  };

  const path = join(scratch, "conferir.html");
  writeAtomically(path, checkerPage(key));
  // Twenty pages of 3 KB.
  const plan = Array.from({ length: 12 }, (_, n) => planOf(key, n)).join("\n");
  await using browser = await launchChromium();
  const work = inPage(browser, path, async (page) => {
    await page.fill("#text", plan);
    return untilAnswered(page, { control: "#check", result: ".note" });
  });
  yield { name: "The checker's page: a 20-page plan", target: 200, unit: "ms", work };
}

async function* guard(scratch: string): AsyncGenerator<Case> {
  const key = await loadPinnedKey({ edition: CORRECTED_KEY });
  await buildPackage(key, scratch);
  Deno.renameSync(join(scratch, "check.js"), join(scratch, "check.mjs"));
  const node = (source: string): Process => ({ program: "node", args: [script(scratch, source)] });
  const checking = (source: string): Process =>
    node(`import { check } from "./check.mjs"; ${source}`);
  const replies = Array.from({ length: 3000 }, (_, n) => planOf(key, n).slice(0, 2000));
  const timeEach = checking(
    `console.error(JSON.stringify(${JSON.stringify(replies)}.map((reply) => {
    const start = performance.now();
    check(reply);
    return performance.now() - start;
  })));`,
  );
  const each = async (): Promise<number> => median(JSON.parse(await run(timeEach)), Number) ?? NaN;
  yield { name: "check in Node, a 2 KB reply", target: 1, unit: "ms", work: each, once: true };
  for (const [kind, reply] of [["right", replies[1]], ["wrong", replies[0]]]) {
    yield {
      name: `Node to its first reply, a ${kind} one / an empty Node`,
      target: 3,
      work: duration(checking(`check(${JSON.stringify(reply)});`)),
      reference: duration(node("")),
    };
  }
}

async function* logs(scratch: string): AsyncGenerator<Case> {
  const key = await loadPinnedKey({ edition: CORRECTED_KEY });
  const memoryOn = (count: number): Sample => {
    const log = join(scratch, `${count}.jsonl`);
    writeAtomically(log, jsonLines(conversations(key, count)));
    const flags = ["--coluna=messages", "--json", "--saida", join(scratch, `${count}.csv`)];
    return peakMemory(scratch, conferir(log, ...flags));
  };
  const name = "Peak memory, 500,000 / 5,000 conversations";
  yield { name, target: 2, work: memoryOn(500_000), reference: memoryOn(5000), once: true };
}
