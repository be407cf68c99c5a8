import { parseArgs } from "node:util";
import { InputError } from "../lib/base/errors.ts";
import type { Command } from "../lib/cli/command.ts";
import { exitCodeOf, formatTable, print, progress } from "../lib/cli/output.ts";
import executar from "./commands/executar.ts";
import iniciar from "./commands/iniciar.ts";
import pontuar from "./commands/pontuar.ts";
import verificar from "./commands/verificar.ts";
import { openVault } from "./vault.ts";

const COMMANDS = new Map<string, Command>(
  Object.entries({ iniciar, executar, pontuar, verificar }),
);

async function main([name, ...args]: readonly string[]): Promise<number> {
  if (name === "--") return await main(args);
  const command = COMMANDS.get(name ?? "");
  if (command) return await command.run(args);
  if (name !== undefined && name !== "--help" && name !== "-h") {
    throw new InputError(`Unknown command "${name}". Choose: ${[...COMMANDS.keys()].join(", ")}`);
  }
  const rows = Array.from(COMMANDS, ([step, { summary }]) => [`  ${step}`, summary]);
  print(`Usage: bncc-benchmark held-out <command> [flags]\n\n${formatTable(rows, 2)}`);
  print("\nEach command has --help.\n\nExample: deno task held-out iniciar --cofre ~/cofre-bncc");
  return name === undefined ? 2 : 0;
}

/** The runtime would print an unexpected error whole, and its message could hold anything. */
function crash(error: unknown): never {
  const kind = error instanceof Error ? error.constructor.name : "failure";
  progress(
    isRehearsal() ? Deno.inspect(error) : `error: unexpected ${kind}. Its details may quote a ` +
      "private item and are withheld. A rehearsal (held-out iniciar --ensaio) would show them",
  );
  Deno.exit(1);
}

function isRehearsal(): boolean {
  try {
    const options = { cofre: { type: "string" } } as const;
    const { cofre } = parseArgs({ args: Deno.args, options, strict: false }).values;
    return openVault(String(cofre)).set.ensaio;
  } catch {
    return false;
  }
}

if (import.meta.main) {
  addEventListener("error", ({ error }) => crash(error));
  addEventListener("unhandledrejection", ({ reason }) => crash(reason));
  Deno.exit(await exitCodeOf(() => main(Deno.args)).catch(crash));
}
