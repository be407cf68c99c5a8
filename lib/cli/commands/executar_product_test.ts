// Runs docs/product.md as it is written.
import { describe, expect, it } from "vitest";
import { projectPath } from "../../base/files.ts";
import { loadBank } from "../../items/bank_file.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { createWorkspace } from "../../testing/workspace.ts";

const PAGE = Deno.readTextFileSync(projectPath("docs/product.md"));
const block = (language) => PAGE.split(`\`\`\`${language}\n`)[1].split("```")[0];
const commandsIn = (language, prefix) =>
  block(language).split(prefix).slice(1).map((rest) => rest.split("\n")[0].split(" "));

describe("the page on measuring a product", () => {
  it("leads to a report and a failing gate in four commands, and its CI steps work", async () => {
    using workspace = createWorkspace();
    let [isBroken, items] = [false, undefined];
    const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
    await using product = Deno.serve(options, async (request) => {
      const { pergunta, instrucao } = await request.json();
      if (request.headers.get("x-api-key") !== "chave-de-teste") {
        return new Response("", { status: 401 });
      }
      items ??= (await loadBank(workspace.path("banco.json"), inventedKey())).itens;
      const { gabarito } = items.find(({ parafrases }) => parafrases.includes(pergunta));
      const known = gabarito.texto ?? gabarito.codigo ?? gabarito.codigosValidos?.join("\n") ??
        (gabarito.existe ? "Sim." : "Não.");
      const isCareful = instrucao.includes("souber") && !isBroken;
      return Response.json({ dados: [{ texto: isCareful ? known : "Sim, é a EF09MA99." }] });
    });
    const registry = block("json").replaceAll(":8000", `:${product.addr.port}`);
    Deno.writeTextFileSync(workspace.path("produto.json"), registry);
    workspace.env.MINHA_CHAVE = "chave-de-teste";
    const runAll = async (commands) => {
      const results = [];
      for (const command of commands) results.push(await workspace.run(...command));
      const said = results.map(({ stderr }) => stderr).join("");
      return { codes: results.map(({ code }) => code), said };
    };

    const first = await runAll(commandsIn("sh", "deno task "));
    expect(first.codes, first.said).toEqual([0, 0, 0, 1]);
    expect(first.said).toMatch(/Failed --queda-maxima 5: novo \(seco\) lost/);
    expect(Deno.readTextFileSync(workspace.path("saida/relatorio-teste.html"))).toContain("atual");

    const steps = commandsIn("yaml", "run: bncc-benchmark ");
    expect((await runAll(steps)).codes).toEqual([0, 0]);
    Deno.removeSync(workspace.path("resultados/pr"), { recursive: true });
    isBroken = true;
    expect((await runAll(steps)).codes).toEqual([0, 1]);
  });
});
