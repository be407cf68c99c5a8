// Whole processes, from start to exit, against loopback servers.
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { writeJson } from "../base/json.ts";
import { projectPath } from "../base/files.ts";
import { PROVIDERS } from "../providers/definition.ts";
import { type ApiStandIn, startApiStandIn } from "../testing/api_stand_in.ts";
import { writeInventedBank } from "../testing/trial_round.ts";
import { createWorkspace, outcomeOf } from "../testing/workspace.ts";
import { type Case, duration, type Sample, script, timed } from "./measure.ts";

const CALLS = 900;
const AT_ONCE = 32;
const LATENCY_MS = 50;

/** Four providers of unlike speed, at the default concurrency. The last is the slowest. */
const LATENCIES_MS = [20, 30, 40, 50];

/** The least that any program on the SDK must do for the same calls. */
const bareLoop = (url: string): string => `
  import OpenAI from "openai";
  const client = new OpenAI({ baseURL: "${url}/v1", apiKey: "none" });
  let started = 0;
  await Promise.all(Array.from({ length: ${AT_ONCE} }, async () => {
    while (started++ < ${CALLS}) {
      const messages = [{ role: "user", content: "O código EF01MA01 existe?" }];
      await client.chat.completions.create({ model: "m", messages, max_tokens: 1024 });
    }
  }));`;

const bareFetchLoop = (url: string): string => `
  let started = 0;
  await Promise.all(Array.from({ length: ${AT_ONCE} }, async () => {
    while (started++ < ${CALLS}) {
      const body = JSON.stringify({ pergunta: "O código EF01MA01 existe?" });
      await (await fetch("${url}", { method: "POST", body })).json();
    }
  }));`;

export async function* runner(scratch: string): AsyncGenerator<Case> {
  await using servers = new AsyncDisposableStack();
  const serve = (ms: number): ApiStandIn =>
    servers.use(startApiStandIn(() => delay(ms, "Sim."), { key: null }));
  const single = serve(LATENCY_MS);
  const four = PROVIDERS.map((name, index) => serve(LATENCIES_MS[index] ?? 0).model(name));
  const product = servers.use(Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => {
      await request.json();
      return Response.json(await delay(LATENCY_MS, { texto: "Sim." }));
    },
  ));
  const baseUrl = `http://127.0.0.1:${product.addr.port}/`;
  const http = {
    id: "produto",
    provedor: "http",
    baseUrl,
    corpo: { pergunta: "{{prompt}}" },
    caminhoResposta: "texto",
  };

  using workspace = createWorkspace();
  const registry = join(scratch, "modelos.json");
  writeJson(registry, [single.model("openai-compat", { id: "unico" }), http, ...four]);
  const fixed = ["--registro", registry, "--itens", writeInventedBank(scratch)];
  let rounds = 0;
  const execute = (...flags: string[]): Sample =>
    timed(async () => {
      const child = workspace.spawn("executar", "--rodada", `r${rounds++}`, ...fixed, ...flags);
      const { code, stderr } = await outcomeOf(child);
      if (code !== 0) throw new Error(stderr);
    });
  const bare = (source: string): Sample =>
    duration({
      args: ["run", "-A", "--config", projectPath("deno.json"), script(scratch, source)],
    });

  yield {
    name: `${CALLS} calls, ${AT_ONCE} at once / a bare SDK loop`,
    target: 1.3,
    work: execute("--modelos", "unico", "--concorrencia", `${AT_ONCE}`),
    reference: bare(bareLoop(single.url)),
  };
  yield {
    name: "The same to an http product / a bare fetch loop",
    target: 1.3,
    work: execute("--modelos", "produto", "--concorrencia", `${AT_ONCE}`),
    reference: bare(bareFetchLoop(baseUrl)),
  };
  yield {
    name: "Four providers together / the slowest alone",
    target: 1.2,
    work: execute("--modelos", PROVIDERS.join()),
    reference: execute("--modelos", PROVIDERS.at(-1) ?? ""),
    once: true,
  };
}
