import { describe, expect, it } from "vitest";
import { parseCode } from "../curriculum/code.ts";
import { cutKeyWarning, parseCurriculumPart } from "../curriculum/part.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { parseBank, serializeBank } from "./bank_file.ts";
import { generateBank } from "./generate.ts";
import { notaMargin } from "./margin.ts";

const bankFor = (key, names, options) =>
  generateBank(key, { design: "v2", part: parseCurriculumPart(names), ...options });

/** Every stage, subject and year that has a learning gets a bank with a Nota, inside its part. */
function expectWholeBanks(key) {
  const parts = new Set(
    key.learnings.flatMap((
      { stage, component, years },
    ) => [
      `${stage}`,
      `${stage} ${component}`,
      ...years.map((year) => `${stage} ${component} ${year}`),
    ]),
  );
  for (const [name, design] of [...parts].flatMap((part) => [[part, "v2"], [part, "v3"]])) {
    const [etapa, componente, ano] = name.split(" ");
    const bank = bankFor(key, { etapa, componente, ano }, { design });
    expect(notaMargin(bank.itens, 3), name).toBeDefined();
    // Loading checks each item, and so each false code, against the whole key.
    expect(parseBank(serializeBank(bank), key, name).recorte).toEqual(bank.recorte);
    const codes = bank.itens.flatMap(({ tarefa, codigo }) => tarefa === "G" ? [] : codigo ?? []);
    expect(new Set(codes).size).toBe(codes.length);
    const strays = bank.itens.filter(({ estrato, codigo = "", pedido }) => {
      const years = parseCode(codigo)?.years ?? [pedido?.escopo.ano ?? Number(ano)];
      const subjects = componente === "LGG" ? ["LGG", "LP"] : [componente ?? estrato.componente];
      return estrato.etapa !== etapa || !subjects.includes(estrato.componente) ||
        (ano && !years.includes(Number(ano)));
    });
    expect(strays, name).toEqual([]);
  }
}

describe("a bank for a part of the curriculum", () => {
  const key = inventedKey();
  const MATHS = { componente: "MA", ano: "6-9" };

  it("fits the other groups around a size that is given", () => {
    const { itens, distribuicao } = bankFor(key, MATHS, { sizes: { a: 60 } });
    expect(distribuicao["A:real"]).toBe(60);
    expect(itens.filter(({ codigo = "" }) => key.get(codigo))).toHaveLength(18 + 19 + 20 + 21);
    expect(() => bankFor(key, MATHS, { sizes: { a: 79 } })).toThrow(/Matemática.* leaves only 78/);
  });

  it("takes a census of the part alone", () => {
    const { distribuicao } = bankFor(key, MATHS, { census: true, sizes: { "b-real": 0, d: 0 } });
    expect(distribuicao).toEqual({ "A:real": 78, "C:real": 4 });
  });

  it("is refused where a subject is not taught", () => {
    expect(() => bankFor(key, { componente: "MA,inglês", ano: "2" }))
      .toThrow("no learning in Língua Inglesa, Ensino Fundamental, ano 2");
  });

  it.skipIf(lacksRealData)("is whole for every stage, subject and year of the BNCC", async () => {
    const real = await loadPinnedKey({ edition: CORRECTED_KEY });
    expect(cutKeyWarning(real)).toBeUndefined();
    expectWholeBanks(real);
    expect(bankFor(real, MATHS).itens.filter(({ codigo = "" }) => real.get(codigo)))
      .toHaveLength(121);
  });
});
