import { InputError } from "../base/errors.ts";
import type { Command } from "./command.ts";
import { exitCodeOf, formatTable, print } from "./output.ts";

const COMMANDS = [
  "reproduzir",
  "conferir",
  "consultar",
  "dados",
  "gerar",
  "triar",
  "congelar",
  "modelos",
  "executar",
  "importar",
  "avaliar",
  "agregar",
  "comparar",
  "estudo",
  "publicar",
  "verificar",
  "relatorio",
  "exportar",
  "site",
  "mcp",
  "notebooks",
  "lab",
  "held-out",
];

/** By a computed path, which Deno does not follow ahead of time: no command waits for another's files. */
async function load(name: string): Promise<Command> {
  const module: { default: Command } = await import(import.meta.resolve(`./commands/${name}.ts`));
  return module.default;
}

async function main([name, ...args]: readonly string[]): Promise<number> {
  if (name === undefined || name === "--help" || name === "-h") {
    const rows = await Array.fromAsync(
      COMMANDS,
      async (command) => [`  ${command}`, (await load(command)).summary],
    );
    print(`Usage: bncc-benchmark <command> [flags]\n\n${formatTable(rows, 2)}`);
    print("\nEach command has --help.");
    return name === undefined ? 2 : 0;
  }
  if (!COMMANDS.includes(name)) {
    throw new InputError(`Unknown command "${name}". Choose: ${COMMANDS.join(", ")}`);
  }
  return await (await load(name)).run(args);
}

if (import.meta.main) Deno.exit(await exitCodeOf(() => main(Deno.args)));
