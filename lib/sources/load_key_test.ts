import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { UnavailableError } from "../base/errors.ts";
import { projectPath } from "../base/files.ts";
import { keyOfBank } from "../curriculum/answer_key.ts";
import { parseCurriculumPart } from "../curriculum/part.ts";
import { saveBank } from "../items/bank_file.ts";
import { generateBank } from "../items/generate.ts";
import { loadRound } from "../rounds/round.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace, NO_NETWORK } from "../testing/workspace.ts";
import { CORRECTED_KEY, loadPinnedKey } from "./load_key.ts";
import { obtain, storeInCache } from "./obtain.ts";
import { KEY_EDITIONS } from "./pins.ts";

describe("an edition of the key", () => {
  it("is refused by name if unknown", async () => {
    await expect(loadPinnedKey({ edition: "dados-1999" })).rejects.toThrow(CORRECTED_KEY);
  });
});

describe("a user's own key", () => {
  it("reads the same in each encoding that an editor saves", async () => {
    using space = createWorkspace();
    const texto = "Contar pipas no céu, em ação.";
    const text = JSON.stringify({
      versao: "minha",
      aprendizagens: [
        { codigo: "EF03MA01", texto, pagina: "3" },
        { codigo: "EF03MA02", texto: "Outra.", pagina: null },
      ],
    });
    space.env.BNCC_GABARITO = space.path("gabarito.json");
    for (const [mark, encoding] of [["\ufeff", "utf8"], ["\ufeff", "utf16le"], ["", "latin1"]]) {
      Deno.writeFileSync(space.env.BNCC_GABARITO, Buffer.from(mark + text, encoding));
      expect((await space.run("consultar", "EF03MA01")).stdout).toContain(`3)\n${texto}`);
    }
  });
});

describe.skipIf(lacksRealData)("the corrected key", () => {
  it("differs from the default in eleven statements, and has every page", async () => {
    const key = await loadPinnedKey();
    const [corrected] = key.otherEditions();
    expect([key.version, corrected.version]).toEqual(["dados-2026.07", CORRECTED_KEY]);
    const changed = key.learnings.filter((one) =>
      corrected.get(one.code).statement !== one.statement
    );
    expect(changed).toHaveLength(11);
    expect(corrected.learnings.filter(({ page }) => !(page >= 1 && page <= 600))).toEqual([]);
    expect(keyOfBank({ gabarito_sha256: key.digest }, corrected).version).toBe(key.version);
  });

  it("is missed only by what needs it", async () => {
    using space = createWorkspace();
    const options = { cache: space.path("cache"), mirror: "", baseUrl: NO_NETWORK };
    for (const pin of KEY_EDITIONS[0].pins) {
      storeInCache(pin, Deno.readFileSync(await obtain(pin)), "the test", options);
    }
    const script = `
      import { loadPinnedKey } from "${pathToFileURL(projectPath("lib/sources/load_key.ts"))}";
      const key = await loadPinnedKey(${JSON.stringify(options)});
      try { key.otherEditions(); } catch (error) { console.log(key.version, error.constructor.name); }`;
    Deno.writeTextFileSync(space.path("main.ts"), script);
    // With no right to start pip.
    const args = [
      "run",
      "-c",
      projectPath("deno.json"),
      "-RWE",
      "--no-prompt",
      space.path("main.ts"),
    ];
    const { stdout } = await new Deno.Command(Deno.execPath(), { args }).output();
    expect(new TextDecoder().decode(stdout)).toBe(`dados-2026.07 ${UnavailableError.name}\n`);
  });

  it("is the one that a round on its bank is run, scored and sealed with", async () => {
    using space = createWorkspace({ realData: true });
    const key = await loadPinnedKey({ edition: CORRECTED_KEY });
    const part = parseCurriculumPart({ ano: "4", componente: "MA" });
    saveBank(space.path("banco.json"), generateBank(key, { part }));
    const round = ["--rodada", "nova"];
    const asked = ["--modelos", "base-gabarito", "--itens", "banco.json", "--parafrases", "1"];
    for (
      const [task, ...args] of [["executar", ...asked], ["avaliar"], ["publicar"], ["verificar"]]
    ) {
      expect(await space.run(task, ...round, ...args)).toMatchObject({ code: 0 });
    }
    expect(JSON.parse(Deno.readTextFileSync(space.path("resultados/nova/selo.json"))))
      .toMatchObject({ gabarito_sha256: key.digest });
    const loaded = await loadRound("nova", { results: space.path("resultados") });
    expect([loaded.results().keyVersion, (await loaded.key()).version])
      .toEqual([CORRECTED_KEY, CORRECTED_KEY]);
  });
});
