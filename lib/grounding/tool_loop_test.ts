import { describe, expect, it } from "vitest";
import { SourceOutageError } from "../run/condition.ts";
import {
  groundedCondition,
  MAX_CALLS_PER_TURN,
  MAX_RESULT_CHARACTERS,
  MAX_TURNS,
} from "./tool_loop.ts";

const DONE = { text: "Pronto.", toolCalls: [], stop: "fim" };
const calling = (...calls) => ({
  text: "",
  stop: "ferramentas",
  toolCalls: calls.map(([name, text], index) => ({ id: `c${index}`, name, arguments: text })),
});

/** Plays the replies in order, the last one for ever, against a source with one tool. */
async function converse(replies, answer = (args) => ({ text: JSON.stringify(args) })) {
  const shown = [];
  const requests = [];
  const condition = groundedCondition({
    tools: [{ name: "eco" }],
    ready: () => Promise.resolve(),
    call: (_, args) => Promise.resolve(requests.push(args)).then(() => answer(args)),
  });
  const exchange = await condition.ask({ prompt: "Pergunta?" }, (turns) => {
    shown.push(turns);
    return Promise.resolve(replies[shown.length - 1] ?? replies.at(-1));
  });
  const outcomes = exchange.fields.tools_registro.map(({ resultado }) => resultado);
  return { ...exchange, shown, requests, outcomes, results: shown.at(-1).at(-1).results };
}

describe("groundedCondition", () => {
  it("records a model that never calls", async () => {
    const { reply, fields } = await converse([DONE]);
    expect(reply).toBe(DONE);
    expect(fields).toEqual({ tools_chamadas: 0, tools_erros: 0, tools_registro: [] });
  });

  it("does not take a call that the server lost for an answer", async () => {
    const endingOf = async (text, tokens) =>
      (await converse([{ ...DONE, text, tokens }])).fields.finish_reason;
    expect(await endingOf("", { saida: 18 })).toBe("chamada_malformada");
    expect(await endingOf(`{\n "name": "eco", "arguments": {}}`)).toBe("chamada_malformada");
    expect(await endingOf("Vou ver. <tool_call>eco(1)")).toBe("chamada_malformada");
    expect(await endingOf("", { saida: 90, reasoning: 88 })).toBeUndefined();
    expect(await endingOf(`{"codigo": "EF01MA01"}`, { saida: 18 })).toBeUndefined();
  });

  it("runs a turn's calls at once, answers them in order, and passes the reply back", async () => {
    const first = calling(["eco", '{"n":1}'], ["eco", '{"n":2}']);
    const second = Promise.withResolvers();
    const { shown, results, fields } = await converse([first, DONE], async ({ n }) => {
      if (n === 1) await second.promise;
      else second.resolve();
      return { text: `r${n}`, isError: n === 2 };
    });
    expect(shown[1][1].reply).toBe(first);
    expect(results).toEqual([
      { callId: "c0", text: "r1", isError: false },
      { callId: "c1", text: "r2", isError: true },
    ]);
    expect(fields).toMatchObject({ tools_chamadas: 2, tools_erros: 0 });
    expect(fields.tools_registro[1])
      .toMatchObject({ turno: 1, nome: "eco", argumentos: '{"n":2}', resultado: "erro" });
  });

  it("returns a model's mistakes to it, without troubling the source", async () => {
    const reply = calling(["outra", "{}"], ["eco", '{"n":'], ["eco", "[1]"], ["eco", '"x"']);
    const { outcomes, results, requests } = await converse([reply, DONE]);
    expect(outcomes).toEqual(["ferramenta_desconhecida", ...Array(3).fill("json_invalido")]);
    expect(results.every(({ isError }) => isError)).toBe(true);
    expect(results[0].text).toContain("eco");
    expect(requests).toEqual([]);
  });

  it("reads empty arguments as none, and asks the source once for a repeated call", async () => {
    const { requests, outcomes } = await converse([
      calling(["eco", ""], ["eco", "null"]),
      calling(["eco", " { } "]),
      DONE,
    ]);
    expect(requests).toEqual([{}]);
    expect(outcomes).toEqual(["ok", "ok", "ok"]);
  });

  it("cuts a model that never stops calling, even one that says it is done", async () => {
    const { shown, reply, fields, outcomes } = await converse([
      { ...calling(["eco", "{}"]), stop: "fim" },
    ]);
    expect(shown.length).toBe(MAX_TURNS);
    expect(reply.stop).not.toBe("fim");
    expect(fields.finish_reason).toBe("max_turnos");
    expect(outcomes.at(-1)).toBe("sem_turnos");
  });

  it("does not run the calls of a reply that ran out of tokens", async () => {
    const { reply, requests } = await converse([{ ...calling(["eco", ""]), stop: "max_tokens" }]);
    expect(reply.stop).toBe("max_tokens");
    expect(requests).toEqual([]);
  });

  it("bounds a turn's calls and a result's size", async () => {
    const calls = Array.from({ length: 40 }, (_, n) => ["eco", `{"n":${n}}`]);
    const { requests, results } = await converse(
      [calling(...calls), DONE],
      () => ({ text: "x" + "😀".repeat(MAX_RESULT_CHARACTERS) }),
    );
    expect(requests.length).toBe(MAX_CALLS_PER_TURN);
    expect(results.length).toBe(40);
    expect(results[0].text.length).toBeLessThan(MAX_RESULT_CHARACTERS + 50);
    expect(results[0].text.isWellFormed()).toBe(true);
  });

  it("gives no answer when the source is out", async () => {
    const asking = converse([calling(["eco", "{}"]), DONE], () => {
      throw new SourceOutageError("out");
    });
    await expect(asking).rejects.toThrow(SourceOutageError);
  });
});
