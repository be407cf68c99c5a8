import { cpSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { projectPath, writeAtomically } from "../base/files.ts";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { INVENTED_VERSION, inventedLearnings } from "../testing/invented_curriculum.ts";
import { createWorkspace, outcomeOf } from "../testing/workspace.ts";
import { buildPackage } from "./build.ts";

const KEY = createAnswerKey(INVENTED_VERSION, inventedLearnings());
const statement = (code) => KEY.get(code).statement;
const SWAPPED = `(EF05MA02) ${statement("EF05MA01")}`;
const SHORTENED = `(EF05MA01) ${statement("EF05MA01").split(" ").slice(0, -2).join(" ")}.`;
const REPLIES = [
  "Bom dia.",
  "A EF05MA99 não existe; veja a ef05ma01.",
  SHORTENED,
  "<think>EF05MA98?</think>\nEF05MA01",
  `\ufeffPlano\r\n\r\n${SWAPPED}\r\n(EF05MA03) ${statement("EF05MA03")}`.normalize("NFD"),
  `| Código | Texto |\n|---|---|\n| EF05MA01 | ${statement("EF05MA01")} |`,
  `<p>Ver&nbsp;<b>EF05MA01</b> a EF05MA04</p>`,
  JSON.stringify([{ codigo: "EF05MA02", texto: statement("EF05MA01") }]),
];

describe("bncc-benchmark/check", () => {
  let space, library;

  beforeAll(async () => {
    space = createWorkspace();
    const folder = space.path("node_modules", "bncc-benchmark");
    await buildPackage(KEY, `${folder}/dist`);
    cpSync(projectPath("package.json"), `${folder}/package.json`);
    cpSync(`${folder}/dist/check.js`, space.path("check.js"));
    library = await import(pathToFileURL(space.path("check.js")).href);
  });
  afterAll(() => space[Symbol.dispose]());

  const node = (...args) =>
    outcomeOf(
      new Deno.Command("node", { args, cwd: space.folder, stdout: "piped", stderr: "piped" })
        .spawn(),
    );

  it("says in Node what conferir --json says", async () => {
    REPLIES.forEach((reply, at) => writeAtomically(space.path("r", `${at}.txt`), reply));
    const { documentos } = JSON.parse((await space.run("conferir", "r", "--json")).stdout);
    const script = `const { check } = require("bncc-benchmark/check");
      console.log(JSON.stringify(${JSON.stringify(REPLIES)}.map(check)))`;
    const { stdout, stderr } = await node("-e", script);
    expect(stderr).toBe("");
    expect(JSON.parse(stdout))
      .toEqual(documentos.map(({ conclusao, citacoes }) => ({ conclusao, citacoes })));
    expect(new Set(documentos.map(({ conclusao }) => conclusao)).size).toBe(5);
  });

  it("needs only the language, has nothing newer than Node 20, and gives its credits", () => {
    const script = Deno.readTextFileSync(space.path("node_modules/bncc-benchmark/dist/check.cjs"));
    const module = {};
    runInNewContext(script, { module, TextEncoder, TextDecoder });
    expect(module.exports.check(SWAPPED).conclusao).toBe("com_erros");
    const newer =
      /\b(Iterator\.|(Map|Object)\.groupBy|RegExp\.escape)|\.(toArray|union|intersection|difference|is(Subset|Superset)Of|isDisjointFrom|getOrInsert\w*)\(/g;
    expect(script.match(newer)).toBeNull();
    expect(script).toMatch(/bncc\.dev[^]*CC BY 4\.0[^]*Felix Böhm/);
  });

  it("fails a reply with the code and its official statement", () => {
    const { assertion } = library;
    expect(assertion(SWAPPED)).toMatchObject({ pass: false, score: 0 });
    expect(assertion(SWAPPED).reason).toContain("EF05MA02");
    expect(assertion(SWAPPED).reason).toContain(statement("EF05MA02"));
    expect(assertion({ resposta: SWAPPED }).pass).toBe(false);
    expect(assertion(`(EF05MA01) ${statement("EF05MA01")}`))
      .toMatchObject({ pass: true, score: 1 });
    expect(assertion("Hi", { config: { idioma: "en" } }).reason).toBe("No BNCC code found");
  });

  it("passes neither a doubt, unless told to, nor an empty reply", () => {
    const { assertion, check } = library;
    for (const reply of [SHORTENED, "EF05MA01: Fazer bolos de cenoura com a turma"]) {
      expect(check(reply).conclusao).toBe("revisar");
      expect(assertion(reply).pass).toBe(false);
      expect(assertion(reply, { config: { estrito: false } }).pass).toBe(true);
    }
    for (const reply of ["", " \n", {}, [], "<think>Ver.</think>\n", "<think>Vou ver"]) {
      expect(assertion(reply)).toEqual({ pass: false, score: 0, reason: "A resposta está vazia" });
    }
    expect(check("")).toEqual({ conclusao: "sem_codigos", citacoes: [] });
  });

  it("refuses what it cannot read, and a setting that it does not have", () => {
    for (const reply of [undefined, null, 7, Promise.resolve(SWAPPED), new Response(SWAPPED)]) {
      expect(() => library.check(reply)).toThrow("expected its text");
      expect(() => library.assertion(reply)).toThrow("expected its text");
    }
    expect(() => library.assertion({ text: Promise.resolve(SWAPPED) })).toThrow("got Promise");
    expect(() => library.check(" ".repeat(2 ** 24 + 1))).toThrow("Split it");
    for (const config of [{ strict: true }, { estrito: "no" }, { idioma: "fr" }]) {
      expect(() => library.assertion("", { config })).toThrow("config takes");
    }
  });

  it("runs the programs of docs/guard.md", async () => {
    const page = Deno.readTextFileSync(projectPath("docs/guard.md"));
    const blocks = [...page.matchAll(/^```js\n\/\/ (\S+)\n([^]*?)^```/gm)];
    for (const [, name, code] of blocks) writeAtomically(space.path(name), code);
    expect(blocks.map(([, name]) => name)).toEqual(["guard.mjs", "reply.test.mjs"]);
    expect((await node("guard.mjs")).stdout)
      .toBe(`Não consegui confirmar esta resposta na BNCC.\n(EF05MA01) ${statement("EF05MA01")}\n`);
    const imports = { "bncc-benchmark/check": "./check.js", vitest: "./vitest.js" };
    writeAtomically(space.path("deno.json"), JSON.stringify({ imports }));
    writeAtomically(
      space.path("vitest.js"),
      `import assert from "node:assert";
      export const test = Deno.test;
      export const expect = (value, why) => ({ toBe: (right) => assert.equal(value, right, why) });`,
    );
    const args = ["test", "--no-check", "reply.test.mjs"];
    const { stdout } = await new Deno.Command(Deno.execPath(), { args, cwd: space.folder })
      .output();
    expect(new TextDecoder().decode(stdout)).toMatch(/1 passed.*0 failed/);
    expect(library).toHaveProperty(/package:bncc-benchmark\/check:(\w+)/.exec(page)[1]);
  });
});
