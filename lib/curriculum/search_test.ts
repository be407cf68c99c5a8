import { beforeAll, describe, expect, it } from "vitest";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { seededRandom, shuffled } from "../stats/random.ts";
import { lacksRealData } from "../testing/real_data.ts";
import QUERIES from "../testing/teacher_queries.json" with { type: "json" };
import { createAnswerKey } from "./answer_key.ts";
import { createSearch } from "./search.ts";

const search = createSearch(createAnswerKey("exemplo", [
  { codigo: "EF01MA01", texto: "Contar tampinhas, botões e conchas." },
  { codigo: "EF01MA02", texto: "Contar tampinhas (botões e conchas)." },
  { codigo: "EF02MA01", texto: "Contar conchas e ordenar relógios." },
  { codigo: "EF02CI01", texto: "Observar constelações no inverno." },
]));
const codes = (...args) => search(...args).learnings.map(({ code }) => code);

describe("createSearch", () => {
  it("ignores accents, case, punctuation and word order", () => {
    expect(codes("RELOGIOS; ordenar... conchas")).toEqual(codes("conchas ordenar relógios"));
    expect(codes("RELOGIOS; ordenar... conchas")[0]).toBe("EF02MA01");
  });

  it("lets punctuation decide between statements with the same words", () => {
    expect(codes("Contar tampinhas, botões e conchas")[0]).toBe("EF01MA01");
    expect(codes("Contar tampinhas (botões e conchas).")[0]).toBe("EF01MA02");
  });

  it("completes or corrects a word that no statement has", () => {
    expect(codes("constela")).toEqual(["EF02CI01"]);
    expect(codes("invreno observr")).toEqual(["EF02CI01"]);
  });

  it("keeps only what the filter accepts", () => {
    expect(codes("contar", ({ years }) => years.includes(2))).toEqual(["EF02MA01"]);
  });

  it("finds nothing for no words, or for foreign ones", () => {
    for (const text of ["", "?!", "xilofone", "__proto__", "a".repeat(100_000)]) {
      expect(codes(text)).toEqual([]);
    }
  });
});

describe("createSearch with a teacher's words", () => {
  const all =
    "EF04CI01 EF04LP01 EF04LP02 EF06HI01 EF06MA01 EF69AR01 EI01ET01 EI03ET01 EM13CNT101 " +
    "EM13LP01";
  const search = createSearch(createAnswerKey("exemplo", [
    ...all.split(" ").map((codigo) => ({ codigo, texto: "Desenhar pipas." })),
    { codigo: "EF02LP01", texto: "Ler histórias em quadrinhos." },
    { codigo: "EF07HI01", texto: "Mapear impérios." },
    { codigo: "EF07LP01", texto: "Conjugar o imperativo em receitas longas." },
    { codigo: "EF67EF01", texto: "Narrar a história de cada passo de dança." },
    { codigo: "EF03MA01", texto: "Repartir frações de animais.", temas: ["Porcentagens"] },
  ]));
  const codes = (text) => search(text).learnings.map(({ code }) => code).join(" ");

  const CASES = [
    ["pipas sexto ano", "EF06HI01 EF06MA01 EF69AR01"],
    ["6ºano pipas matemática", "EF06MA01"],
    ["PIPAS EM HISTÓRIA, 6° ANO", "EF06HI01"],
    ["pipas do 7º ao 9º ano", "EF69AR01"],
    ["pipas 4o e 8o anos", "EF04CI01 EF04LP01 EF04LP02 EF69AR01"],
    ["pipas ciências", "EF04CI01 EM13CNT101"],
    ["pipas EM", "EM13CNT101 EM13LP01"],
    ["pipas 1º ano do ensino médio, química", "EM13CNT101"],
    ["pipas arte", "EF69AR01"],
    ["pipas e história para bebês", "EI01ET01"],
    ["pipas 4 anos", "EI03ET01"],
    ["pipas de 10 em 10", all],
    ["história em quadrinhos", "EF02LP01 EF67EF01"],
    ["ef04lp pipas", "EF04LP01 EF04LP02"],
    ["gibis", "EF02LP01"],
    ["desconto 3º ano", "EF03MA01"],
    ["Império português 7º ano", "EF07HI01 EF07LP01"],
    ["história da dança com pipas 7º ano", "EF67EF01 EF69AR01"],
    ["fracao", "EF03MA01"],
    ["animal", "EF03MA01"],
    ["porcentagem", "EF03MA01"],
  ];
  for (const [text, expected] of CASES) {
    it(`reads ${text}`, () => expect(codes(text)).toBe(expected));
  }

  it("widens a filter that leaves nothing, and says so", () => {
    expect(search("gibis pipas arte 3º ano")).toMatchObject({
      filter: undefined,
      emptyFilter: "Arte, Ensino Fundamental, ano 3",
    });
    expect(search("pipas, 4º ano, geografia")).toMatchObject({
      learnings: { length: 3 },
      filter: "Ensino Fundamental, ano 4",
      emptyFilter: "Geografia, Ensino Fundamental, ano 4",
    });
    expect(search("xilofone 4º ano")).toMatchObject({ learnings: [], emptyFilter: undefined });
  });

  it("lists what a filter alone names", () => {
    for (const text of ["EF04LP", "ef 04 lp", "habilidades de português do 4º ano"]) {
      expect([codes(text), search(text).isListing]).toEqual(["EF04LP01 EF04LP02", true]);
    }
    expect(search("pipas ciências 4º ano").filter).toBe("Ciências, Ensino Fundamental, ano 4");
  });
});

describe.skipIf(lacksRealData)("createSearch on the real key", () => {
  let key, search;
  beforeAll(async () =>
    search = createSearch(key = await loadPinnedKey({ edition: CORRECTED_KEY }))
  );

  const missed = (queryOf, places) =>
    key.learnings.filter(({ code, statement }) =>
      !search(queryOf(statement)).learnings.slice(0, places)
        .some((hit) => key.twinsOf(code).includes(hit.code))
    ).map(({ code }) => code);

  // A model wrote one query for each of the first 100 skills in a shuffle with seed 2027, and
  // every second one was held back. Do not tune on those: 42 is their second measurement, and was
  // also their first. `moreTuning` is a later sample, and some school words come from its misses.
  it("finds a teacher's skill in the first five as often as docs/checker.md says", () => {
    const hits = (queries) =>
      Object.entries(queries).filter(([code, text]) =>
        search(text).learnings.slice(0, 5).some((hit) => hit.code === code)
      ).length;
    expect([QUERIES.tuning, QUERIES.moreTuning, QUERIES.heldBack].map(hits)).toEqual([49, 147, 42]);
  });

  it("finds a topic's skill by its year and subject, or in spite of them", () => {
    const first = {
      "porcentagem sexto ano": "EF06MA13",
      "cadeia alimentar 4º ano ciências": "EF04CI04",
      "história em quadrinhos 3º ano": "EF15LP14",
      "Império português 7º ano": "EF07HI",
      "teorema de Pitágoras 6º ano": "EF09MA",
      "reação química 6º ano": "EF06CI02",
    };
    for (const [text, code] of Object.entries(first)) {
      expect(search(text).learnings[0].code, text).toContain(code);
    }
  });

  it("puts each statement's own code, or a twin's, first", () => {
    expect(key.learnings.length).toBe(1721);
    expect(missed((statement) => statement, 1)).toEqual([]);
  });

  it("keeps it in the top three, 98% of the time, without a fifth of its words", () => {
    const random = seededRandom(5);
    const shortened = (statement) => {
      const words = shuffled(statement.split(/\s+/), random);
      return words.slice(Math.ceil(words.length / 5)).join(" ");
    };
    expect(missed(shortened, 3).length).toBeLessThanOrEqual(0.02 * 1721);
  });
});
