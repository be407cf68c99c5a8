import { BASELINES } from "../../providers/baselines.ts";
import { shownDefinition } from "../../providers/definition.ts";
import { endpointOf, readEnvironment, shownKeyName } from "../../providers/endpoint.ts";
import { loadRegistry } from "../../providers/registry.ts";
import { defineCommand } from "../command.ts";
import { jsonFlag, textFlag } from "../flags.ts";
import { formatTable } from "../../tables/terminal.ts";
import { print, printJson } from "../output.ts";

export default defineCommand({
  name: "modelos",
  summary: "Lists the models and baselines, and which have a key",
  example: "--registro modelos.json",
  flags: { registro: textFlag("FILE", "A JSON list of more models"), json: jsonFlag },
  run(flags) {
    const env = readEnvironment();
    const modelos = loadRegistry(flags.registro).map((model) => {
      const { url, key, keyName } = endpointOf(model, env);
      const pronto = !model.aposentado && (!keyName || key !== undefined);
      const envKey = shownKeyName(keyName, env);
      return { ...shownDefinition(model), baseUrl: url, envKey, pronto };
    });
    const baselines = BASELINES.map(({ id, definition: { descricao } }) => ({ id, descricao }));
    if (flags.json) return printJson({ modelos, baselines });

    const active = modelos.filter(({ aposentado }) => !aposentado);
    const rows = active.map(({ id, modelo, baseUrl, envKey, pronto, precos }) => [
      id,
      modelo,
      new URL(baseUrl).host || baseUrl,
      envKey ? `${envKey} ${pronto ? "is set" : "is missing"}` : "none needed",
      precos ? `${precos.entrada} / ${precos.saida}` : "unknown",
    ]);
    print(formatTable([["id", "model", "host", "key", "US$/M in / out"], ...rows], 4));
    print("\nRetired, and no longer asked:");
    print(formatTable(modelos.flatMap(({ id, aposentado: why }) => why ? [[id, why]] : []), 2));
    print("\nBaselines, which are not models and need no key:");
    print(formatTable(baselines.map(({ id, descricao }) => [id, descricao]), 2));
  },
});
