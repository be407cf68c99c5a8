// The real files were never tried: every line here is invented, in the shapes that they are known to have.
import { describe, expect, it } from "vitest";
import { readChecksums, sha256 } from "../base/hash.ts";
import { UnavailableError } from "../base/errors.ts";
import { loadBank } from "../items/bank_file.ts";
import { projectPath } from "../base/files.ts";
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
import { findLocal, storeInCache } from "../sources/obtain.ts";
import { BANK_PINS, KEY_PINS } from "../sources/pins.ts";
import { editFile } from "../testing/answered_round.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace, NO_NETWORK } from "../testing/workspace.ts";
import { readQuotedFigures } from "./quoted.ts";
import { checkQuotedRound, hashRecord, obtainQuotedFiles } from "./obtain.ts";
import {
  comparabilityWarning,
  noticesOf,
  OFFICIAL_ROUNDS,
  PUBLISHED_STUDY,
  QUOTED_ROUNDS,
} from "./rounds.ts";

const [SEPTEMBER, NOVEMBER] = QUOTED_ROUNDS;
const [JULY, AUGUST] = OFFICIAL_ROUNDS;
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

describe("a quoted round, with no outside data", () => {
  it("is quoted with credit, its warning and the erratum, and has no verdicts", async () => {
    using space = createWorkspace();
    const round = await loadRound(NOVEMBER, { cache: space.path("c"), baseUrl: NO_NETWORK });
    expect(round).toMatchObject({ origin: "quoted", hasAnswers: false });
    expect(round.quoted).toMatchObject({
      avaliador_autor: "bncc.dev",
      credito: expect.stringContaining("CC BY"),
    });
    expect(QUOTED_ROUNDS.map((name) => readQuotedFigures(name).modelos.length)).toEqual([19, 23]);
    expect(round.notices.map(({ texto }) => texto.en).join()).toMatch(/31.9%.*not comparable/);
    expect(() => round.results()).toThrow("quoted from bncc.dev");
    for (const name of [JULY, AUGUST, PUBLISHED_STUDY]) {
      expect(noticesOf(name).map(({ tipo }) => tipo)).toEqual(["errata"]);
    }
  });

  it("is comparable only with the other, for the models that both measured", () => {
    const [september, november] = QUOTED_ROUNDS
      .map((name) => new Set(readQuotedFigures(name).modelos.map(({ id }) => id)));
    const comparable = [...september.union(november)]
      .filter((id) => !comparabilityWarning(NOVEMBER, SEPTEMBER, [id]));
    expect(new Set(comparable)).toEqual(september.intersection(november));
    expect(comparabilityWarning(AUGUST, NOVEMBER).en).toMatch(/not comparable/);
    expect(comparabilityWarning(SEPTEMBER, AUGUST, ["haiku-bedrock"]).en).toMatch(/not comparable/);
    expect(comparabilityWarning(NOVEMBER, SEPTEMBER, ["s5"]).en).toMatch(/only for/);
    expect(comparabilityWarning(NOVEMBER, SEPTEMBER, ["haiku-bedrock"])).toBeUndefined();
    expect(comparabilityWarning(AUGUST, JULY)).toBeUndefined();
  });
});

describe.skipIf(lacksRealData)("real data: a quoted round, from a host on loopback", () => {
  it("is obtained by commit, held to the published figures, and then scored", async () => {
    await using host = await startHost();
    const { stdout } = await host.space.run("dados", "--completo");
    expect(stdout).toMatch(/2026-09: ok \(17,100 answers.*\n.*2026-11: ok \(20,700 answers/);
    expect(host.requests.at(-1)).toContain("/99171ad1985e71bb3fe908e7894e95c7ed203ec2/");
    expect(readChecksums(hashRecord(NOVEMBER, host.options))["brutos-s5-seco.jsonl"])
      .toBe(sha256(host.fileAt(NOVEMBER, "brutos-s5-seco.jsonl")));

    host.requests.length = 0;
    const round = await loadRound(SEPTEMBER, host.options);
    const { evaluator, outcomes, names } = round.results();
    expect([round.hasAnswers, evaluator, outcomes.length]).toEqual([true, "4", 17_100]);
    expect([outcomes[0].veredito, names.get("opus-5").nome])
      .toEqual(["resposta_invalida", "Claude Opus 5"]);
    expect(host.requests).toEqual([]);

    const { answers } = await obtainQuotedFiles(NOVEMBER, host.options);
    editFile(answers[0], (text) => text.replace("Não sei.", "Sim."));
    expect(await verifyRound(openRound(NOVEMBER, host.space.folder), host.options))
      .toMatchObject({ status: "failed", detail: expect.stringContaining("wrong hash") });
  });

  it("then leads the site with our own figures, and leaves the README as it was", async () => {
    await using host = await startHost();
    const shown = async () => {
      const round = await loadRound(NOVEMBER, host.options);
      const report = await gatherReport(round, { ...host.options, beside: false });
      const headline = { round, report, month: "2026-11" };
      const { source } = leadOf(headline, localeOf({ language: "en" }, PAGE_LABELS));
      return [source, [...await readmeFiles(projectPath("."), { rounds: [headline], headline })]];
    };
    const [quoted, readmes] = await shown();
    await obtainQuotedFiles(NOVEMBER, host.options);
    expect(quoted).toContain("not recomputed");
    expect(await shown()).toEqual([expect.stringMatching(/^20,700 .* scored here/), readmes]);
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
  });
});
