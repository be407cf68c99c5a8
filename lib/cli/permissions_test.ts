// Other tests call commands with every permission. Here each task has only its own.
import { cpSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { projectPath, writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { saveBank } from "../items/bank_file.ts";
import { generateBank } from "../items/generate.ts";
import { selectItems } from "../items/select.ts";
import { triageSheet } from "../items/triage.ts";
import { isInstalled } from "../jupyter/environment.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { skipUnless } from "../testing/real_data.ts";
import {
  createWorkspace,
  denoArguments,
  environmentWithoutKeys,
  outcomeOf,
  OWN_PROCESS,
} from "../testing/workspace.ts";
import config from "../../deno.json" with { type: "json" };

const ASK = "executar --rodada r --registro m.json --itens b.json --limite 12 --modelos";

/**
 * The lines of each set of permissions, with their exit codes. A format that loads a library of its
 * own has a line.
 */
const STEPS = [
  [["modelos --registro m.json", 0]],
  [
    [`${ASK} anthropic,openai-compat`, 0],
    [`${ASK} anthropic,openai-compat --modo grounded`, 0],
  ],
  [["avaliar --rodada r --avaliador 2 --juiz juiz --registro m.json", 0]],
  [
    ["conferir planos --saida c.html", 1],
    ["conferir planos/plano.xlsx --saida c.xlsx", 1],
    ["conferir --pagina p.html", 0],
    ["consultar EF01MA01", 0],
    [`consultar ${inventedKey().get("EF01MA01").statement}`, 0],
    ["gerar --desenho v2 --saida novo.json", 0],
    ["triar --itens novo.json --saida nova.csv", 0],
    ["triar --itens novo.json --arquivo triagem.csv", 0],
    ["congelar --itens novo.json", 0],
    ["exportar --formato prompts --itens b.json --limite 12 --saida p.csv", 0],
    ["importar --rodada i --itens b.json --modelo bot --arquivo r.csv", 0],
    ["agregar --rodada r", 0],
    ["comparar --rodada r", 0],
    ["estudo --rodada r", 0],
    ["exportar --rodada r", 0],
    ["exportar --rodada r --formato xlsx", 0],
    ["exportar --rodada r --parte dados --saida d.parquet", 0],
    ["exportar --rodada r --parte dispersao --saida f.png", 0],
    ["relatorio --rodada r", 0],
    ["publicar --rodada r", 0],
    ["verificar", 0],
  ],
];

/** The bank that `gerar --desenho v2` gives, and its two sheets as people would fill them. */
function writeInputs(space) {
  const bank = generateBank(inventedKey(), { design: "v2" });
  saveBank(space.path("b.json"), bank);
  writeAtomically(space.path("triagem.csv"), triageSheet(bank).replaceAll(";;;;", ";limpo;;;"));
  const rows = selectItems(bank, 12).map(({ id }) => `${id};0;Não sei.\n`);
  writeAtomically(space.path("r.csv"), ["item_id;parafrase;resposta\n", ...rows]);
}

/** Runs commands in one process, with the permissions that their tasks have in common. */
function runTogether(space, commands) {
  const sets = commands.map(([task]) => /-P=\w+/.exec(config.tasks[task])[0]);
  expect(new Set(sets).size, commands.join("\n")).toBe(1);
  const script = `
    import { main } from ${JSON.stringify(new URL("main.ts", import.meta.url))};
    for (const args of ${JSON.stringify(commands)}) console.log("exit " + await main(args));`;
  Deno.writeTextFileSync(space.path("lines.js"), script);
  return runDeno(space, [...denoArguments(commands[0][0]).slice(0, -2), "lines.js"]);
}

function runDeno({ folder, env }, args) {
  const options = { cwd: folder, clearEnv: true, env: { ...environmentWithoutKeys(), ...env } };
  const pipes = { stdin: "null", stdout: "piped", stderr: "piped" };
  return outcomeOf(new Deno.Command(Deno.execPath(), { args, ...options, ...pipes }).spawn());
}

describe("under its own permissions", () => {
  it("every task is run somewhere", () => {
    const tasks = Object.keys(config.tasks).filter((task) => config.tasks[task].includes(" -P="));
    const here = [...STEPS.flat().map(([line]) => line.split(" ")[0]), "lab"];
    // held-out-tools/main_test.ts runs this one.
    here.push("held-out");
    expect(tasks.filter((task) => ![...here, ...OWN_PROCESS].includes(task)))
      .toEqual(["notebooks"]);
    expect(Deno.readTextFileSync(projectPath(".ci/run"))).toContain("deno task notebooks");
  });

  it("each command does its work", async () => {
    using space = createWorkspace();
    await using api = startApiStandIn(({ model }) =>
      model === "juiz" ? "Parcial." : "Sim. EF01MA01: Reconhecer muitas coisas."
    );
    Object.assign(space.env, api.env);
    const judge = api.model("anthropic", { id: "juiz", modelo: "juiz" });
    writeJson(space.path("m.json"), [api.model("anthropic"), api.model("openai-compat"), judge]);
    for (const name of ["plano.docx", "plano.odt", "plano.pdf", "plano.xlsx"]) {
      cpSync(projectPath(`lib/documents/samples/${name}`), space.path("planos", name));
    }
    writeInputs(space);
    for (const lines of STEPS) {
      const { stdout, stderr } = await runTogether(space, lines.map(([line]) => line.split(" ")));
      const codes = stdout.match(/(?<=^exit )\d+$/gm)?.map(Number) ?? [];
      expect(lines.map(([line], at) => [line, codes[at]]), stderr).toEqual(lines);
      // A refusal that a command catches would still be shown, as a warning or an unread file.
      expect(stdout + stderr).not.toMatch(/Requires \w+ access|NotCapable/);
    }
  });

  it("a command fails without one that it needs", async () => {
    using space = createWorkspace();
    const args = denoArguments("gerar").map((word) => word.replace(/^-P=.*/, "-P=keys"));
    const { code, stderr } = await runDeno(space, args);
    expect(code).toBe(2);
    expect(stderr).toMatch(/Requires write access/);
  });

  it.skipIf(skipUnless(isInstalled("lab"), "JupyterLab"))("lab serves until Ctrl-C", async () => {
    // For the user's own cache, in which JupyterLab is installed.
    using space = createWorkspace({ realData: true });
    const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    probe.close();
    const { port } = probe.addr;
    await using lab = space.spawn("lab", `--porta=${port}`, "--sem-navegador", "--allow-root");
    let said = "";
    for await (const text of lab.stderr.pipeThrough(new TextDecoderStream())) {
      const wasUp = said.includes(`:${port}/`);
      said += text;
      if (!wasUp && said.includes(`:${port}/`)) lab.kill("SIGINT");
    }
    expect((await lab.status).code, said).toBe(130);
  });
});
