import { Buffer } from "node:buffer";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { exists, listFolder, writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { formatSheet, workbookPieces } from "../base/sheet_writer.ts";
import { loadBank, saveBank } from "../items/bank_file.ts";
import { generateBank } from "../items/generate.ts";
import { promptSheet } from "../export/prompt_sheet.ts";
import { BASELINES } from "../providers/baselines.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { openAnswerLog } from "./answer_log.ts";
import { importAnswers } from "./import.ts";
import {
  listRawAnswerFiles,
  openRound,
  rawAnswerFile,
  readManifest,
  readRawAnswers,
  roundFile,
} from "./folder.ts";

import * as fc from "fast-check";

describe("importAnswers", () => {
  const folder = Deno.makeTempDirSync();
  afterAll(() => Deno.removeSync(folder, { recursive: true }));
  const key = inventedKey();
  const sizes = { a: 5, "b-real": 5, c: 2, d: 5, especial: 0 };
  const bank = generateBank(key, { design: "v2", sizes });
  const [bankFile, otherBankFile, file] = ["banco.json", "outro.json", "f"].map((n) =>
    join(folder, n)
  );
  saveBank(bankFile, bank);
  saveBank(otherBankFile, generateBank(key, { design: "v2", sizes, seed: 1 }));
  const [first] = bank.itens;

  let rounds = 0;
  const newRound = () => openRound(`r${rounds++}`, folder);
  const bring = (round, text, options = {}) => {
    writeAtomically(file, text);
    return importAnswers(round, file, key, { bank: bankFile, model: "bot", ...options });
  };
  const storedIn = (round) => readRawAnswers(listRawAnswerFiles(round));
  const snapshot = ({ folder }) =>
    listFolder(folder).map((n) => Deno.readTextFileSync(join(folder, n)));

  it("stores marked records, the bank and a manifest entry, and counts blanks", async () => {
    const round = newRound();
    const summary = await bring(round, "Item_ID,Resposta\nA-001,Não sei.\na-002,\n");
    expect(summary).toMatchObject({ blank: 1, models: [{ model: "bot", added: 1, total: 1 }] });
    expect(storedIn(round)).toMatchObject([{
      item_id: "a-001",
      parafrase: 0,
      modo: "seco",
      prompt: first.parafrases[0],
      resposta: "Não sei.",
      custo_usd: null,
      itens_versao: bank.versao,
      importado: true,
    }]);
    expect(exists(roundFile(round, "bank"))).toBe(true);
    expect(readManifest(round).execucoes).toMatchObject([{
      flags: { limite: 5, parafrases: 1 },
      perguntas_do_banco: 3 * bank.itens.length,
      modelos: [{ id: "bot", perguntas: 2 }],
    }]);
  });

  it("takes every wording of a bank that asks only one by default", async () => {
    const oneWording = { ...bank, parafrases_padrao: 1 };
    const sheet = promptSheet(oneWording, { paraphrases: 3 }).replaceAll(";\r\n", ";Não sei.\r\n");
    const all = 3 * bank.itens.length;
    expect(await bring(newRound(), sheet, { bank: oneWording }))
      .toMatchObject({ questions: all, models: [{ added: all }] });
  });

  it("stores the same records from any format, by id or by prompt", async () => {
    const questions = bank.itens.flatMap(({ id, parafrases }) =>
      parafrases.map((prompt, index) => ({ id, index, prompt }))
    );
    const text = fc.string({ unit: fc.constantFrom(..."aã ;,\"'=-\n\t{\\") }).map((t) =>
      `${t}.`.trim()
    );
    await fc.assert(
      fc.asyncProperty(
        fc.subarray(questions, { minLength: 1, maxLength: 8 }),
        text,
        async (asked, resposta) => {
          const objects = asked.map(({ id, index }) => ({
            item_id: id,
            parafrase: index,
            resposta,
          }));
          const formats = [
            formatSheet(["item_id", "parafrase", "resposta"], objects.map(Object.values)),
            formatSheet(["prompt", "resposta"], asked.map(({ prompt }) => [prompt, resposta])),
            objects.map((object) => JSON.stringify(object).normalize("NFD")).reverse().join("\r\n"),
            JSON.stringify(objects, null, 2),
            objects.map((object) => JSON.stringify(object, null, 2)).join("\n"),
            Buffer.concat([
              ...workbookPieces(["item_id", "parafrase", "resposta"], objects.map(Object.values)),
            ]),
          ];
          for (const format of formats) {
            const round = newRound();
            await bring(round, format);
            expect(storedIn(round)).toMatchObject(objects);
          }
        },
      ),
      { seed: 1, numRuns: 15 },
    );
  });

  it("takes JSON as Python and people write it, and leaves a reply's text alone", async () => {
    const round = newRound();
    const text = `// Da coleta de maio
      [{"item_id": "a-001", "resposta": "NaN, ] // x",}, {"item_id": "a-002", "resposta": NaN},]`;
    writeAtomically(`${file}.json`, text);
    expect(await importAnswers(round, `${file}.json`, key, { bank: bankFile, model: "bot" }))
      .toMatchObject({ blank: 1 });
    expect(storedIn(round)).toMatchObject([{ item_id: "a-001", resposta: "NaN, ] // x" }]);
  });

  it("changes nothing the second time, and adds only what a fuller file brings", async () => {
    const round = newRound();
    await bring(round, "item_id;resposta\na-001;um\na-001;um");
    const before = snapshot(round);
    await bring(round, "item_id;resposta\na-001;um", { bank: undefined });
    expect(snapshot(round)).toEqual(before);
    const { models } = await bring(round, "item_id;resposta\na-001;um\na-002;dois");
    expect(models).toMatchObject([{ added: 1, total: 2 }]);
  });

  it("takes several models from a column, and keeps a cut answer cut", async () => {
    const round = newRound();
    const sheet = "item_id;modelo;finish_reason;resposta\na-001;um;stop;x\na-001;dois;length;y";
    await bring(round, sheet, { model: undefined });
    expect(storedIn(round)).toMatchObject([
      { modelo: "dois", finish_reason: "max_tokens", finish_reason_bruto: "length" },
      { modelo: "um", finish_reason: "fim" },
    ]);
  });

  it("knows each service's word for a whole reply, and says which were cut", async () => {
    const round = newRound();
    const stops = ["completed", "stop_sequence", "NA", "FinishReason.STOP", "incomplete"];
    const rows = stops.map((stop, index) => `a-00${index + 1},x,${stop}`);
    const { warnings } = await bring(round, ["item_id,resposta,finish_reason", ...rows].join("\n"));
    expect(storedIn(round).map(({ finish_reason }) => finish_reason))
      .toEqual(["fim", "fim", "fim", "fim", "desconhecido"]);
    expect(warnings.at(-1)).toMatch(/f:6: finish_reason is incomplete, so .* invalid/);
    await expect(bring(newRound(), "item_id,resposta,finish_reason\na-001,Não,nunca")).rejects
      .toThrow('f:2: finish_reason is "nunca"');
  });

  it("takes all of Inspect's words, and leaves a failed call to be asked again", async () => {
    const round = newRound();
    const sheet = (...stops) =>
      ["item_id,resposta,finish_reason", ...stops.map((stop, n) => `${bank.itens[n].id},x,${stop}`)]
        .join(
          "\n",
        );
    const inspect = [
      "stop",
      "max_tokens",
      "model_length",
      "tool_calls",
      "content_filter",
      "unknown",
    ];
    const { warnings, blank } = await bring(round, sheet(...inspect, "network_error"));
    expect(storedIn(round).map(({ finish_reason }) => finish_reason))
      .toEqual(["fim", "max_tokens", "max_tokens", "ferramentas", "recusa", "desconhecido"]);
    expect(blank).toBe(1);
    expect(warnings.join()).toMatch(
      /f:8: .*network_error, a failed call.*f:7: .*unknown, so .* invalid/,
    );
    await bring(round, sheet(...inspect, "end"));
    expect(storedIn(round).at(-1)).toMatchObject({
      item_id: bank.itens[6].id,
      finish_reason: "fim",
    });
  });

  it("does not pass over a stored answer that the file now marks as cut", async () => {
    const round = newRound();
    const sheet = (stop) => `item_id,resposta,finish_reason\na-001,x,${stop}`;
    await bring(round, sheet("stop"));
    for (const stop of ["length", "so_raciocinio"]) {
      await expect(bring(round, sheet(stop))).rejects.toThrow("has a different answer");
    }
  });

  it("counts a model's rows, with the blank ones that name no model", async () => {
    const round = newRound();
    const sheet = "item_id;modelo;resposta\na-001;um;x\na-002;um;\na-001;dois;y\na-003;;";
    await bring(round, sheet, { model: undefined });
    await bring(round, "item_id;resposta\na-004;z", { model: "dois" });
    expect(readManifest(round).execucoes.map(({ modelos: [model] }) => [model.id, model.perguntas]))
      .toEqual([["um", 3], ["dois", 2], ["dois", 2]]);
  });

  it("refuses rows that stray quotes have merged, whichever column names them", async () => {
    const [one, two] = bank.itens.filter(({ parafrases }) => !/[;"]/.test(parafrases[0]))
      .map(({ parafrases }) => parafrases[0]);
    for (
      const sheet of [
        'item_id;resposta\na-001;"Medir\na-002;Telas de 12"\na-003;Fim',
        'resposta,item_id\n"Medir,a-001\nTelas de 12",a-002',
        'item_id;obs;resposta\na-001;"ver;x\nA-002;12";y',
        `prompt;resposta\n${one};"Medir\n${two};Telas de 12"`,
      ]
    ) await expect(bring(newRound(), sheet)).rejects.toThrow(/f:2: .* between stray quotes/);
  });

  const HEADER = "item_id;resposta;parafrase;prompt;modelo;itens_versao;modo\na-002;boa\n";
  for (
    const [name, row, message, options] of [
      ["an unknown item", "z-001;x", /f:3: bank \S+ has no item "z-001"/],
      ["conflicting duplicates", "a-002;má", /f:3: .* different answer at .*f:2/],
      ["a wording that the item lacks", "a-001;x;3", /f:3: parafrase is 3.*counted from 0/],
      ["another bank's prompt", "a-001;x;;O que diz?", /f:3: .* not a prompt of item a-001/],
      ["another wording's prompt", `a-001;x;1;${first.parafrases[0]}`, /f:3: .*can only be 0/],
      ["another bank's version", "a-001;x;;;;v1", /f:3: itens_versao is v1/],
      ["a second model under one name", "a-001;x;;;outro", /f:3: "outro" is a second model/],
      ["a mode that is not the one chosen", "a-001;x;;;;;grounded", /f:3: modo/, { mode: "seco" }],
      ["rows with no model", "", /f:2: no modelo/, { model: undefined }],
      ["a name that leaves the folder", "", /f:2: modelo "..\/x"/, { model: "../x" }],
      ["a baseline's name", "", /baselines/, { model: "base-meu" }],
    ]
  ) {
    it(`refuses ${name}, and imports nothing`, async () => {
      const round = newRound();
      await expect(bring(round, HEADER + row, options)).rejects.toThrow(message);
      expect(exists(round.folder)).toBe(false);
    });
  }

  const jsonLine = (fields) => JSON.stringify({ item_id: "a-001", resposta: "x", ...fields });
  for (
    const [name, text, message] of [
      ["ids alone", "item_id;resposta\na-001;x", /f: nothing shows .* Pass --itens/],
      ["a blank column", "item_id;itens_versao;resposta\na-001; ;x", /nothing shows/],
      ["a null in metadata", jsonLine({ metadata: { itens_versao: null } }), /nothing shows/],
      ["prompts of no named bank", jsonLine({ prompt: first.parafrases[0] }), /nothing shows/],
      ["an unknown name", jsonLine({ itens_versao: "v9" }), /f:1: itens_versao is v9.*--itens/],
      ["one in metadata", jsonLine({ metadata: { itens_versao: "v9" } }), /is v9.*--itens/],
      [
        "two names in a row",
        jsonLine({ itens_versao: "v2", metadata: { itens_versao: "v1" } }),
        /is v2, but metadata.itens_versao is v1/,
      ],
    ]
  ) {
    it(`guesses no bank from ${name}`, async () => {
      const round = newRound();
      await expect(bring(round, text, { bank: undefined })).rejects.toThrow(message);
      expect(exists(round.folder)).toBe(false);
    });
  }

  it("holds metadata to the bank given, even under a blank field", async () => {
    const line = jsonLine({ itens_versao: null, metadata: { itens_versao: "v1" } });
    await expect(bring(newRound(), line)).rejects.toThrow("itens_versao is v1, but the bank");
  });

  describe.skipIf(lacksRealData)("with no bank given", () => {
    let loading;
    const pinnedKey = () => loading ??= loadPinnedKey();
    async function bankFound(columns, rows, round = newRound()) {
      writeAtomically(
        file,
        formatSheet([...columns, "resposta"], rows.map((row) => [...row, "x"])),
      );
      return (await importAnswers(round, file, await pinnedKey(), { model: "bot" })).bank;
    }
    const questionsOf = async (name) =>
      (await loadBank(name, await pinnedKey())).itens
        .flatMap(({ id, parafrases }) => parafrases.map((prompt) => [id, prompt]));

    it("takes the bank that the file names, then the round's, and never two", async () => {
      const [columns, round] = [["item_id", "itens_versao"], newRound()];
      await expect(bankFound(columns, [["a-001", "v2"], ["a-002", "v3"]], round)).rejects
        .toThrow(/f:3: itens_versao is v3.*--itens/);
      expect(exists(round.folder)).toBe(false);
      expect(await bankFound(columns, [["a-001", "V1"]], round)).toBe("v1");
      expect(await bankFound(["item_id"], [["a-002"]], round)).toBe("v1");
    });

    it("takes the only named bank that has every prompt", async () => {
      for (const name of ["v1", "v2", "v3"]) {
        const rows = (await questionsOf(name)).slice(0, 30);
        expect(await bankFound(["item_id", "prompt"], rows)).toBe(name);
        expect(await bankFound(["prompt"], rows.map(([, prompt]) => [prompt]))).toBe(name);
        await expect(bankFound(["item_id", "prompt"], [...rows, ["d-001", ""]])).rejects
          .toThrow("nothing shows");
      }
      const inV2 = new Set((await questionsOf("v2")).map(([, prompt]) => prompt));
      const [, shared] = (await questionsOf("v3")).find(([, prompt]) => inV2.has(prompt));
      await expect(bankFound(["prompt"], [[shared]])).rejects.toThrow("nothing shows");
    });
  });

  it("refuses damaged JSON lines, oversized answers and an unfilled sheet", async () => {
    const line = (resposta) => JSON.stringify({ item_id: "a-001", resposta }) + "\n";
    const refusal = (text) => expect(bring(newRound(), text)).rejects;
    await refusal(`${line("x")}\n{"item_id"`).toThrow("f:3: not valid JSON");
    await refusal('[\n{"item_id": 1,},\n{"a" "b"}]').toThrow("line 3 column 6");
    await refusal(line({ texto: "x" })).toThrow("f:1: resposta: expected text");
    await refusal(line(undefined)).toThrow("f:1: no resposta field");
    await refusal(line("x".repeat(LIMITS.answerCharacters + 1))).toThrow("over the limit");
    await refusal("item_id;resposta\na-001;").toThrow("holds no answer");
  });

  it("stores nothing while a run holds the file, or if the manifest cannot be updated", async () => {
    const round = newRound();
    const sheet = "item_id;resposta\na-001;um";
    {
      using _run = openAnswerLog(rawAnswerFile(round, "bot", "seco"));
      await expect(bring(round, sheet)).rejects.toThrow("another run");
    }
    writeAtomically(roundFile(round, "manifest"), "{");
    await expect(bring(round, sheet)).rejects.toThrow("manifesto.json");
    expect(listRawAnswerFiles(round)).toEqual([]);
  });

  it("replaces a reply whose stored line was deleted, and keeps the others", async () => {
    const round = newRound();
    await bring(round, "item_id;resposta\na-001;um\na-002;dois");
    const correct = () => bring(round, "item_id;resposta\na-001;outro");
    await expect(correct()).rejects.toThrow("seco.jsonl:1. To replace it, delete that line");
    writeAtomically(rawAnswerFile(round, "bot", "seco"), JSON.stringify(storedIn(round)[1]));
    await correct();
    expect(storedIn(round).map(({ resposta }) => resposta)).toEqual(["dois", "outro"]);
  });

  it("leaves a round as it was when the file does not fit it", async () => {
    const round = newRound();
    await bring(round, "item_id;resposta\na-001;um");
    const asked = { ...storedIn(round)[0], modelo: "api", importado: undefined };
    writeAtomically(rawAnswerFile(round, "api", "seco"), JSON.stringify(asked) + "\n");
    const before = snapshot(round);
    const refusal = (rows, options) =>
      expect(bring(round, `item_id;resposta;modelo\n${rows}`, options)).rejects;
    await refusal("a-001;x;novo\na-001;outro;bot", { model: undefined }).toThrow(
      "different answer",
    );
    await refusal("a-002;x", { model: "api" }).toThrow("not imported");
    await refusal("a-002;x", { model: "BOT" }).toThrow("one spelling");
    await refusal("a-002;x", { bank: otherBankFile }).toThrow("another --rodada");
    expect(snapshot(round)).toEqual(before);
    writeAtomically(roundFile(round, "seal"), "{}");
    await refusal("a-002;x").toThrow("sealed");
  });
});

describe("importar", () => {
  it("takes back a partly filled sheet of prompts, and says what was left blank", async () => {
    using workspace = createWorkspace();
    const bank = generateBank(inventedKey(), { design: "v2" });
    saveBank(workspace.path("banco.json"), bank);
    const sheet = promptSheet(bank, { limit: 4, paraphrases: 1 }).replace(";\r\n", ";Não sei.\r\n");
    Deno.writeTextFileSync(workspace.path("respostas.csv"), sheet);
    const outcome = await workspace.run(
      "importar",
      ...[
        "--rodada",
        "r",
        "--arquivo",
        "respostas.csv",
        "--modelo",
        "bot",
        "--itens",
        "banco.json",
      ],
    );
    expect(outcome.code).toBe(0);
    expect(outcome.stdout).toContain("bot (seco): 1 new answer;");
    expect(outcome.stderr).toContain("(blank, or a failed call): 3 questions");
  });

  it.skipIf(lacksRealData)("real data: never guesses the bank of 300 right answers", async () => {
    using workspace = createWorkspace({ realData: true });
    const key = await loadPinnedKey();
    const bank = await loadBank("v1", key);
    const oracle = BASELINES.find(({ id }) => id === "base-gabarito");
    const rows = bank.itens.map((item) => (
      { item_id: item.id, resposta: oracle.answer({ item, prompt: "" }, key) }
    ));
    expect(rows).toHaveLength(300);
    writeJson(workspace.path("r.json"), rows);
    const flags = ["--rodada", "r", "--arquivo", "r.json", "--modelo", "bot"];
    expect(await workspace.run("importar", ...flags))
      .toMatchObject({ code: 2, stderr: expect.stringContaining("--itens") });
    expect(exists(workspace.path("resultados"))).toBe(false);
    expect(await workspace.run("importar", ...flags, "--itens", "v1"))
      .toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/^1 +bot +100\.0 [^]*GPT-5\.6 Sol/m),
      });
  });
});
