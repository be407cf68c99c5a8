import { parseArgs } from "node:util";
import { runProgram } from "../lib/cli/command.ts";
import { progress } from "../lib/cli/output.ts";
import { openVault } from "./vault.ts";

const PROGRAM = {
  name: "bncc-benchmark held-out",
  load: async (name: string) => (await import(`./commands/${name}.ts`)).default,
  commands: { Commands: ["iniciar", "executar", "pontuar", "verificar"] },
  example: "held-out iniciar --cofre ~/cofre-bncc",
};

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
  Deno.exit(await runProgram(PROGRAM, Deno.args).catch(crash));
}
