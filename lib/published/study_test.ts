// Every file here is invented: only the names are those of the published study.
import { describe, expect, it } from "vitest";
import { UnavailableError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { loadRound } from "../rounds/round.ts";
import { findLocal, storeInCache } from "../sources/obtain.ts";
import { BANK_PINS, KEY_PINS } from "../sources/pins.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { PUBLISHED_STUDY } from "./rounds.ts";
import { obtainStudyData, publishedFiles } from "./obtain.ts";

const INVENTION = "Empilhar jangadas dobráveis no coreto, contando faróis listrados e apitos.";
const lines = (...records) => records.map((record) => JSON.stringify(record) + "\n").join("");

function inventedFile(folder, name) {
  const isRerun = folder.endsWith("buscar-v2");
  if (name === "juiz.jsonl") {
    const identity = { item_id: "a-001", modelo: isRerun ? "sabia-4" : "gpt-sol-direto" };
    const ruling = { rubrica_versao: "1", trecho: INVENTION, veredito: "nao", juiz_modelo: "j" };
    return lines({ ...identity, modo: "seco", parafrase: 0, ...ruling });
  }
  const [, modelo, modo] = /^brutos-(.+)-(\w+)\.jsonl$/.exec(name);
  if (isRerun !== (modelo.startsWith("sabia") && modo !== "grounded")) return undefined;
  const common = { modelo, modo, parafrase: 0, tools_chamadas: 1 };
  return lines(
    { ...common, item_id: "a-001", resposta: INVENTION },
    { ...common, item_id: "b-061", resposta: modo === "seco" ? "Sim." : "Não." },
  );
}

/** A download host on loopback, and an empty cache. */
function startHost() {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    host.requests.push(url);
    const [folder, name] = url.split("/").slice(-2);
    const body = host.fileAt(folder, name);
    return new Response(body, { status: body === undefined ? 404 : 200 });
  });
  const cache = Deno.makeTempDirSync();
  const host = {
    requests: [],
    fileAt: inventedFile,
    options: { cache, mirror: "", baseUrl: `http://127.0.0.1:${server.addr.port}` },
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      Deno.removeSync(cache, { recursive: true });
    },
  };
  return host;
}

describe("obtainStudyData", () => {
  it("looks in both folders, says how little pins them, and downloads once", async () => {
    await using host = startHost();
    expect(await obtainStudyData(host.options)).toContain("no hashes are known");
    const files = await publishedFiles(PUBLISHED_STUDY, host.options);
    expect([files.answers.length, files.trails.length]).toEqual([24, 2]);
    expect(files.answers.filter((path) => path.includes("buscar-v2")).length).toBe(4);
    expect(host.requests.every((url) => url.includes("/ead7fdd91dbab57"))).toBe(true);
    host.requests.length = 0;
    await obtainStudyData(host.options);
    expect(await publishedFiles(PUBLISHED_STUDY, host.options)).toEqual(files);
    expect(host.requests).toEqual([]);
  });

  it("never takes the rerun's grounded answers, and resumes after a gap", async () => {
    await using host = startHost();
    host.fileAt = (folder, name) =>
      name === "brutos-sabia-4-grounded.jsonl"
        ? (folder.endsWith("buscar-v2") ? inventedFile("", name) : undefined)
        : inventedFile(folder, name);
    await expect(obtainStudyData(host.options)).rejects.toThrow(UnavailableError);
    expect(await publishedFiles(PUBLISHED_STUDY, host.options)).toBeUndefined();
    host.fileAt = inventedFile;
    host.requests.length = 0;
    await obtainStudyData(host.options);
    expect(host.requests[0]).toContain("brutos-sabia-4-grounded");
  });

  it("keeps a page that is not the file out of the cache", async () => {
    await using host = startHost();
    host.fileAt = () => "<html>Sign in</html>";
    await expect(obtainStudyData(host.options)).rejects.toThrow(/juiz.jsonl:1: not valid JSON/);
    expect([...Deno.readDirSync(host.options.cache)]).toEqual([]);
  });
});

describe("the published study", () => {
  it("uses the counts, and downloads nothing, until the answers are obtained", async () => {
    await using host = startHost();
    const round = await loadRound(PUBLISHED_STUDY, host.options);
    expect(round.study().origem).toBe("contagens_publicadas");
    expect(() => round.study("4")).toThrow(/--completo/);
    expect(host.requests).toEqual([]);
  });

  it.skipIf(lacksRealData)("then scores them, and says if they miss the counts", async () => {
    await using host = startHost();
    for (const pin of [...KEY_PINS, ...BANK_PINS]) {
      storeInCache(pin, readBytes(findLocal(pin)), pin.path, host.options);
    }
    await obtainStudyData(host.options);
    const round = await loadRound(PUBLISHED_STUDY, host.options);
    const study = round.study("2");
    expect(study.origem).toBe("respostas");
    expect(study.condicoes.map(({ tarefas }) => tarefas.B.taxa)).toEqual([1, 0, 0]);
    // One ruling from each folder's trail.
    expect(study.condicoes[0].tarefas.A).toMatchObject({ eventos: 2, n: 2 });
    expect(study.diferencas[0].mcnemar.melhoraram).toBe(8);
    expect(study.avisos[0].tipo).toBe("contagens_divergentes");

    const rescored = round.study();
    expect(rescored.condicoes[0].tarefas.A).toMatchObject({ eventos: 8, n: 8 });
  });
});
