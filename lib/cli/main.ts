import config from "../../deno.json" with { type: "json" };
import { runProgram } from "./command.ts";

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

/** Runs a command line, such as `["agregar", "--rodada", "r"]`, and returns its exit code. */
export function main(args: readonly string[]): Promise<number> {
  return runProgram({
    name: "bncc-benchmark",
    folder: new URL("commands/", import.meta.url).href,
    commands: JOBS,
    example: "conferir plano.docx",
    version: config.version,
  }, args);
}

if (import.meta.main) Deno.exit(await main(Deno.args));
