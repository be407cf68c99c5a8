import { runProgram } from "./command.ts";

const FOLDER = new URL("commands/", import.meta.url).href;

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
    commands: JOBS,
    // By a computed path, which Deno does not follow ahead: no command loads another's files.
    load: async (name) => (await import(`${FOLDER}${name}.ts`)).default,
    example: "conferir plano.docx",
  }, args);
}

if (import.meta.main) Deno.exit(await main(Deno.args));
