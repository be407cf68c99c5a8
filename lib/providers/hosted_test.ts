import { describe, expect, it } from "vitest";
import { apiError, STAND_IN_KEY, startApiStandIn } from "../testing/api_stand_in.ts";
import { MESSAGES } from "./anthropic_api.ts";
import { PROVIDERS } from "./definition.ts";
import { entryTarget } from "./entry_target.ts";
import { CHAT, RESPONSES } from "./openai_apis.ts";

const question = (text = "Olá") => ({ turns: [{ role: "user", text }], maxTokens: 100 });
const TOOLS = [{ name: "somar", description: "Soma", inputSchema: { type: "object" } }];

/** One call to a fake model, through the provider's real SDK. */
async function complete(provider, fakeModel, { model = {}, request = question() } = {}) {
  await using api = startApiStandIn(fakeModel);
  const target = await entryTarget(api.model(provider, model), api.env);
  const outcome = await target.complete(request).catch((error) => error);
  expect(api.violations).toEqual([]);
  return { outcome, calls: api.calls };
}

for (const provider of PROVIDERS) {
  describe(`a model at ${provider}`, () => {
    it("sends one user message at temperature 0, and prices the reply", async () => {
      const { outcome, calls } = await complete(provider, () => "Oi!");
      expect(calls).toMatchObject([{
        ...question(),
        model: "stand-in:1",
        body: { temperature: 0 },
      }]);
      expect(outcome).toMatchObject({
        text: "Oi!",
        stop: "fim",
        route: "stand-in:1",
        tokens: { entrada: 10, saida: 5 },
        costUsd: 35 / 1e6,
        settings: { temperature: 0 },
      });
    });

    it("sends a system prompt where its API takes one, and none by default", async () => {
      const system = "Responda só o que souber.";
      const { outcome, calls } = await complete(provider, () => "Oi!", {
        request: { ...question(), system },
      });
      expect(calls).toMatchObject([{ ...question(), system }]);
      expect(JSON.stringify(outcome.settings)).not.toContain(system);
      expect((await complete(provider, () => "Oi!")).calls[0].system).toBeUndefined();
    });

    it("tells a cut reply and a refusal from a complete one", async () => {
      for (const stop of ["max_tokens", "recusa"]) {
        expect((await complete(provider, () => ({ stop }))).outcome.stop).toBe(stop);
      }
    });

    it("answers parallel tool calls, sending the reasoning back", async () => {
      const toolCalls = [1, 2].map((n) => ({ name: "somar", arguments: { n } }));
      await using api = startApiStandIn(({ turns }) =>
        turns.length === 1
          ? { text: "Vejamos.", toolCalls }
          : turns[2].results.map(({ text }) => text).join("+")
      );
      const target = await entryTarget(api.model(provider), api.env);
      const request = { ...question(), tools: TOOLS };
      const reply = await target.complete(request);
      expect(reply.stop).toBe("ferramentas");
      const results = reply.toolCalls.map(({ id, arguments: input }) => (
        { callId: id, text: String(JSON.parse(input).n), isError: false }
      ));
      const turns = [...request.turns, { role: "assistant", reply }, { role: "tool", results }];
      expect((await target.complete({ ...request, turns })).text).toBe("1+2");
      expect(api.calls[1].tools).toEqual(TOOLS);

      turns[1] = { role: "assistant", reply: { ...reply, native: withoutReasoning(reply.native) } };
      await expect(target.complete({ ...request, turns })).rejects.toThrow(
        /reasoning|thinking/,
      );
    });

    it("drops the temperature where it is refused, and says so", async () => {
      const { outcome, calls } = await complete(
        provider,
        ({ body }) => "temperature" in body ? apiError(400, "`temperature` is deprecated") : "Oi!",
      );
      expect(calls).toHaveLength(2);
      expect(outcome.text).toBe("Oi!");
      expect(outcome.settings).not.toHaveProperty("temperature");
    });

    it("takes a 200 that holds no answer for a passing failure, and calls only once", async () => {
      const json = { headers: { "content-type": "application/json" } };
      const replies = [
        new Response("", json),
        new Response("\n\n", json),
        new Response('{"choices": [{"mess', json),
        new Response("<html>Gateway</html>"),
        Response.json({}),
        Response.json({ error: { code: 502, message: "Upstream failed" } }),
        apiError(529, "Overloaded"),
      ];
      for (const reply of replies) {
        const { outcome, calls } = await complete(provider, () => reply);
        expect([outcome.kind, calls.length]).toEqual(["transient", 1]);
      }
    });

    it("keeps an echoed key out of replies and errors", async () => {
      const echoes = [
        `A chave é ${STAND_IN_KEY}`,
        apiError(401, `Bad key ${STAND_IN_KEY}`),
        new Response(`${"x".repeat(380)}${STAND_IN_KEY}`, { status: 500 }),
        Response.json({ error: { message: STAND_IN_KEY } }),
      ];
      for (const echo of echoes) {
        const shown = Deno.inspect((await complete(provider, () => echo)).outcome, {
          depth: 9,
          strAbbreviateSize: Infinity,
        });
        expect(shown).toContain("[key]");
        expect(shown).not.toContain(STAND_IN_KEY.slice(0, 8));
      }
    });

    it("does not follow a redirect", async () => {
      await using elsewhere = startApiStandIn();
      const { outcome } = await complete(
        provider,
        () => Response.redirect(`${elsewhere.url}/v1/chat/completions`, 307),
      );
      expect(outcome.kind).toBe("no_model");
      expect([...elsewhere.calls, ...elsewhere.violations]).toEqual([]);
    });

    it("gives up on a body that never ends", async () => {
      const { outcome } = await complete(
        provider,
        () =>
          new Response(new ReadableStream({ start: (body) => body.enqueue(Uint8Array.of(10)) })),
        { model: { tempoLimite: 0.05 } },
      );
      expect(outcome.kind).toBe("timeout");
    });
  });
}

function withoutReasoning(native) {
  return Array.isArray(native) ? native.slice(1) : { ...native, reasoning_content: undefined };
}

describe("a hosted model", () => {
  it("sends a server that takes no key none, whatever the SDKs' variables hold", async () => {
    const variables = {
      OPENAI_API_KEY: "secret",
      OPENAI_ORG_ID: "secret",
      OPENAI_CUSTOM_HEADERS: "X-Team: secret",
      ANTHROPIC_API_KEY: "secret",
      ANTHROPIC_CUSTOM_HEADERS: "Authorization: secret",
    };
    using restore = new DisposableStack();
    for (const [name, value] of Object.entries(variables)) {
      const before = Deno.env.get(name);
      restore.defer(() =>
        before === undefined ? Deno.env.delete(name) : Deno.env.set(name, before)
      );
      Deno.env.set(name, value);
    }
    await using api = startApiStandIn(undefined, { key: null });
    for (const provider of PROVIDERS) {
      await (await entryTarget(api.model(provider), variables)).complete(question());
    }
    expect(api.calls).toHaveLength(PROVIDERS.length);
    expect(api.calls.flatMap(({ headers }) => [...headers]).join()).not.toMatch(/secret|authoriz/);
  });

  it("uses Bedrock's Messages route when the address names it", async () => {
    await using api = startApiStandIn();
    const model = api.model("bedrock", { baseUrl: `${api.url}/anthropic` });
    await (await entryTarget(model, api.env)).complete(question());
    expect(api.calls[0].headers.get("x-api-key")).toBe(STAND_IN_KEY);
    expect(api.calls[0].headers.has("authorization")).toBe(false);
  });

  it("switches to max_completion_tokens when told to", async () => {
    const refusal = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    const { outcome } = await complete(
      "openai-compat",
      ({ body }) => "max_tokens" in body ? apiError(400, refusal) : "Oi!",
    );
    expect(outcome.settings).toMatchObject({ max_completion_tokens: 100 });
  });

  it("finds the refused setting however long the complaint is", async () => {
    const refusal = `${"Invalid request. ".repeat(40)}temperature is not supported`;
    const { outcome } = await complete(
      "openai-compat",
      ({ body }) => "temperature" in body ? apiError(400, refusal) : "Oi!",
    );
    expect(outcome.text).toBe("Oi!");
  });

  it("sends corpoExtra as it is, and never overrules its temperature", async () => {
    const { outcome, calls } = await complete(
      "openai-compat",
      () => apiError(400, "Invalid temperature"),
      { model: { corpoExtra: { temperature: 0.7, provider: { order: ["X"] } } } },
    );
    expect(calls).toMatchObject([{ body: { temperature: 0.7, provider: { order: ["X"] } } }]);
    expect(outcome.kind).toBe("rejected");
  });

  it("leaves the cost unknown without a price", async () => {
    const { outcome } = await complete("anthropic", () => "Oi!", { model: { precos: undefined } });
    expect(outcome.costUsd).toBeNull();
  });

  it("takes an empty text that used the whole limit for a cut one", async () => {
    const { outcome } = await complete(
      "openai-compat",
      () => ({ tokens: { entrada: 1, saida: 100 } }),
    );
    expect(outcome).toMatchObject({ stop: "max_tokens", rawStop: "stop" });
  });

  it("takes a response that ends exactly at the limit for a cut one", async () => {
    const reply = { text: "Era uma", tokens: { entrada: 1, saida: 100 } };
    expect((await complete("openai-responses", () => reply)).outcome.stop).toBe("max_tokens");
  });

  it("turns a filter's error into a refusal", async () => {
    const error = { message: "Blocked", metadata: { error_type: "content_policy_violation" } };
    const { outcome } = await complete("openai-compat", () => apiError(403, error));
    expect(outcome).toMatchObject({ text: "", stop: "recusa" });
  });

  it("blames an overflow on a long prompt, but on the settings if the prompt is short", async () => {
    const overflow = () =>
      apiError(400, { type: "exceed_context_size_error", message: "Too long" });
    const long = await complete("openai-compat", overflow, {
      request: question("a ".repeat(9000)),
    });
    expect(long.outcome).toMatchObject({ text: "", stop: "contexto_excedido" });
    expect((await complete("openai-compat", overflow)).outcome.kind).toBe("rejected");
  });
});

async function stopAfter(prompt_tokens, changes, text = "?") {
  await using api = startApiStandIn(() =>
    Response.json({
      choices: [{ message: { content: "Sim." }, finish_reason: "stop" }],
      usage: { prompt_tokens, completion_tokens: 20 },
    }), { key: null });
  const model = api.model("openai-compat", { envKey: undefined, ...changes });
  const target = await entryTarget(model, {});
  return (await target.complete({ turns: [{ role: "user", text }], maxTokens: 64 })).stop;
}

describe("a server that drops part of a prompt and answers anyway", () => {
  it("is noticed by a count that fills a usual window", async () => {
    expect(await stopAfter(4096)).toBe("contexto_excedido");
    expect(await stopAfter(4000)).toBe("fim");
    expect(await stopAfter(512)).toBe("fim");
  });

  it("is noticed by a count that is too small for the prompt", async () => {
    expect(await stopAfter(3000, {}, "a".repeat(18_001))).toBe("contexto_excedido");
    expect(await stopAfter(3000, {}, "a".repeat(15_000))).toBe("fim");
  });

  it("is not sent what is sure not to fit", async () => {
    await using api = startApiStandIn();
    const target = await entryTarget(
      api.model("openai-compat", { janelaContexto: 1000 }),
      api.env,
    );
    const stopFor = async (length) =>
      (await target.complete({
        turns: [{ role: "user", text: "a".repeat(length) }],
        maxTokens: 64,
      })).stop;
    expect([await stopFor(6001), await stopFor(3000)]).toEqual(["contexto_excedido", "fim"]);
    expect(api.calls).toHaveLength(1);
  });

  it("is held to the registry's window when there is one", async () => {
    expect(await stopAfter(4990, { janelaContexto: 5000 })).toBe("contexto_excedido");
    expect(await stopAfter(4096, { janelaContexto: 5000 })).toBe("fim");
  });
});

function failureOf(read) {
  try {
    read();
  } catch ({ kind }) {
    return kind;
  }
}

const chat = (message, finish_reason = "stop", rest = {}) =>
  CHAT.read({ choices: [{ message, finish_reason }], ...rest });

describe("reading Chat Completions", () => {
  it("keeps reasoning out of the answer", () => {
    const contents = [
      "<think>Será?</think>\n\nSim.",
      "Será?</think>Sim.",
      [{ type: "thinking", text: "Será?" }, { type: "text", text: "Sim." }],
    ];
    for (const content of contents) {
      expect(chat({ content, reasoning: "Não." })).toMatchObject({ text: "Sim.", stop: "fim" });
    }
    expect(chat({ content: "<think>Será que" })).toMatchObject({ text: "", stop: "max_tokens" });
  });

  it("never takes an unknown or missing stop for a complete answer", () => {
    for (const reason of [null, "other", "constructor"]) {
      expect(chat({ content: "Sim." }, reason).stop).toBe("desconhecido");
    }
  });

  it("knows other services' words for stopping", () => {
    const stops = {
      end: "fim",
      sensitive: "recusa",
      eos: "fim",
      eos_token: "fim",
      STOP: "fim",
      model_length: "max_tokens",
      SAFETY: "recusa",
    };
    for (const [word, stop] of Object.entries(stops)) {
      expect(chat({ content: "Sim." }, word)).toMatchObject({ stop, rawStop: word });
    }
  });

  it("believes a host's own word over a router's `stop`", () => {
    const routed = (finish_reason, native_finish_reason) =>
      CHAT.read({ choices: [{ message: { content: "Si" }, finish_reason, native_finish_reason }] });
    expect(failureOf(() => routed("stop", "network_error"))).toBe("transient");
    expect([routed("stop", "sensitive"), routed("stop", "x"), routed("length", "end")])
      .toMatchObject([{ stop: "recusa" }, { stop: "fim" }, { stop: "max_tokens" }]);
  });

  it("names a recitation, by any route", () => {
    const routed = { choices: [{ finish_reason: "error", native_finish_reason: "RECITATION" }] };
    const replies = [
      chat(undefined, "RECITATION"),
      chat({}, "content_filter: RECITATION"),
      CHAT.read(routed),
    ];
    expect(replies.map(({ stop }) => stop)).toEqual(Array(3).fill("RECITATION"));
  });

  it("marks a reply whose text all came as reasoning, and does not score that", () => {
    for (const field of ["reasoning_content", "reasoning"]) {
      expect(chat({ content: null, [field]: "Sim." })).toMatchObject({
        text: "",
        stop: "so_raciocinio",
      });
    }
  });

  it("counts the reasoning that xAI leaves out, once", () => {
    const details = { completion_tokens_details: { reasoning_tokens: 100 } };
    const outputOf = (total_tokens) =>
      CHAT.usage.parse({ prompt_tokens: 10, completion_tokens: 5, total_tokens, ...details }).tokens
        .saida;
    expect([outputOf(115), outputOf(undefined), outputOf(15)]).toEqual([105, 105, 5]);
  });

  it("takes a reply that stopped on an error for a failure, whatever text it has", () => {
    for (
      const reason of [
        "error",
        "network_error",
        "abort",
        "function_call_filter: MALFORMED_FUNCTION_CALL",
      ]
    ) {
      expect(failureOf(() => chat({ content: "Si" }, reason))).toBe("transient");
    }
    const choices = [{ message: { content: "Si" }, error: { code: 429, message: "Slow down" } }];
    expect(failureOf(() => CHAT.read({ choices }))).toBe("throttled");
    expect(failureOf(() => CHAT.read({ choices: [] }))).toBe("transient");
  });

  it("reads refusals, with or without a message", () => {
    expect(chat(undefined, "content_filter: PROHIBITED_CONTENT").stop).toBe("recusa");
    expect(chat({ refusal: "Não posso." })).toMatchObject({ stop: "recusa", text: "Não posso." });
  });

  it("counts the thinking that Gemini leaves out", () => {
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 115 };
    expect(CHAT.usage.parse(usage).tokens).toEqual({ entrada: 10, saida: 105, reasoning: 100 });
  });

  it("reads OpenRouter's host and cost, adding the upstream cost only for one's own key", () => {
    const usage = { prompt_tokens: 1, cost: 1, cost_details: { upstream_inference_cost: 20 } };
    expect(chat({}, "stop", { provider: "X" }).host).toBe("X");
    expect(CHAT.usage.parse(usage).costUsd).toBe(1);
    expect(CHAT.usage.parse({ ...usage, is_byok: true }).costUsd).toBe(21);
  });
});

describe("reading Responses", () => {
  it("takes the final answer alone, and never commentary", () => {
    const read = (...phases) =>
      RESPONSES.read({
        status: "completed",
        output: phases.map((phase, n) => (
          { type: "message", phase, content: [{ type: "output_text", text: `${n}` }] }
        )),
      });
    expect(read("commentary", null, "final_answer", "commentary").text).toBe("2");
    expect(read("commentary", null, undefined)).toMatchObject({ text: "1\n\n2", stop: "fim" });
    expect(read("commentary")).toMatchObject({ text: "", stop: "so_comentario" });
  });

  it("counts tokens written to the cache", () => {
    const input_tokens_details = { cached_tokens: 2, cache_write_tokens: 3 };
    const usage = { input_tokens: 9, output_tokens: 1, input_tokens_details };
    expect(RESPONSES.usage.parse(usage).tokens)
      .toEqual({ entrada: 9, saida: 1, cache_leitura: 2, cache_escrita: 3 });
  });

  it("reads a refusal part, and takes a failed response for a failure", () => {
    const output = [{ type: "message", content: [{ type: "refusal", refusal: "Não." }] }];
    expect(RESPONSES.read({ status: "completed", output }).stop).toBe("recusa");
    expect(failureOf(() => RESPONSES.read({ status: "cancelled", output }))).toBe("transient");
    expect(RESPONSES.read({ status: "incomplete", output: [] }).stop).toBe("desconhecido");
  });
});

describe("reading Messages", () => {
  it("adds cached tokens to the input", () => {
    const usage = {
      input_tokens: 1,
      output_tokens: 2,
      cache_read_input_tokens: 10,
      cache_creation_input_tokens: 100,
    };
    expect(MESSAGES.usage.parse(usage).tokens)
      .toEqual({ entrada: 111, saida: 2, cache_leitura: 10, cache_escrita: 100 });
  });
});
