import { Buffer } from "node:buffer";
import { relative } from "node:path";
import { describe, expect, it } from "vitest";
import { writeAtomically } from "../base/files.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { archive, workbook } from "../testing/document_files.ts";
import { readColumn } from "./column.ts";
import { filesAt, readDocumentFile } from "./files.ts";

const outcome = (path) => readDocumentFile(path).then(() => "read", ({ reason }) => reason);

describe("a folder of documents", () => {
  it("gives all that could hold a plan, and no litter", async () => {
    using space = createWorkspace();
    const expected = {
      ".rascunhos/plano.md": "read",
      ".semana.docx.icloud": "atalho",
      "aula.mp4": "byte_zero",
      "catálogo.png": "imagem",
      "mensagem.eml": "mensagem",
      "plano.gdoc": "atalho",
      "planos.rar": "compactado",
      "vazio.txt": "sem_texto",
    };
    const litter = [".DS_Store", "Thumbs.db", "~$a.docx", "._a.docx", ".git/a.txt", ".env"];
    for (const name of [...Object.keys(expected), ...litter, "Logo escola.png"]) {
      writeAtomically(space.path(`p/${name}`), name.endsWith("mp4") ? "\0\0\0 ftyp" : "{}");
    }
    for (const name of ["vazio.txt", "__init__.py"]) writeAtomically(space.path(`p/${name}`), "");
    const found = await Array.fromAsync(filesAt([space.path("p")]), async (path) => [
      relative(space.path("p"), path).replace("\\", "/"),
      await outcome(path),
    ]);
    expect(Object.fromEntries(found)).toEqual(expected);
  });
});

describe.skipIf(Deno.build.os === "windows")("links in a folder", () => {
  it("are named where they lead elsewhere, nowhere or in a loop", async () => {
    using space = createWorkspace();
    for (const name of ["p/plan.txt", "p2/plan.txt"]) writeAtomically(space.path(name), "a");
    const links = { "a.csv": "p/a.csv", dangling: "gone", elsewhere: "p2", inside: "p" };
    for (const [name, to] of Object.entries(links)) {
      Deno.symlinkSync(space.path(to), space.path(`p/${name}`));
    }
    expect(await Array.fromAsync(filesAt([space.path("p")]), outcome))
      .toEqual(["inacessivel", "nao_encontrado", "pasta_ligada", "read"]);
    expect(filesAt([space.path("p"), space.path("p/elsewhere")]))
      .not.toContain(space.path("p/elsewhere"));
    await expect(readColumn(space.path("p/a.csv"), "a")).rejects
      .toMatchObject({ reason: "inacessivel" });
  });
});

describe("a column", () => {
  async function read(name, contents) {
    using space = createWorkspace();
    writeAtomically(space.path(name), contents);
    const rows = [];
    const unread = await readColumn(space.path(name), "plano", (row) => rows.push(row));
    return [
      rows.map(({ texts }) => texts.join("|")),
      unread.map(({ en }) => en.split(". ")[0]),
    ];
  }
  const lines = (...records) => records.map((one) => JSON.stringify(one)).join("\n");

  it("names the tabs, lines and files that lack it", async () => {
    const tabs = { a: [["plano"], ["um"]], b: [["planos"], ["dois"]], blank: [] };
    expect(await read("f.xlsx", workbook(tabs))).toEqual([["um"], [
      "The tab b has no column plano",
    ]]);
    expect(await read("f.jsonl", lines({ plano: "um" }, { Plano: "dois" }, { plano: null })))
      .toEqual([["um", ""], ["The field plano is missing from 1 of 3 lines (2)."]]);
    for (const name of ["f.csv", "f.jsonl", "f.md"]) {
      expect(await read(name, lines({ a: 1 }))).toEqual([[], ["The file has no column plano"]]);
    }
    expect(await read("f.csv", "aula;plano\n1;")).toEqual([[], ["The column plano is empty."]]);
    await expect(read("f.png", Buffer.of(0x89, 0))).rejects.toMatchObject({ reason: "imagem" });
  });

  it("takes any delimiter for text in a sheet that has no other", async () => {
    expect(await read("f.csv", 'plano\num; dois\n"três, quatro"\ncinco, plano'))
      .toEqual([["um; dois", "três, quatro", "cinco, plano"], []]);
    expect(await read("f.csv", ',plano\n0,"um\ndois"')).toEqual([["um\ndois"], []]);
  });

  it("does not say that a sheet which it cannot split lacks it", async () => {
    await expect(read("f.ods", archive({ "content.xml": "<c><p>plano</p></c>" }))).rejects
      .toThrow("is not an .xlsx workbook");
  });

  it("takes only the assistant's side of a conversation", async () => {
    const plano = [
      { role: "user", content: "pergunta" },
      { role: "assistant", content: "um" },
      { role: "assistant", tool_calls: [] },
      { role: "assistant", content: [{ type: "text", text: "dois" }, { type: "tool_use" }] },
    ];
    expect(await read("f.jsonl", lines({ plano }, { plano: JSON.stringify(plano) })))
      .toEqual([["um|dois", "um|dois"], []]);
  });

  it("reads the usual shapes of a turn, without reasoning or tool calls", async () => {
    const plano = [
      {
        role: "assistant",
        content: [{ type: "reasoning", text: "hm" }, { type: "text", text: "um" }],
      },
      { type: "function_call_output", output: "fonte" },
      {
        role: "model",
        parts: [{ text: "hm", thought: true }, { functionCall: {} }, { text: "dois" }],
      },
      { role: "assistant", content: ["três", { type: "output_text", text: "quatro" }] },
      { role: "assistant", content: null },
      { role: "tool", content: "fonte" },
    ];
    expect(await read("f.jsonl", lines({ plano }))).toEqual([["um|dois|três\n\nquatro"], []]);
  });

  it("takes the assistant's side under the names that other formats give it", async () => {
    const chats = [
      [{ from: "human", value: "não" }, { from: "gpt", value: "um" }],
      [{ type: "human", content: "não" }, { type: "ai", content: "um" }],
      [{ type: "human", data: { content: "não" } }, { type: "ai", data: { content: "um" } }],
      [{ sender: "human", text: "não" }, { sender: "assistant", content: [], text: "um" }],
      [{ role: "USER", message: "não" }, { role: "CHATBOT", message: "um" }],
      { messages: [{ role: "user", content: "não" }, { role: "assistant", text: "um" }] },
      { role: "assistant", content: "um" },
    ];
    expect(await read("f.jsonl", lines(...chats.map((plano) => ({ plano })))))
      .toEqual([chats.map(() => "um"), []]);
    const plan = [{ author: "Ana", type: "observation", text: "um" }];
    expect(await read("f.jsonl", lines({ plano: plan }))).toEqual([[JSON.stringify(plan)], []]);
  });

  it("never takes a conversation that it could not read for a clean one", async () => {
    for (
      const plano of [
        [{ role: "assistant", resposta: "um" }],
        "[{'role': 'user', 'content': 'um'}]",
        '[{"role": "user", "content": "u',
      ]
    ) {
      expect(await read("f.jsonl", lines({ plano })))
        .toEqual([[""], [expect.stringContaining("A message is not JSON")]]);
    }
  });

  it("reads a JSON file that has a list of records, one, or one on each line", async () => {
    const [a, b] = [{ plano: [{ role: "assistant", content: "um" }] }, { plano: "dois" }];
    for (const text of [`\ufeff${JSON.stringify([a, b], null, 2)}`, lines(a, b)]) {
      expect(await read("f.json", text)).toEqual([["um", "dois"], []]);
    }
    expect(await read("f.jsonl", JSON.stringify([a, b], null, 2))).toEqual([["um", "dois"], []]);
    expect(await read("f.json", JSON.stringify(a, null, 2))).toEqual([["um"], []]);
    expect(await read("f.json", JSON.stringify([a, 7])))
      .toEqual([["um"], ["There is no valid JSON object in 1 of 2 lines (2)."]]);
    await expect(read("f.json", '[{"plano": "u')).rejects.toThrow("not valid JSON");
  });

  it("reads a log that PowerShell wrote, and gives no advice about Excel for one", async () => {
    const text = '\ufeff{"plano": "ação"}\r\n\r\n{"plano\r\n{"plano": "fim"}\r\n';
    for (const name of ["f.jsonl", "f.json"]) {
      expect(await read(name, Buffer.from(text, "utf16le")))
        .toEqual([["ação", "fim"], ["There is no valid JSON object in 1 of 3 lines (3)."]]);
    }
    await expect(read("f.jsonl", Buffer.from(text.slice(1), "latin1"))).rejects
      .toThrow(/:1: not UTF-8 text. Save it as UTF-8 text$/);
  });

  it("reads Python's NaN as a missing value", async () => {
    const text = '{"nota": -Infinity, "plano": "um \\"NaN"}\n{"plano": NaN}';
    expect(await read("f.jsonl", text)).toEqual([['um "NaN', ""], []]);
  });

  it("goes on past a broken line or an unknown role, and names them", async () => {
    const plano = [{ role: "Ana", content: "um" }, { role: "assistant", content: "dois" }];
    expect(await read("f.jsonl", `{"plano": [{"ro\n${lines({ plano }, [])}`)).toEqual([["dois"], [
      "There is no valid JSON object in 2 of 3 lines (1, 3).",
      "A message is not JSON with a role (assistant, user, system or tool) and content in 1 of 1 lines (2).",
    ]]);
  });
});
