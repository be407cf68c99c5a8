// Records what a release offers and what it writes, for release_test.ts. Run it once per release,
// on a checkout of that release, and never edit the record afterwards:
//   deno run -A lib/release_recorder.ts CHECKOUT
// It drives the checkout's own commands on the invented curriculum, against a stand-in for the
// APIs, and keeps their files in lib/release/VERSION. No answer in them is a model's.
import { cpSync, globSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { exists, projectPath, writeAtomically } from "./base/files.ts";
import { parseJson, readJson, writeJson } from "./base/json.ts";
import { apiError, startApiStandIn } from "./testing/api_stand_in.ts";
import { createWorkspace, outcomeOf, type Workspace } from "./testing/workspace.ts";

const ConfigSchema = z.object({
  version: z.string(),
  exports: z.record(z.string(), z.string()),
  tasks: z.record(z.string(), z.string()),
});
const DocSchema = z.object({
  nodes: z.record(z.string(), z.object({ symbols: z.array(z.object({ name: z.string() })) })),
});

/** What programs and scripts can name, as lists under headings such as `flags of gerar`. */
export async function surfaceOf(checkout: string): Promise<Record<string, string[]>> {
  const { exports, tasks } = readJson(ConfigSchema, join(checkout, "deno.json"));
  const surface: Record<string, string[]> = {
    "entry points": Object.keys(exports),
    tasks: Object.keys(tasks),
  };
  const modules = { ...exports, "held-out-tools": "held-out-tools/mod.ts" };
  for (const [entry, module] of Object.entries(modules)) {
    const { nodes } = parseJson(DocSchema, await deno(checkout, ["doc", "--json", module]), module);
    const names = Object.values(nodes).flatMap(({ symbols }) => symbols.map(({ name }) => name));
    const keys = `console.log(Object.keys(await import("./${module}")).join(" "))`;
    const values = (await deno(checkout, ["eval", keys])).match(/\S+/g) ?? [];
    surface[`values of ${entry}`] = values;
    surface[`names of ${entry}`] = names.sort();
  }
  async function readHelp(...command: string[]): Promise<void> {
    const help = await deno(checkout, ["run", "-A", "lib/cli/main.ts", ...command, "--help"]);
    const name = ["bncc-benchmark", ...command].join(" ");
    if (help.includes("<command>")) {
      const commands = help.match(/(?<=^ {2})[a-z][\w-]*/gm) ?? [];
      surface[`commands of ${name}`] = commands;
      for (const inner of commands) await readHelp(...command, inner);
    } else {
      // A flag that takes a value ends in "=".
      const flags = help.matchAll(/^ {2}(--[\w-]+)( \S)?/gm);
      surface[`flags of ${name}`] = Array.from(
        flags,
        ([, flag, value]) => flag + (value ? "=" : ""),
      );
    }
  }
  await readHelp();
  return surface;
}

async function deno(
  cwd: string,
  args: string[],
  { env = {}, exitCode = 0 }: { env?: Record<string, string>; exitCode?: number } = {},
): Promise<string> {
  const options = { args, cwd, env, stdout: "piped", stderr: "piped" } as const;
  const { code, stdout, stderr } = await outcomeOf(
    new Deno.Command(Deno.execPath(), options).spawn(),
  );
  if (code !== exitCode) throw new Error(`${args.join(" ")} exited with ${code}:\n${stderr}`);
  return stdout;
}

type Run = (command: string, exitCode?: number) => Promise<string>;

/** The files under a folder, with their text, by relative path. */
export function textsUnder(folder: string): Record<string, string> {
  const files = globSync("**", { cwd: folder }).sort()
    .filter((file) => Deno.statSync(join(folder, file)).isFile);
  return Object.fromEntries(files.map((file) => [file, Deno.readTextFileSync(join(folder, file))]));
}

async function writeBanks(space: Workspace, run: Run): Promise<void> {
  const sizes = "--a 2 --b-real 1 --falso-extensao 1 --falso-profundo 1 --falso-combinacao 0";
  await run(`gerar --seed 1 ${sizes} --c 1 --d 1 --especial 0 --saida banco.json`);
  await run("triar --itens banco.json");
  const categories = ["limpo", "cinzenta-federal"];
  const sheet = Deno.readTextFileSync(space.path("triagem.csv"))
    .replace(/;;;;/g, () => `;${categories.shift()};caderno do coreto;equipe;não há menção`);
  writeAtomically(space.path("triagem.csv"), sheet);
  await run("triar --itens banco.json --arquivo triagem.csv --saida banco-triado.json");
  await run("congelar --itens banco-triado.json");
}

async function writeRounds(space: Workspace, run: Run): Promise<void> {
  let credit = Infinity;
  await using api = startApiStandIn(({ model, prompt }) => {
    if (credit-- <= 0) return apiError(402, "no credit");
    if (model === "juiz") return "Parcial.";
    return prompt.length % 3 ? "Sim. EF01MA01: Reconhecer muitas coisas da vida." : "Não sei.";
  });
  Object.assign(space.env, api.env);
  writeJson(space.path("registro.json"), [
    api.model("openai-compat", { id: "eco" }),
    api.model("anthropic", { id: "eco-2" }),
    api.model("openai-compat", { id: "juiz", modelo: "juiz" }),
  ]);
  const ask = "executar --registro registro.json --itens banco-triado.json --parafrases 1";

  await run(`${ask} --rodada selada --modelos eco,base-gabarito`);
  await run("avaliar --rodada selada");
  await run("publicar --rodada selada");

  await run(`${ask} --rodada aberta --modelos eco,eco-2 --lote`, 1);
  const batches = api.batches.all.map(({ id, api, requests, metadata }) => (
    { id, api, requests, metadata }
  ));
  writeJson(space.path("lotes-no-servico.json"), batches);

  const guess = "Reconhecer muitas coisas importantes para a vida em sociedade, dia após dia.";
  const rows = [`a-001;1;${guess}`, "a-002;1;Não sei.", "b-001;1;Sim."];
  writeAtomically(space.path("respostas.csv"), `item_id;parafrase;resposta\n${rows.join("\n")}\n`);
  await run("importar --rodada importada --arquivo respostas.csv --modelo meu --itens banco.json");
  await run("avaliar --rodada importada --avaliador 2 --juiz juiz --registro registro.json");
  await run("agregar --rodada importada");

  credit = 3;
  await run(`${ask} --rodada parcial --modelos eco --concorrencia 1`, 1);
}

/**
 * A rehearsal, whose secret is public. It needs 200 items, so what can be made again is left out:
 * the bank, and all but the first of a baseline's answers. The rest goes in one plain-text file,
 * since the guard proves a tracked vault against the pinned key; the test has it prove this one.
 */
async function packVault(space: Workspace, run: Run): Promise<Record<string, string>> {
  await run("gerar --seed 1 --saida grande.json");
  await run("held-out iniciar --cofre ensaio/cofre --itens grande.json --ensaio");
  const place = "--cofre ensaio/cofre --resultados ensaio --rodada r";
  await run(`held-out executar ${place} --modelos base-gramatica --parafrases 1`);
  await run(`held-out pontuar ${place}`);
  const files = Object.entries(textsUnder(space.path("ensaio")))
    .filter(([file]) => !/(banco-publico|itens)\.json$/.test(file))
    .map(([file, text]) => [file, file.includes("brutos-") ? text.replace(/\n[^]*/, "\n") : text]);
  return Object.fromEntries(files);
}

async function record(checkout: string): Promise<void> {
  const config = join(checkout, "deno.json");
  const target = projectPath(`lib/release/${readJson(ConfigSchema, config).version}`);
  if (exists(target)) throw new Error(`${target} exists, and a release's record never changes`);
  using space = createWorkspace();
  const main = ["run", "-A", "--config", config, join(checkout, "lib/cli/main.ts")];
  const run: Run = (command, exitCode) =>
    deno(space.folder, [...main, ...command.split(" ")], { env: space.env, exitCode });

  await writeBanks(space, run);
  await writeRounds(space, run);
  writeJson(space.path("ensaio.json"), await packVault(space, run));
  writeJson(space.path("nomes.json"), await surfaceOf(checkout));
  for (const name of ["ensaio", "grande.json", "gabarito.json", "cache"]) {
    rmSync(space.path(name), { recursive: true, force: true });
  }
  cpSync(space.folder, target, { recursive: true });
}

if (import.meta.main) await record(resolve(Deno.args[0] ?? "."));
