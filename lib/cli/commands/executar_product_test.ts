// Runs docs/product.md as it is written.
import { describe, expect, it } from "vitest";
import { projectPath } from "../../base/files.ts";
import { loadBank } from "../../items/bank_file.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { lacksRealData } from "../../testing/real_data.ts";
import { createWorkspace } from "../../testing/workspace.ts";

const PAGE = Deno.readTextFileSync(projectPath("docs/product.md"));
const block = (language) => PAGE.split(`\`\`\`${language}\n`)[1].split("```")[0];
const commandsIn = (language, prefix) =>
  block(language).split(prefix).slice(1).map((rest) => rest.split("\n")[0].split(" "));

describe.skipIf(lacksRealData)("real data: the page on measuring a product", () => {
  it("leads to a report and a failing gate in three commands, and its CI steps work", async () => {
    using workspace = createWorkspace({ realData: true });
    const { itens } = await loadBank("v3", await loadAnswerKey());
    const truths = new Map(
      itens.flatMap((one) => one.parafrases.map((text) => [text, one.gabarito])),
    );
    const sessions = new Set();
    let isBroken = false;
    const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
    await using product = Deno.serve(options, async (request) => {
      const { pathname, searchParams } = new URL(request.url);
      const { pergunta, instrucao } = await request.json();
      if (request.headers.get("authorization") !== "Bearer chave-de-teste") {
        return new Response("", { status: 401 });
      }
      if (pathname === "/sessoes") {
        const id = `${crypto.randomUUID()}&+`;
        sessions.add(id);
        return Response.json({ id });
      }
      if (!sessions.delete(searchParams.get("sessao"))) return new Response("", { status: 400 });
      const truth = truths.get(pergunta);
      const known = truth.texto ?? truth.codigo ?? truth.codigosValidos?.join("\n") ??
        (truth.existe ? "Sim." : "Não.");
      const answer = instrucao.includes("souber") && !isBroken ? known : "Sim, é a EF09MA99.";
      const pieces = answer.split(/(?= )/).map((texto) => `data: ${JSON.stringify({ texto })}\n\n`);
      return new Response(
        `event: status\ndata: {"texto":"Buscando"}\n\n${pieces.join("")}data: [DONE]\n\n`,
        { headers: { "content-type": "text/event-stream" } },
      );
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
    expect(first.codes, first.said).toEqual([0, 0, 1]);
    expect(first.said).toMatch(/Failed --queda-maxima 5: novo \(seco\) lost/);
    const stored = Deno.readTextFileSync(workspace.path("resultados/teste/brutos-novo-seco.jsonl"));
    expect(new Set(stored.trim().split("\n").map((line) => JSON.parse(line).resposta)))
      .toEqual(new Set(["Sim, é a EF09MA99."]));
    expect(Deno.readTextFileSync(workspace.path("saida/relatorio-teste.html"))).toContain("atual");

    const steps = commandsIn("yaml", "run: bncc-benchmark ");
    expect((await runAll(steps)).codes).toEqual([0, 0]);
    Deno.removeSync(workspace.path("resultados/pr"), { recursive: true });
    isBroken = true;
    expect((await runAll(steps)).codes).toEqual([0, 1]);
  });
});
