import { InputError } from "../base/errors.ts";
import type { Command } from "./command.ts";
import { exitCodeOf, formatTable, print } from "./output.ts";

// Loaded on demand, so that no command waits for another's dependencies.
const COMMANDS = new Map<string, () => Promise<{ default: Command }>>([
  ["reproduzir", () => import("./commands/reproduzir.ts")],
  ["dados", () => import("./commands/dados.ts")],
  ["gerar", () => import("./commands/gerar.ts")],
  ["triar", () => import("./commands/triar.ts")],
  ["congelar", () => import("./commands/congelar.ts")],
  ["modelos", () => import("./commands/modelos.ts")],
  ["executar", () => import("./commands/executar.ts")],
  ["importar", () => import("./commands/importar.ts")],
  ["avaliar", () => import("./commands/avaliar.ts")],
  ["agregar", () => import("./commands/agregar.ts")],
  ["comparar", () => import("./commands/comparar.ts")],
  ["estudo", () => import("./commands/estudo.ts")],
  ["publicar", () => import("./commands/publicar.ts")],
  ["verificar", () => import("./commands/verificar.ts")],
  ["relatorio", () => import("./commands/relatorio.ts")],
  ["exportar", () => import("./commands/exportar.ts")],
  ["mcp", () => import("./commands/mcp.ts")],
  ["notebooks", () => import("./commands/notebooks.ts")],
  ["lab", () => import("./commands/lab.ts")],
  ["held-out", () => import("./commands/held_out.ts")],
]);

async function main([name, ...args]: readonly string[]): Promise<number> {
  if (name === undefined || name === "--help" || name === "-h") {
    const rows = await Array.fromAsync(
      COMMANDS,
      async ([command, load]) => [`  ${command}`, (await load()).default.summary],
    );
    print(`Usage: bncc-benchmark <command> [flags]\n\n${formatTable(rows, 2)}`);
    print("\nEach command has --help.");
    return name === undefined ? 2 : 0;
  }
  const load = COMMANDS.get(name);
  if (!load) {
    throw new InputError(`Unknown command "${name}". Choose: ${[...COMMANDS.keys()].join(", ")}`);
  }
  return await (await load()).default.run(args);
}

if (import.meta.main) Deno.exit(await exitCodeOf(() => main(Deno.args)));
