import { describe, expect, it } from "vitest";
import { meaningOfStop } from "./stop_words.ts";

const WORDS = {
  fim: "fim stop end eos eos_token end_turn endTurn STOP COMPLETE completed stop_sequence " +
    "FinishReason.STOP FINISH_REASON_STOP normal",
  max_tokens: "max_tokens length model_length maxTokens max_output_tokens max_messages steered " +
    "reasoning_deadline_exceeded model_context_window_exceeded repetition ERROR_LIMIT truncada",
  recusa: "recusa content_filter content-filter content_filtered refusal sensitive SAFETY SPII " +
    "PROHIBITED_CONTENT BLOCKLIST guardrail_intervened ERROR_TOXIC",
  ferramentas: "ferramentas tool_calls tool-calls tool_use function_call TOOL_CALL",
  failed: "error network_error abort aborted cancelled timeout server_timeout rate_limit queued " +
    "in_progress insufficient_system_resource MALFORMED_FUNCTION_CALL malformed_tool_use " +
    "pause_turn schema_enforcement_failed",
  desconhecido: "desconhecido unknown other incomplete FINISH_REASON_UNSPECIFIED not_finished",
  RECITATION: "RECITATION IMAGE_RECITATION",
  contexto_excedido: "contexto_excedido",
  so_raciocinio: "so_raciocinio",
  so_comentario: "so_comentario",
};

describe("meaningOfStop", () => {
  it("knows the services' words, and our own", () => {
    for (const [meaning, words] of Object.entries(WORDS)) {
      for (const word of words.split(" ")) {
        expect([word, meaningOfStop(word)]).toEqual([word, meaning]);
      }
    }
  });

  it("guesses nothing", () => {
    for (const word of [null, "", "nunca", "constructor", "backend", "nonstop"]) {
      expect(meaningOfStop(word)).toBeUndefined();
    }
  });
});
