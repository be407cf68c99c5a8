// Adds a task to a copy of the program, as docs/architecture.md says to, and runs the commands.
import { describe, expect, it } from "vitest";
import { editFile } from "../testing/answered_round.ts";
import { copyOfCheckout } from "../testing/checkout.ts";

const TASK_H = `
import { z } from "zod";
import type { Learning } from "../curriculum/answer_key.ts";
import { CommonItemSchema } from "../records/bank.ts";
import { abstention } from "../score/evidence.ts";
import { askedAbout, type TaskDefinition, verdictIs } from "./task.ts";

const ItemHSchema = CommonItemSchema.extend({
  tarefa: z.literal("H"),
  codigo: z.string(),
  gabarito: z.looseObject({ tipo: z.literal("ano"), ano: z.int() }),
});
type ItemH = z.infer<typeof ItemHSchema>;

const WORDINGS = { habilidade: ["Em que ano se ensina a habilidade {codigo}?"] };

export const YEAR = {
  schema: ItemHSchema,
  wordings: WORDINGS,
  build: (id: string, learning: Learning): ItemH => ({
    id,
    tarefa: "H",
    tipo: "real",
    codigo: learning.code,
    gabarito: { tipo: "ano", ano: learning.years[0]! },
    ...askedAbout(learning, WORDINGS),
  }),
  contradiction: ({ codigo, gabarito }, key) =>
    key.get(codigo)?.years.includes(gabarito.ano) ? undefined : codigo + " is of another year",
  about: (item) => item.codigo,
  expected: (item) => String(item.gabarito.ano),
  answer: (item) => "No ano " + item.gabarito.ano + ".",
  guess: () => "No ano 1.",
  pricedAs: "B",
  grade(grading, item) {
    const [year] = grading.folded.match(/\\d/) ?? [];
    if (!year) return abstention(grading);
    return { veredito: Number(year) === item.gabarito.ano ? "correto" : "incorreto" };
  },
  groups: ["ano"],
  inventions: verdictIs("incorreto"),
  rates: { ano_ok: { group: "ano", hits: verdictIs("correto") } },
  headings: { ano_ok: { short: "H year", heading: ["Acerta o ano", "Knows the year"] } },
} as const satisfies TaskDefinition<ItemH>;
`;

/** Writes a bank of 20 items, five of them of the first year. */
const WRITE_BANK = `
import { saveBank } from "./lib/items/bank_file.ts";
import { YEAR } from "./lib/tasks/h_year.ts";
import { inventedKey } from "./lib/testing/invented_curriculum.ts";

const key = inventedKey();
const itens = [1, 2, 3, 4]
  .flatMap((year) => key.learnings.filter(({ years }) => years.join() === String(year)).slice(0, 5))
  .map((learning, index) => YEAR.build("h-" + index, learning));
saveBank("anos.json", { versao: "anos", dataset_versao: key.version, itens });
`;

function addTask(space) {
  const edit = (file, old, made) => editFile(space.path(file), (code) => code.replace(old, made));
  Deno.writeTextFileSync(space.path("lib/tasks/h_year.ts"), TASK_H);
  edit(
    "lib/tasks/all.ts",
    "const DEFINITIONS = {",
    'import { YEAR } from "./h_year.ts"; $& H: YEAR,',
  );
  edit("lib/records/vocabulary.ts", /(?<=const TASKS = \[.*)\]/, ', "H"]');
  edit("lib/language/labels.ts", '"task.A"', '"task.H": ["O ano de um código", "Its year"], $&');
}

describe("a task of one's own", () => {
  it("goes from a bank to the leaderboard, and is held to the key", async () => {
    using space = copyOfCheckout();
    const command = (line) => space.runOwn("lib/cli/main.ts", ...line.split(" "));
    const output = async (started) => {
      const { code, stdout, stderr } = await started;
      expect(code, stdout + stderr).toBe(0);
      return stdout;
    };
    addTask(space);
    Deno.writeTextFileSync(space.path("write_bank.ts"), WRITE_BANK);
    await output(space.runOwn("write_bank.ts"));

    const run = "executar --itens anos.json --modelos base-gabarito,base-gramatica,base-abstem";
    await output(command(`${run} --rodada anos`));
    const { modelos } = JSON.parse(await output(command("agregar --rodada anos --json")));
    const rows = Object.fromEntries(modelos.map((row) => [row.id, row]));
    expect(rows).toMatchObject({
      "base-gabarito": { ano_ok: 1 },
      "base-gramatica": { ano_ok: 0.25, contagens: { ano_ok: { eventos: 5, n: 20 } } },
      "base-abstem": { ano_ok: 0 },
    });
    const [low, high] = rows["base-gramatica"].ic95.ano_ok;
    expect([low > 0, low < 0.25, high > 0.25, high < 0.6]).toEqual([true, true, true, true]);
    expect(await output(command("agregar --rodada anos --completo")))
      .toMatch(/base-gramatica.*Knows the year +25/);

    editFile(space.path("anos.json"), (text) => text.replace('"ano": 1', '"ano": 9'));
    expect((await command(`${run} --rodada errada`)).stderr).toContain("is of another year");
  });
});
