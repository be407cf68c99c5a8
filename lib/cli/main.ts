import config from "../../deno.json" with { type: "json" };
import { InputError } from "../base/errors.ts";
import type { Command } from "./command.ts";
import { exitCodeOf, print } from "./output.ts";

const JOBS = {
  "Check a document": ["conferir", "consultar", "mcp"],
  "Read the results": ["reproduzir", "relatorio", "exportar", "lab", "notebooks"],
  "Measure a model or a product": [
    "modelos",
    "executar",
    "importar",
    "avaliar",
    "agregar",
    "comparar",
    "estudo",
  ],
  "Make a bank of questions": ["gerar", "triar", "congelar"],
  "Publish a round": ["dados", "held-out", "publicar", "verificar", "site"],
};
const COMMANDS = Object.values(JOBS).flat();

/** By a computed path, which Deno does not follow ahead of time: no command waits for another's files. */
async function load(name: string): Promise<Command> {
  const module: { default: Command } = await import(import.meta.resolve(`./commands/${name}.ts`));
  return module.default;
}

async function printHelp(): Promise<void> {
  const width = Math.max(...COMMANDS.map((name) => name.length));
  print("Usage: bncc-benchmark <command> [flags]");
  for (const [job, names] of Object.entries(JOBS)) {
    print(`\n${job}`);
    for (const name of names) print(`  ${name.padEnd(width)}  ${(await load(name)).summary}`);
  }
  print("\nEach command has --help. --version prints the version.");
}

async function dispatch([name, ...args]: readonly string[]): Promise<number> {
  if (name === undefined || name === "--help" || name === "-h") {
    await printHelp();
    return name === undefined ? 2 : 0;
  }
  if (name === "--version") {
    print(config.version);
    return 0;
  }
  if (!COMMANDS.includes(name)) {
    throw new InputError(`Unknown command "${name}". Choose: ${COMMANDS.join(", ")}`);
  }
  return await (await load(name)).run(args);
}

/** Runs a command line, such as `["agregar", "--rodada", "r"]`, and returns its exit code. */
export function main(args: readonly string[]): Promise<number> {
  return exitCodeOf(() => dispatch(args));
}

if (import.meta.main) Deno.exit(await main(Deno.args));
