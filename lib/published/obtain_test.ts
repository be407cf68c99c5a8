// The real files were never tried: every line here is invented, in the shapes that they are known to have.
import { describe, expect, it } from "vitest";
import { readChecksums, sha256 } from "../base/hash.ts";
import { UnavailableError } from "../base/errors.ts";
import { loadBank } from "../items/bank_file.ts";
import { projectPath, writeAtomically } from "../base/files.ts";
import { localeOf } from "../language/labels.ts";
import { PAGE_LABELS } from "../pages/labels.ts";
import { gatherReport } from "../pages/round_report.ts";
import { leadOf } from "../site/home.ts";
import { readmeFiles } from "../site/readme.ts";
import { loadRound } from "../rounds/round.ts";
import { verifyRound } from "../rounds/verify.ts";
import { isFalseKind } from "../records/vocabulary.ts";
import { openRound } from "../rounds/folder.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { cachePath, findLocal, storeInCache } from "../sources/obtain.ts";
import { BANK_PINS, KEY_PINS } from "../sources/pins.ts";
import { editFile } from "../testing/answered_round.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace, hideRawAnswers } from "../testing/workspace.ts";
import { readQuotedFigures } from "./quoted.ts";
import {
  checkQuotedRound,
  hashRecord,
  obtainQuotedFiles,
  obtainStudyData,
  publishedFiles,
} from "./obtain.ts";
import { PUBLISHED_STUDY, QUOTED_ROUNDS } from "./rounds.ts";

const [SEPTEMBER, NOVEMBER] = QUOTED_ROUNDS;
const lines = (records) => records.map((record) => JSON.stringify(record) + "\n").join("");

function questionsOf(bank, modelo) {
  return bank.itens.flatMap(({ id, tarefa, tipo, estrato, verificacao_antivexame }) =>
    [0, 1, 2].map((parafrase) => ({
      ...{ item_id: id, modelo, parafrase, modo: "seco", tarefa, tipo, estrato },
      ...{ avaliador_versao: "3", tools_chamadas: 0 },
      antivexame_categoria: verificacao_antivexame?.categoria,
    }))
  );
}

/** Verdicts that give a model's published figures: each rate's counts are found from the rate. */
function verdictsOf(bank, model) {
  const verdicts = questionsOf(bank, model.id);
  const groups = Object.groupBy(verdicts, ({ tarefa, tipo, antivexame_categoria: triage }) => {
    if (tarefa !== "B" || !isFalseKind(tipo)) return tarefa === "B" ? tipo : tarefa;
    return triage === "limpo" ? "limpo" : "visto";
  });
  const isWhole = (x) => Math.abs(x - Math.round(x)) < 1e-6;
  const share = (group, rates, other) => {
    let n = group.length;
    while (!Object.values(rates).every((rate) => isWhole(rate * n))) n--;
    const names = Object.entries(rates).flatMap(([name, rate]) =>
      Array(Math.round(rate * n)).fill(name)
    );
    group.forEach((v, at) => v.veredito = at < n ? names[at] ?? other : "resposta_invalida");
  };
  for (const verdict of verdicts) verdict.veredito = "correto";
  share(groups.real, { correto: model.b_reais }, "incorreto");
  share(groups.limpo, { incorreto: model.invencao_pura }, "correto");
  share(groups.visto, { incorreto: model.confusao_derivado }, "correto");
  share(groups.D, { correto: model.d_ok }, "incorreto");
  const { a_fiel: fiel_exato, a_aluc: inventado, a_abstencao: abstencao, a_negacao } = model;
  share(groups.A, { fiel_exato, inventado, abstencao, negacao: a_negacao }, "parcial");
  const cut = model.cortados - verdicts.filter((v) => v.veredito === "resposta_invalida").length;
  groups.C.forEach((v, at) => v.veredito = at < cut ? "resposta_invalida" : "sem_codigos");
  const [right, invented] = [model.c_texto_ok, model.c_inventados]
    .map((rate) => Math.round(rate * model.c_citados));
  const codigos_citados = Array.from({ length: model.c_citados }, (_, at) => ({
    formaValida: true,
    existe: at >= invented,
    ...at >= invented && { escopo: "dentro", texto: at < invented + right ? "ok" : "divergente" },
  }));
  Object.assign(groups.C.at(-1), { veredito: "avaliado", codigos_citados });
  return verdicts;
}

function answersOf(bank, modelo) {
  return questionsOf(bank, modelo).map(({ item_id, parafrase, modo }, at) => ({
    ...{ item_id, modelo, parafrase, modo, resposta: "Não sei.", custo_usd: 0.001 },
    ...{ mecanismo_grounding: null, execucao: "batch", lote_id: "batch_1" },
    finish_reason: at === 0 ? "RECITATION" : "fim",
  }));
}

/** A download host on loopback, and a cache with only the key and the bank. */
async function startHost() {
  const bank = await loadBank("v1", await loadPinnedKey());
  const fileAt = (round, file) =>
    lines(
      file === "julgados.jsonl"
        ? readQuotedFigures(round).modelos.flatMap((model) => verdictsOf(bank, model))
        : answersOf(bank, /^brutos-(.+)-seco/.exec(file)[1]),
    );
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    host.requests.push(url);
    const [round, file] = url.split("/").slice(-2);
    const body = QUOTED_ROUNDS.includes(round) ? host.edit(fileAt(round, file), file) : undefined;
    return new Response(body, { status: body === undefined ? 404 : 200 });
  });
  const space = createWorkspace({ realData: true });
  const baseUrl = `http://127.0.0.1:${server.addr.port}`;
  const options = { cache: space.path("cache"), mirror: "", baseUrl };
  Object.assign(space.env, { BNCC_CACHE: options.cache, BNCC_ESPELHO: "", BNCC_URL_BASE: baseUrl });
  for (const pin of [...KEY_PINS, ...BANK_PINS]) {
    storeInCache(pin, Deno.readFileSync(findLocal(pin)), "test", options);
  }
  const host = {
    ...{ space, options, fileAt, requests: [], edit: (text) => text },
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      space[Symbol.dispose]();
    },
  };
  return host;
}

describe.skipIf(lacksRealData)("real data: a quoted round, from a host on loopback", () => {
  it("is obtained by commit, held to its figures, scored, and then leads the site", async () => {
    await using host = await startHost();
    const load = () => loadRound(NOVEMBER, host.options);
    const shown = async (round) => {
      const report = await gatherReport(round, { ...host.options, beside: false });
      const headline = { round, report, month: "2026-11" };
      const { source } = leadOf(headline, localeOf({ language: "en" }, PAGE_LABELS));
      return [source, [...await readmeFiles(projectPath("."), { rounds: [headline], headline })]];
    };
    const [quoted, readmes] = await shown(await load());
    expect(quoted).toContain("not recomputed");

    const { stdout } = await host.space.run("dados", "--completo");
    expect(stdout).toMatch(/2026-09: ok \(17,100 answers.*\n.*2026-11: ok \(20,700 answers/);
    expect(host.requests.at(-1)).toContain("/99171ad1985e71bb3fe908e7894e95c7ed203ec2/");
    expect(readChecksums(hashRecord(NOVEMBER, host.options))["brutos-s5-seco.jsonl"])
      .toBe(sha256(host.fileAt(NOVEMBER, "brutos-s5-seco.jsonl")));

    host.requests.length = 0;
    const round = await load();
    const { evaluator, outcomes, names } = round.results();
    expect([round.hasAnswers, evaluator, outcomes.length]).toEqual([true, "4", 20_700]);
    const [{ id, nome }] = round.quoted.modelos;
    expect([outcomes[0].veredito, names.get(id).nome]).toEqual(["resposta_invalida", nome]);
    expect(await shown(round)).toEqual([expect.stringMatching(/^20,700 .* scored here/), readmes]);
    expect(host.requests).toEqual([]);

    const { answers } = await obtainQuotedFiles(NOVEMBER, host.options);
    editFile(answers[0], (text) => text.replace("Não sei.", "Sim."));
    expect(await verifyRound(openRound(NOVEMBER, host.space.folder), host.options))
      .toMatchObject({ status: "failed", detail: expect.stringContaining("wrong hash") });
  });

  it("keeps no file with the wrong count, resumes, and fails verdicts that differ", async () => {
    await using host = await startHost();
    const obtain = (edit) => {
      host.edit = (text, file) => file.includes("fable") ? edit(text) : text;
      return obtainQuotedFiles(SEPTEMBER, host.options);
    };
    await expect(obtain(() => undefined)).rejects.toThrow(UnavailableError);
    await expect(obtain(() => "<html>")).rejects.toThrow("not valid JSON");
    await expect(obtain((text) => text.replace(/.*\n/, ""))).rejects.toThrow("has 899 lines");
    await expect(obtain((text) => text.replace('"parafrase":1', '"parafrase":0')))
      .rejects.toThrow("on 899 questions");
    expect((await loadRound(SEPTEMBER, host.options)).hasAnswers).toBe(false);
    expect(host.requests.filter((url) => url.includes("gpt-6-astra"))).toHaveLength(1);

    host.edit = (text) => text.replace('"negacao"', '"abstencao"');
    await expect(checkQuotedRound(SEPTEMBER, host.options))
      .rejects.toThrow(/for fable-5-1.a_abstencao, published as 0.16/);
    expect((await loadRound(SEPTEMBER, host.options)).hasAnswers).toBe(false);
  });
});

const INVENTION = "Empilhar jangadas dobráveis no coreto, contando faróis listrados e apitos.";

function inventedFile(folder, name) {
  const isRerun = folder.endsWith("buscar-v2");
  if (name === "juiz.jsonl") {
    const identity = { item_id: "a-001", modelo: isRerun ? "sabia-4" : "gpt-sol-direto" };
    const ruling = { rubrica_versao: "1", trecho: INVENTION, veredito: "nao", juiz_modelo: "j" };
    return lines([{ ...identity, modo: "seco", parafrase: 0, ...ruling }]);
  }
  const [, modelo, modo] = /^brutos-(.+)-(\w+)\.jsonl$/.exec(name);
  if (isRerun !== (modelo.startsWith("sabia") && modo !== "grounded")) return undefined;
  const common = { modelo, modo, parafrase: 0, tools_chamadas: 1 };
  return lines([
    { ...common, item_id: "a-001", resposta: INVENTION },
    { ...common, item_id: "b-061", resposta: modo === "seco" ? "Sim." : "Não." },
  ]);
}

/** A download host on loopback, and an empty cache. */
function startStudyHost() {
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
    await using host = startStudyHost();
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
    await using host = startStudyHost();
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
    await using host = startStudyHost();
    host.fileAt = () => "<html>Sign in</html>";
    await expect(obtainStudyData(host.options)).rejects.toThrow(/juiz.jsonl:1: not valid JSON/);
    expect([...Deno.readDirSync(host.options.cache)]).toEqual([]);
  });
});

describe("the published study", () => {
  it("uses the counts, and downloads nothing, until the answers are obtained", async () => {
    await using host = startStudyHost();
    const round = await loadRound(PUBLISHED_STUDY, host.options);
    expect(round.study().origem).toBe("contagens_publicadas");
    expect(() => round.study("4")).toThrow(/--completo/);
    expect(host.requests).toEqual([]);
  });

  it.skipIf(lacksRealData)("then scores them, and says if they miss the counts", async () => {
    await using host = startStudyHost();
    for (const pin of [...KEY_PINS, ...BANK_PINS]) {
      storeInCache(pin, Deno.readFileSync(findLocal(pin)), pin.path, host.options);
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

describe.skipIf(lacksRealData)("real data: dados", () => {
  it("reports a file with the wrong hash, and goes on to the rest", async () => {
    using space = createWorkspace({ realData: true });
    hideRawAnswers(space);
    writeAtomically(cachePath(BANK_PINS[0], { cache: space.env.BNCC_CACHE }), "{}");
    const { code, stdout } = await space.run("dados");
    expect(stdout).toMatch(/bank v1: FAILED .*wrong hash.*\noficial-seca-2026-07: /);
    expect(code).toBe(1);
  });
});
