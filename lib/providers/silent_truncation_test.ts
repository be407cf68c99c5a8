import { describe, expect, it } from "vitest";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { connect } from "./connection.ts";

async function stopAfter(prompt_tokens, changes) {
  await using api = startApiStandIn(() =>
    Response.json({
      choices: [{ message: { content: "Sim." }, finish_reason: "stop" }],
      usage: { prompt_tokens, completion_tokens: 20 },
    }), { key: null });
  const model = api.model("openai-compat", { envKey: undefined, ...changes });
  const connection = await connect(model, {});
  return (await connection.complete({ turns: [{ role: "user", text: "?" }], maxTokens: 64 })).stop;
}

describe("a server that drops part of a prompt and answers anyway", () => {
  it("is noticed by a count that fills a usual window", async () => {
    expect(await stopAfter(4096)).toBe("contexto_excedido");
    expect(await stopAfter(4000)).toBe("fim");
    expect(await stopAfter(512)).toBe("fim");
  });

  it("is not sent what is sure not to fit", async () => {
    await using api = startApiStandIn();
    const connection = await connect(api.model("openai-compat", { janelaContexto: 1000 }), api.env);
    const stopFor = async (length) =>
      (await connection.complete({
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
