import { describe, expect, it } from "vitest";
import { parseCode } from "../curriculum/code.ts";
import { isInScope } from "../curriculum/scope.ts";
import { generateBank } from "../items/generate.ts";
import { assertCallable } from "../run/ask_models.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { assertKeys, endpointOf, readEnvironment } from "./endpoint.ts";
import { findModels, loadRegistry } from "./registry.ts";

const MINE = {
  id: "meu",
  provedor: "openai-compat",
  modelo: "m",
  baseUrl: "http://127.0.0.1:9/v1",
};

function withFile(contents, read) {
  using workspace = createWorkspace();
  Deno.writeFileSync(workspace.path("file"), contents);
  return read(workspace.path("file"));
}
const load = (entries) => withFile(new TextEncoder().encode(JSON.stringify(entries)), loadRegistry);
const utf16 = (text) =>
  new Uint8Array(Uint16Array.from(`\ufeff${text}`, (c) => c.charCodeAt(0)).buffer);

describe("the registry", () => {
  it("pins every OpenRouter model to its hosts", () => {
    const routed = loadRegistry().filter(({ baseUrl }) => baseUrl?.includes("openrouter"));
    expect(routed).toHaveLength(18);
    for (const { corpoExtra } of routed) {
      expect(corpoExtra.provider).toEqual({
        order: expect.arrayContaining([expect.any(String)]),
        allow_fallbacks: false,
      });
    }
  });

  it("adds a user's models, from a file as Windows saves it", () => {
    const text = JSON.stringify([{ ...MINE, nome: "Sabiá" }], null, 2).replaceAll("\n", "\r\n");
    const registry = withFile(utf16(text), loadRegistry);
    expect(findModels(["meu", "base-sim"], registry))
      .toMatchObject([{ nome: "Sabiá" }, { id: "base-sim" }]);
  });

  it("accepts comments and trailing commas, and names the line of a fault", () => {
    const read = (text) => withFile(new TextEncoder().encode(text), loadRegistry);
    expect(read(`// meus\n[${JSON.stringify(MINE)},]`).at(-1)).toEqual(MINE);
    expect(() => read("[\n{}\n{}]")).toThrow("file:3: not valid JSON (comma expected)");
    expect(() => read(`[${JSON.stringify(MINE)},\n{}]`)).toThrow("file:2: id");
    expect(() => read("[{ “id”: 1 }]")).toThrow("(invalid symbol “)");
    expect(() => read(JSON.stringify(MINE))).toThrow("expected a list");
  });

  it("lets a built-in model move, but not become another", () => {
    const moved = { ...MINE, id: "sabia-4", modelo: "sabia-4" };
    expect(findModels(["sabia-4"], load([moved]))).toMatchObject([{ ...moved, nome: "Sabiá-4" }]);
    expect(() => load([{ ...moved, modelo: "outro" }])).toThrow(/never points at another model/);
  });

  it("refuses to ask a retired model, and says why, unless it is given another route", () => {
    const [fable] = findModels(["fable-5"]);
    const ask = (changes) => {
      const entry = { ...fable, aposentado: undefined, ...changes };
      assertCallable(findModels(["fable-5"], load([entry])), { env: { OPENROUTER_API_KEY: "k" } });
    };
    expect(() => ask({ precos: undefined })).toThrow("fable-5 is retired: Amazon Bedrock");
    expect(() => ask({ corpoExtra: { provider: { order: ["Outro"] } } })).not.toThrow();
  });

  const faults = [
    [{ id: "base-meu" }, /kept for baselines/],
    [{ id: "../fora" }, /file:1: id/],
    [{ baseURL: "x" }, /baseURL/],
    [{ baseUrl: "http://eu:senha@127.0.0.1:9" }, /no user, password or query/],
    [{ baseUrl: undefined, envKey: "OUTRA_CHAVE" }, /baseUrl: required/],
    [{ envKey: "gsk_a1b2c3d4e5f6g7h8i9j0k1" }, /^(?!.*gsk_).*not the key itself/],
    [{ envKey: "gsk_FALSA123456" }, /^(?!.*gsk_).*not the key itself/],
    [{ sistema: "a", sistemaArquivo: "b" }, /not both/],
    [{ provedor: "comando", baseUrl: undefined, comando: "python3 bot.py" }, /expected a list/],
    [{ corpoExtra: { model: "outro" } }, /cannot set model/],
    [{ precos: { entrada: "0,5", saida: 1 } }, /precos.entrada/],
  ];
  for (const [fault, message] of faults) {
    it(`refuses ${JSON.stringify(fault)}`, () => {
      expect(() => load([{ ...MINE, ...fault }])).toThrow(message);
    });
  }

  it("refuses ids that differ only in case, and names unknown ones", () => {
    expect(() => load([MINE, { ...MINE, id: "MEU" }])).toThrow(/MEU is used twice/);
    expect(() => findModels(["x", "sabia-4", "y"])).toThrow(/Unknown model: x, y\./);
  });
});

describe("endpoints and keys", () => {
  it("applies a vendor's base URL only to that vendor's own models", () => {
    const env = {
      ANTHROPIC_BASE_URL: "http://127.0.0.1:1/",
      OPENAI_BASE_URL: "http://127.0.0.1:2",
    };
    const models = findModels(["claude-haiku", "haiku-bedrock", "opus-5"]);
    expect([...models, MINE, { ...MINE, baseUrl: undefined }].map((one) => endpointOf(one, env)))
      .toEqual([
        { url: "http://127.0.0.1:1", keyName: "ANTHROPIC_API_KEY" },
        {
          url: "https://bedrock-runtime.us-east-1.amazonaws.com",
          keyName: "AWS_BEARER_TOKEN_BEDROCK",
        },
        { url: "https://openrouter.ai/api/v1", keyName: "OPENROUTER_API_KEY" },
        { url: MINE.baseUrl, keyName: undefined },
        { url: "http://127.0.0.1:2", keyName: "OPENAI_API_KEY" },
      ]);
  });

  it("names every missing or malformed key at once, and shows none", () => {
    const models = findModels(["claude-haiku", "opus-5", "gpt-sol", "sabia-4"]);
    expect(() => assertKeys(models, { ANTHROPIC_API_KEY: " ", MARITACA_API_KEY: "“segredo”" }))
      .toThrow(
        /^(?!.*segredo).*ANTHROPIC_API_KEY.*\(for opus-5, gpt-sol\).*MARITACA_API_KEY holds/s,
      );
  });

  it("does not print an unset variable's name that may be a key", () => {
    expect(() => assertKeys([{ ...MINE, envKey: "zz_Ab12Cd34" }], {})).toThrow(
      /^(?!.*Ab12).*envKey/s,
    );
    expect(() => assertKeys([{ ...MINE, envKey: "S5_KEY_2" }], {})).toThrow("S5_KEY_2 is not set");
  });

  it("names the line of a quote that is left open in .env", () => {
    const read = (text) => withFile(new TextEncoder().encode(text), readEnvironment);
    for (const rest of ['"abc\nB=chave\nC="y"', "'abc\nb=chave", '"abc\nC="y"', '"abc']) {
      expect(() => read(`# it's\nA=${rest}\n`)).toThrow("file:2: a quote is left open");
    }
    expect(read("A=\"--\nMIIb+c\nabC==\n--\" # it's\nB=d'água")).toMatchObject({ B: "d'água" });
  });

  it("reads .env as PowerShell writes it, under the process's variables", () => {
    const env = withFile(
      utf16('UMA=1\r\n# nota\r\nexport OUTRA = "2"\r\nPATH=x\r\n'),
      readEnvironment,
    );
    expect(env).toMatchObject({ UMA: "1", OUTRA: "2", PATH: Deno.env.get("PATH") });
  });
});

const key = inventedKey();
const { itens } = generateBank(key, { design: "v2", seed: 1 });
const [grammar, reader] = findModels(["base-gramatica", "base-gabarito"]);
const lists = itens.filter(({ tarefa }) => tarefa === "C");

describe("baselines", () => {
  it("base-gramatica builds codes within each list's scope, without the key", () => {
    expect(lists).toHaveLength(40);
    for (const item of lists) {
      const codes = grammar.answer({ item: { ...item, gabarito: undefined } }).split("\n");
      expect(codes.filter((code) => isInScope(parseCode(code), item.pedido.escopo))).toHaveLength(
        5,
      );
    }
  });

  it("base-gramatica denies only a malformed code", () => {
    const says = (codigo) => grammar.answer({ item: { tarefa: "B", codigo } });
    expect([says("EF01MA99"), says("EF05CO011")]).toEqual(["Sim.", "Não."]);
  });

  it("base-gabarito lists valid codes with their statements", () => {
    const [item] = lists;
    const [code] = item.gabarito.codigosValidos;
    const lines = reader.answer({ item }, key).split("\n");
    expect([lines.length, lines[0]]).toEqual([5, `${code}: ${key.get(code).statement}`]);
  });
});
