import { BASELINES } from "../../providers/baselines.ts";
import { endpointOf, keyOf, readEnvironment } from "../../providers/endpoint.ts";
import { loadRegistry } from "../../providers/registry.ts";
import { defineCommand } from "../command.ts";
import { jsonFlag, textFlag } from "../flags.ts";
import { formatTable, print, printJson } from "../output.ts";

export default defineCommand({
  name: "modelos",
  summary: "Lists the models and baselines, and which have a key",
  example: "--registro modelos.json",
  flags: { registro: textFlag("FILE", "A JSON list of more models"), json: jsonFlag },
  run(flags) {
    const env = readEnvironment();
    const modelos = loadRegistry(flags.registro).map((model) => {
      const endpoint = endpointOf(model, env);
      const pronto = !endpoint.keyName || keyOf(endpoint, env) !== undefined;
      return { ...model, baseUrl: endpoint.url, envKey: endpoint.keyName, pronto };
    });
    const baselines = BASELINES.map(({ id, description }) => ({ id, descricao: description }));
    if (flags.json) return printJson({ modelos, baselines });

    const rows = modelos.map(({ id, modelo, baseUrl, envKey, pronto, precos }) => [
      id,
      modelo,
      new URL(baseUrl).host,
      envKey ? `${envKey} ${pronto ? "is set" : "is missing"}` : "none needed",
      precos ? `${precos.entrada} / ${precos.saida}` : "unknown",
    ]);
    print(formatTable([["id", "model", "host", "key", "US$/M in / out"], ...rows], 4));
    print("\nBaselines, which are not models and need no key:");
    print(formatTable(baselines.map(({ id, descricao }) => [id, descricao]), 2));
  },
});
