import { describe, expect, it } from "vitest";
import { CHAT } from "./chat_api.ts";
import { MESSAGES } from "./messages_api.ts";
import { RESPONSES } from "./responses_api.ts";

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

  it("takes a reply that stopped on an error for a failure, whatever text it has", () => {
    for (const reason of ["error", "abort", "function_call_filter: MALFORMED_FUNCTION_CALL"]) {
      expect(chat({ content: "Si" }, reason).failure.kind).toBe("transient");
    }
    const choices = [{ message: { content: "Si" }, error: { code: 429, message: "Slow down" } }];
    expect(CHAT.read({ choices }).failure.kind).toBe("throttled");
    expect(CHAT.read({ choices: [] }).failure.kind).toBe("transient");
  });

  it("reads refusals, with or without a message", () => {
    expect(chat(undefined, "content_filter: PROHIBITED_CONTENT").stop).toBe("recusa");
    expect(chat({ refusal: "Não posso." })).toMatchObject({ stop: "recusa", text: "Não posso." });
  });

  it("counts the thinking that Gemini leaves out", () => {
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 115 };
    expect(chat({}, "stop", { usage }).tokens).toEqual({ entrada: 10, saida: 105, reasoning: 100 });
  });

  it("reads OpenRouter's host and cost, adding the upstream cost only for one's own key", () => {
    const usage = { prompt_tokens: 1, cost: 1, cost_details: { upstream_inference_cost: 20 } };
    expect(chat({}, "stop", { usage, provider: "X" })).toMatchObject({
      host: "X",
      reportedCostUsd: 1,
    });
    expect(chat({}, "stop", { usage: { ...usage, is_byok: true } }).reportedCostUsd).toBe(21);
  });
});

describe("reading Responses", () => {
  it("reads a refusal part, and takes a failed response for a failure", () => {
    const output = [{ type: "message", content: [{ type: "refusal", refusal: "Não." }] }];
    expect(RESPONSES.read({ status: "completed", output }).stop).toBe("recusa");
    expect(RESPONSES.read({ status: "cancelled", output }).failure.kind).toBe("transient");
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
    expect(MESSAGES.read({ content: [], stop_reason: "end_turn", usage }).tokens)
      .toEqual({ entrada: 111, saida: 2, cache_leitura: 10, cache_escrita: 100 });
  });
});
