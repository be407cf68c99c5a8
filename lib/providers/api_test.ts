import { describe, expect, it } from "vitest";
import { MESSAGES } from "./anthropic_api.ts";
import { CHAT, RESPONSES } from "./openai_apis.ts";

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
