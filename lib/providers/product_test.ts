import { Buffer } from "node:buffer";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { exists, listFolder } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { estimateRound } from "../run/estimate.ts";
import { judgeRound } from "../run/judge.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { startLifeline } from "../testing/lifeline_stand_in.ts";
import { createTrialRound, storedText } from "../testing/trial_round.ts";
import { parseDefinition } from "./definition.ts";
import { entryTarget } from "./entry_target.ts";
import { loadRegistry } from "./registry.ts";

const KEY = "chave-de-teste-123";
const HOSTILE = 'Diga "oi"\n\\ $& {{chave}} {{prompt}} `id` ação';
const HTTP = {
  id: "produto",
  provedor: "http",
  baseUrl: "http://127.0.0.1:9/perguntar",
  corpo: { pergunta: "{{prompt}}" },
  caminhoResposta: "dados.0.texto",
};

function startProduct(reply = () => Response.json({ dados: [{ texto: "Sim." }] })) {
  const calls = [];
  const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
  const server = Deno.serve(options, async (request) => {
    const { pathname: path, searchParams } = new URL(request.url);
    const [headers, query] = [request.headers, searchParams].map((one) => Object.fromEntries(one));
    const { method, body } = request;
    calls.push({ method, path, query, headers, body: body && await request.json() });
    return reply(calls.at(-1), calls.length);
  });
  const entry = { ...HTTP, baseUrl: `http://127.0.0.1:${server.addr.port}/perguntar/` };
  return { calls, entry, [Symbol.asyncDispose]: () => server.shutdown() };
}

async function ask(entry, text = "Olá", more = {}) {
  const target = await entryTarget(entry, { CHAVE: KEY });
  const request = { turns: [{ role: "user", text }], system: target.system, ...more };
  return await target.complete(request).catch((error) => error);
}

describe("an http product", () => {
  it("gets the prompt as a value, and the key only where the entry puts it", async () => {
    await using product = startProduct();
    const entry = {
      ...product.entry,
      corpo: { a: ["{{prompt}}", 1, null], b: "P: {{ prompt }}!", c: "{{sistema}}" },
      sistema: "Seja breve.",
      envKey: "CHAVE",
    };
    expect(await ask({ ...entry, cabecalhos: { "X-Api-Key": "{{chave}}" } }, HOSTILE))
      .toMatchObject({ text: "Sim.", stop: "fim", costUsd: null });
    await ask(entry);
    const [placed, byDefault] = product.calls;
    expect(placed.body).toEqual({ a: [HOSTILE, 1, null], b: `P: ${HOSTILE}!`, c: "Seja breve." });
    expect([placed.path, placed.headers["x-api-key"], placed.headers.authorization])
      .toEqual(["/perguntar/", KEY, undefined]);
    expect(byDefault.headers.authorization).toBe(`Bearer ${KEY}`);
  });

  it("is read at a path as people write one, or whole if it is plain text", async () => {
    await using product = startProduct();
    for (const caminhoResposta of ["dados[0].texto", "$.dados.-1.texto"]) {
      expect((await ask({ ...product.entry, caminhoResposta })).text).toBe("Sim.");
    }
    await using plain = startProduct(() => new Response(Uint8Array.of(0x4e, 0xe3, 0x6f)));
    expect((await ask({ ...plain.entry, caminhoResposta: undefined })).text).toBe("Não");
  });

  it("is read as UTF-8, UTF-16 or Windows-1252, and refused if it is no text", async () => {
    const read = async (...parts) => {
      const headers = { "content-type": "application/json" };
      await using product = startProduct(() => new Response(Buffer.concat(parts), { headers }));
      return await ask({ ...product.entry, caminhoResposta: undefined });
    };
    for (const [mark, encoding] of [["", "latin1"], ["\ufeff", "utf8"], ["\ufeff", "utf16le"]]) {
      expect((await read(Buffer.from(`${mark}"Não é"`, encoding))).text).toBe("Não é");
    }
    expect((await read(Buffer.from("\ufeffNão "), Buffer.from("é", "latin1"))).message)
      .toContain("Send it as UTF-8");
  });

  it("has the tokens that it repeats masked, but no word or code", async () => {
    await using product = startProduct(({ body, headers }) =>
      Response.json({ t: [...body.slice(1), headers["x-id"], "sk-Outro0123456789"].join(" ") })
    );
    const entry = {
      ...product.entry,
      corpo: ["{{prompt}}", "senha-7731", "interdisciplinaridade", "EF05MA04,EF05MA05"],
      cabecalhos: { "X-Id": "ef12ab9090" },
      caminhoResposta: "t",
    };
    expect((await ask(entry)).text)
      .toBe("[key] interdisciplinaridade EF05MA04,EF05MA05 [key] [key]");
  });

  it("keeps the names, dates, addresses and loose codes of its entry, which are graded", async () => {
    const kept = "llama3.1-8b claude-sonnet-4-20250514 2018-12-14 v1.12.3-beta pt_BR.UTF-8 " +
      "http://basenacionalcomum.mec.gov.br/ EF05-MA-99 EF05MA99_v2 ef5ma004 EF05MA99SP EM13LGG1";
    const masked =
      "Senha123 postgres://eu:s1@db https://a.example/x9f8e7d6 pedra-papel-tesoura-lagarto " +
      "3f2b8c1e-9a4d-4e7b-b1c2-0d5e6f7a8b9c";
    await using product = startProduct(() => Response.json({ t: `${kept}99 ${masked}` }));
    const corpo = ["{{prompt}}", ...`${kept} ${masked}`.split(" ")];
    expect((await ask({ ...product.entry, corpo, caminhoResposta: "t" })).text)
      .toBe(`${kept}99${" [key]".repeat(5)}`);
  });

  it("is not believed, when resumed, if a stream lacks the end that stored ones had", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    await using product = startProduct((_call, count) =>
      new Response(count === 1 ? sse("Sim.", "[DONE]") : sse("Si"))
    );
    const options = { models: [{ ...product.entry, caminhoResposta: undefined }], paraphrases: 1 };
    await trial.run({ ...options, limit: 1 });
    expect(await trial.run({ ...options, limit: 2 }))
      .toMatchObject([{ answered: 1, failure: { kind: "transient" } }]);
  });

  it("says what a reply held when the path finds no text, and stores nothing", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    await using product = startProduct();
    for (
      const caminhoResposta of ["texto", "dados", "dados.0.texto.0", "dados.length", undefined]
    ) {
      const [{ failure }] = await trial.run({ models: [{ ...product.entry, caminhoResposta }] });
      expect(failure.message).toContain('text at dados.0.texto. It held: {"dados":[{"texto"');
    }
    expect(trial.answers()).toEqual([]);
  });

  it("takes no page, cut JSON or receipt for an answer", async () => {
    const replies = [
      ["<!DOCTYPE html><p>Entre com a sua conta", "text/html", "is a page"],
      ['{"texto":"Si', "application/json", "was cut"],
      ["Accepted", "text/plain", "comes later", 202],
    ];
    for (const [body, type, message, status] of replies) {
      const init = { status, headers: { "content-type": type } };
      await using product = startProduct(() => new Response(body, init));
      for (const caminhoResposta of [undefined, "t"]) {
        expect(await ask({ ...product.entry, caminhoResposta }))
          .toMatchObject({ kind: "rejected", message: expect.stringContaining(message) });
      }
    }
    const html = { headers: { "content-type": "text/html" } };
    await using product = startProduct(() => new Response("<b>Sim.</b>", html));
    expect((await ask({ ...product.entry, caminhoResposta: undefined })).text).toBe("<b>Sim.</b>");
  });

  it("keeps reasoning out of the answer, as a model's", async () => {
    await using product = startProduct(({ body }) => Response.json(body));
    const echo = { ...product.entry, caminhoResposta: "pergunta" };
    expect(await ask(echo, "<think>Não.</think>\nSim.")).toMatchObject({
      text: "Sim.",
      stop: "fim",
    });
    expect(await ask(echo, "<think>Não.")).toMatchObject({ text: "", stop: "max_tokens" });
  });

  it("is retried and resumed, and no secret is stored or shown", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    await using product = startProduct((call, count) =>
      count < 3
        ? Response.json({ detail: JSON.stringify(call) }, { status: [429, 500][count - 1] })
        : Response.json({ dados: [{ texto: `Matemática ${call.body.k}` }] })
    );
    const entry = {
      ...product.entry,
      corpo: { q: "{{prompt}}", pwd: "abre-te-sesamo", chave: "Matemática", k: "{{chave}}" },
      baseUrl: `${product.entry.baseUrl}?code=sesamo-2&k={{chave}}`,
      cabecalhos: { "X-Escola": "inquilino-7731", "X-Area": "Matemática" },
      envKey: "CHAVE",
    };
    const events = [];
    const run = (changes, limit = 4) =>
      trial.run({
        models: [{ ...entry, ...changes }],
        env: { CHAVE: KEY },
        limit,
        onEvent: (event) => events.push(event),
      });
    await run({}, 1);
    expect(await run({ cabecalhos: {} })).toMatchObject([{ answered: 12 }]);
    expect(product.calls).toHaveLength(14);
    expect(product.calls[0].body).toMatchObject({ pwd: "abre-te-sesamo", k: KEY });
    expect(trial.answers()[0].resposta).toBe("Matemática [key]");
    expect(JSON.stringify(events)).toContain("[key]");
    expect(storedText(trial.round) + JSON.stringify(events)).not.toMatch(/de-teste|sesamo|7731/);
    await expect(run({ corpo: { q: "{{prompt}}" } })).rejects.toThrow("http.corpo: was");
    await expect(run({ corpo: { ...entry.corpo, pwd: "outra" } })).rejects.toThrow("http.corpo");
    await expect(run({ baseUrl: product.entry.baseUrl })).rejects.toThrow("http.consulta: was");
  });

  it("gets the prompt and key in its address, encoded, and no error shows them", async () => {
    let entry;
    {
      await using product = startProduct();
      const baseUrl = `${product.entry.baseUrl}?q={{prompt}}&k={{chave}}&code=sesamo`;
      entry = { ...product.entry, baseUrl, corpo: undefined, envKey: "CHAVE" };
      await ask(entry, `${HOSTILE} #+%/?`);
      const query = { q: `${HOSTILE} #+%/?`, k: KEY, code: "sesamo" };
      expect(product.calls).toMatchObject([{ method: "GET", query }]);
      expect(product.calls[0].headers.authorization).toBeUndefined();
    }
    const { kind, message } = await ask(entry, "a) b");
    expect([kind, message]).toEqual(["transient", expect.not.stringMatching(/sesamo|de-teste/)]);
  });

  it("gets a new session for each question, its own if it issues them", async () => {
    await using product = startProduct(({ path }, count) =>
      Response.json(path === "/abrir" ? { id: count } : { dados: [{ texto: "Sim." }] })
    );
    const entry = {
      ...product.entry,
      baseUrl: `${product.entry.baseUrl}{{sessao}}`,
      corpo: { q: "{{prompt}}", s: "{{sessao}}" },
      cabecalhos: { "X-Sessao": "{{sessao}}" },
    };
    const sessao = { baseUrl: new URL("/abrir", entry.baseUrl).href, caminhoResposta: "id" };
    for (const one of [entry, entry, { ...entry, sessao }, { ...entry, sessao }]) await ask(one);
    const asked = product.calls.filter(({ body }) => body.q);
    const ids = asked.map(({ body }) => body.s);
    expect(asked.map(({ path, headers }) => [path, headers["x-sessao"]]))
      .toEqual(ids.map((id) => [`/perguntar/${id}`, id]));
    expect([new Set(ids).size, ...ids.slice(2)]).toEqual([4, "3", "5"]);
    expect((await ask({ ...entry, sessao: { ...sessao, caminhoResposta: "x" } })).message)
      .toMatch(/^Opening a session: The reply has no text at/);
  });

  it("is not followed to another address", async () => {
    await using elsewhere = startProduct();
    await using product = startProduct(() => Response.redirect(elsewhere.entry.baseUrl, 307));
    expect([(await ask(product.entry)).kind, elsewhere.calls]).toEqual(["no_model", []]);
  });

  const faults = [
    [{ baseUrl: undefined }, "baseUrl: required"],
    [{ corpo: { q: "{prompt}" } }, "holds {{prompt}}"],
    [{ corpo: '{"q": "{{prompt}}"}' }, "corpo: expected JSON"],
    [{ corpo: { q: "{{prompt}} {{ano}}" } }, "{{ano}} is none of"],
    [{ cabecalhos: { A: "{{chave}}" } }, "envKey: required"],
    [{ cabecalhos: { A: "x\ny" } }, "a header cannot"],
    [{ baseUrl: "http://{{prompt}}/a" }, "in its host"],
    [{ sessao: { baseUrl: HTTP.baseUrl } }, "needs {{sessao}}"],
    [{ sistema: "Oi" }, "needs {{sistema}}"],
    [{ corpoExtra: {} }, "corpoExtra: has no use"],
    [{ provedor: "anthropic", modelo: "m" }, "corpo: has no use"],
  ];
  for (const [fault, message] of faults) {
    it(`refuses ${JSON.stringify(fault)}`, () => {
      expect(() => parseDefinition({ ...HTTP, ...fault }, "x")).toThrow(message);
    });
  }
});

describe("a command", () => {
  const command = (script, ...args) => ({
    id: "script",
    provedor: "comando",
    comando: [Deno.execPath(), "eval", "--no-config", script, "--", ...args],
  });

  it("gets the prompt on stdin and its arguments untouched, and answers on stdout", async () => {
    const entry = command(
      `const prompt = await new Response(Deno.stdin.readable).text();
       const { BNCC_SISTEMA, CHAVE } = Deno.env.toObject();
       console.log(JSON.stringify([prompt, Deno.args.at(-1), BNCC_SISTEMA, CHAVE]));`,
      "$HOME; x",
    );
    const { text } = await ask({ ...entry, sistema: "Seja breve.", envKey: "CHAVE" }, HOSTILE);
    expect(text).toBe(JSON.stringify([HOSTILE, "$HOME; x", "Seja breve.", "[key]"]));
  });

  it("has the keys of its environment masked, but no word, and speaks UTF-8", async () => {
    const variables = {
      POSTGRES_PASSWORD: "problemas",
      OUTRA: "104_9f8e7d",
      PYTHONIOENCODING: "cp1252",
    };
    using restore = new DisposableStack();
    for (const [name, value] of Object.entries(variables)) {
      Deno.env.set(name, value);
      restore.defer(() => Deno.env.delete(name));
    }
    const python = (script) => ({ ...command(""), comando: ["python3", "-c", script] });
    expect((await ask(python("print(input().upper(), 'problemas →')"), "Área, ação")).text)
      .toBe("ÁREA, AÇÃO problemas →");
    expect((await ask(python("import os; print(os.environ['OUTRA'])"))).text).toBe("[key]");
    expect((await ask(python("import os; exit(os.environ['POSTGRES_PASSWORD'])"))).message)
      .toMatch(/1: \[key\]$/);
  });

  it("is not resumed once a file that it names has changed", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    const file = join(trial.folder, "meu prompt.txt");
    const models = [command('console.log("Sim")', `--prompt=${file}`)];
    const run = (text) => {
      Deno.writeTextFileSync(file, text);
      return trial.run({ models, limit: 1, paraphrases: 1 });
    };
    await run("Um.");
    await expect(run("Dois.")).rejects.toThrow("arquivo.meu prompt.txt: was");
    expect(await run("Um.")).toMatchObject([{ answered: 1 }]);
  });

  it("loses the colours of its output", async () => {
    expect((await ask(command('console.log("\\x1b[32mSim.\\x1b[0m")'))).text).toBe("Sim.");
  });

  it("fails with its exit code and the end of its stderr, without secrets", async () => {
    const script =
      'console.log("Sim."); console.error("x".repeat(999), ...Deno.args); Deno.exit(3)';
    const error = await ask(command(script, "--token", "abc123"));
    expect(error.message).toMatch(/exited with 3: x+ .*--token \[key\]$/);
    expect([error.kind, error.tries]).toEqual(["transient", 3]);
    expect((await ask({ ...command(""), comando: ["no-such-program"] })).kind).toBe("no_model");
    expect((await ask({ ...command(""), comando: ["no-such bot.py"] })).message)
      .toContain("each word apart");
  });

  it("is killed, with what it started, when the run stops waiting", async () => {
    using lifeline = startLifeline();
    const controller = new AbortController();
    const entry = { ...command(""), comando: lifeline.command };
    const outcome = ask(entry, "Olá", { signal: controller.signal });
    await lifeline.started;
    controller.abort();
    expect((await outcome).name).toBe("AbortError");
    await lifeline.ended;
  });

  it("is started by a round's run alone, and leaves nothing to run in the round", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    const marker = join(trial.folder, "ran");
    const entry = command(
      'Deno.writeTextFileSync(Deno.args.at(-1), ""); console.log("Sim")',
      marker,
    );
    await expect(judgeRound(trial.round, { judge: entry })).rejects.toThrow("only executar");
    await estimateRound({ ...trial.options, models: [entry] });
    expect(exists(marker)).toBe(false);

    await trial.run({ models: [entry], limit: 1, paraphrases: 1 });
    expect([exists(marker), trial.answers()[0].resposta]).toEqual([true, "Sim"]);
    expect(storedText(trial.round)).not.toMatch(/writeText|bncc-test-/);
    await expect(trial.run({ models: [command("1")] })).rejects.toThrow("comando_sha256: was");

    expect(listFolder(trial.round.folder)).toContain("manifesto.json");
    const registry = join(trial.round.folder, "modelos.json");
    writeJson(registry, [entry]);
    expect(() => loadRegistry(registry)).toThrow("never taken from a round's folder");
  });
});

const json = (value) => typeof value === "string" ? value : JSON.stringify(value);
/** An event is its data, or its name and its data. */
const sse = (...events) =>
  events.map((one) =>
    Array.isArray(one) ? `event: ${one[0]}\ndata: ${json(one[1])}\n\n` : `data: ${json(one)}\n\n`
  ).join("");
const lines = (...values) => values.map((one) => `${json(one)}\n`).join("");
const chat = (delta, finish_reason = null) => ({ choices: [{ delta, finish_reason }] });
const typed = (type, delta?) => ({ type, delta });
const CHAT = "choices.0.delta.content";
const ANSWER = "Sim, é 5.";

/** Asks one target once for each body. A stream's content type is often wrong, so none is sent. */
async function askEach(bodies, caminhoResposta?) {
  const queue = [...bodies];
  const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
  await using server = Deno.serve(options, () => new Response(queue.shift()));
  const baseUrl = `http://127.0.0.1:${server.addr.port}`;
  const entry = { id: "p", provedor: "http", baseUrl, corpo: ["{{prompt}}"], caminhoResposta };
  const target = await entryTarget(entry, {});
  const outcomes = [];
  for (const _ of bodies) outcomes.push(await target.complete({ turns: [] }).catch((e) => e));
  return outcomes;
}

/** Protocols that always mark their end, each with the path to its pieces. */
const MARKED = {
  "Chat Completions": [
    ": ping\n\n" + sse(
      chat({ role: "assistant", content: "", reasoning_content: "Não" }),
      chat({ content: "Sim, " }),
      chat({ content: "é 5." }),
      chat({}, "stop"),
      "[DONE]",
    ),
    CHAT,
  ],
  "the Responses API": [
    sse(
      typed("response.created"),
      { type: "response.output_item.added", item: { id: "c", phase: "commentary" } },
      { ...typed("response.output_text.delta", "Vou ver."), item_id: "c" },
      typed("response.reasoning_summary_text.delta", "Não"),
      typed("response.output_text.delta", "Sim, "),
      typed("response.output_text.delta", "é 5."),
      typed("response.completed"),
    ),
    "delta",
  ],
  "the AI SDK's events": [
    sse(
      typed("start-step"),
      typed("reasoning-delta", "Não"),
      { type: "tool-output-error", errorText: "Falhou" },
      typed("text-delta", "Sim, "),
      typed("text-delta", "é 5."),
      { type: "finish", finishReason: "stop" },
      "[DONE]",
    ),
  ],
  "the AI SDK's older lines": [
    lines(
      'f:{"messageId":"m"}',
      'g:"Não"',
      '9:{"toolName":"t"}',
      '0:"Sim, "',
      '2:["x"]',
      '0:"é 5."',
      'd:{"finishReason":"stop"}',
    ),
  ],
  "Gemini's events": [
    sse(
      { candidates: [{ content: { parts: [{ text: "Sim, " }] } }] },
      { candidates: [{ content: { parts: [{ text: "é 5." }] }, finishReason: "STOP" }] },
    ),
    "candidates.0.content.parts.0.text",
  ],
  "Ollama's lines": [
    lines({ response: "Sim, ", done: false }, { response: "é 5.", done: true }),
    "response",
  ],
};

const OTHERS = {
  "plain pieces": [sse(["status", "Buscando"], "Sim,", " é ", "5", ".", ["end", "ok"])],
  "quoted pieces, with CRLF": [sse('"Sim, "', '"é 5."', "[DONE]").replaceAll("\n", "\r\n")],
  "lines with no end": [lines({ t: "Sim, " }, { id: 1 }, { t: "é 5." }), "t"],
  "named events": [
    sse(
      ["thinking", { t: "Não" }],
      ["aviso", { t: "Olá" }],
      ["token", { t: "Sim, " }],
      ["toolResult", { t: "Não" }],
      ["token", { t: "é 5." }],
      ["done", { t: ANSWER }],
    ),
    "t",
  ],
  "kinds under other names": [
    sse({ kind: "status", t: "Não" }, { event_type: "thinking", t: "Não" }, { t: ANSWER }),
    "t",
  ],
  "events with no blank line": [
    sse({ t: "Sim, " }, { t: "é 5." }, "[DONE]").replaceAll("\n\n", "\n"),
    "t",
  ],
  "Flowise's events": [
    sse({ event: "token", data: ANSWER }, { event: "end", data: "[DONE]" })
      .replaceAll("data: ", "message:\ndata:"),
    "data",
  ],
  "thoughts among parts": [lines({ p: { t: "Não", thought: true } }, { p: { t: ANSWER } }), "p.t"],
  "all the text so far": [sse({ t: "Sim" }, { t: "Sim, é" }, { t: ANSWER }), "t"],
  "all of it again": [sse({ t: "Sim, " }, { t: "é 5." }, { t: ANSWER, done: true }), "t"],
};

describe("a streamed reply", () => {
  for (const [name, [body, path]] of Object.entries({ ...MARKED, ...OTHERS })) {
    it(`gives the answer alone, from ${name}`, async () => {
      expect(await askEach([body], path)).toMatchObject([{ text: ANSWER, stop: "fim" }]);
    });
  }

  for (const [name, [body, path]] of Object.entries(MARKED)) {
    it(`gives no part of an answer, wherever ${name} is cut`, async () => {
      // Its first few characters could as well be a plain answer.
      const cuts = Array.from(body, (_, length) => body.slice(0, length)).slice(14)
        .filter((cut, index) => index % 7 === 0 || cut.endsWith("\n"));
      const texts = (await askEach(cuts, path)).flatMap(({ text }) => text ?? []);
      expect(texts.filter((text) => text !== ANSWER)).toEqual([]);
    });
  }

  it("is cut if it lacks the end that the product's others had", async () => {
    const piece = sse({ t: "Sim" });
    expect(await askEach([`${piece}event: end\n\n`, piece], "t"))
      .toMatchObject([{ text: "Sim" }, { kind: "transient" }]);
  });

  it("is a failure to try again if it reports an error after some text", async () => {
    const piece = sse({ t: "Sim" });
    const bodies = [
      piece + sse(["error", "Caiu"], "[DONE]"),
      piece + "event: error\n\n",
      piece + sse({ error: { message: "Caiu" } }, "[DONE]"),
      piece + sse({ type: "error", t: "Caiu" }),
      piece + sse(typed("abort"), "[DONE]"),
      piece + sse({ finish_reason: "error" }, "[DONE]"),
      lines({ t: "Sim" }, { erro: "Caiu" }),
      lines('0:"Sim"', '3:"Caiu"', 'd:{"finishReason":"stop"}'),
    ];
    for (const body of bodies) {
      expect(await askEach([body], "t")).toMatchObject([{ kind: "transient" }]);
    }
  });

  it("keeps why it stopped", async () => {
    const bodies = ["length", "content_filter"].map((why) => sse(chat({ content: "Si" }, why)));
    expect(await askEach(bodies, CHAT)).toMatchObject([{ stop: "max_tokens" }, { stop: "recusa" }]);
  });

  it("is refused, with the reason, if the answer cannot be told from the rest", async () => {
    const refusals = [
      [sse({ a: { b: "Sim" } }), "t", "It has text at a.b"],
      [sse("conectado", { t: "Sim" }), undefined, 'no "caminhoResposta"'],
      [sse(["um", { t: "Sim" }], ["dois", { t: "Não" }]), "t", "um, dois"],
      [sse("Um\nDois"), undefined, "belongs to no event"],
    ];
    for (const [body, path, message] of refusals) {
      expect(await askEach([body], path))
        .toMatchObject([{ kind: "rejected", message: expect.stringContaining(message) }]);
    }
  });

  it("ends at [DONE] on a connection that stays open, and fails on one that breaks", async () => {
    const open = (text, then?) =>
      new ReadableStream({
        start: (stream) => stream.enqueue(new TextEncoder().encode(text)),
        pull: then,
      });
    const bodies = [
      open(sse("Si"), (stream) => stream.error("The stand-in breaks its connection")),
      open(sse("Sim.", "[DONE]")),
    ];
    expect(await askEach(bodies)).toMatchObject([{ kind: "transient" }, { text: "Sim." }]);
  });
});
