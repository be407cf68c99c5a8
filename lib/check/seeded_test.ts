// Plants each kind of error in generated plans, in each layout and format, and looks for it.
import * as fc from "fast-check";
import { strToU8 } from "fflate";
import { describe, expect, it } from "vitest";
import { readDocument } from "../documents/read_document.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { archive, links, pdf, workbook, write } from "../testing/document_files.ts";
import { createChecker } from "./checker.ts";

const key = inventedKey();
const check = createChecker(key);
const statementOf = (code) => key.get(code).statement;
const DAYS = ["Segunda-feira", "Terça-feira", "Quarta-feira", "Quinta-feira"];
const LESSON = "Preparar um bolo de fubá com a turma e dividir as fatias na merenda.";
const INVENTIONS = [
  "Ensaiar uma coreografia de quadrilha para a festa junina do bairro.",
  "Reconhecer os instrumentos de uma fanfarra, pelo timbre e pelo formato.",
];

/** Each changes a week's entries at one day, and says what the checker must find there. */
const PLANTS = {
  "nothing": () => {},
  "no such code": (week, at) =>
    Object.assign(week[at], { code: `${week[at].code.slice(0, -2)}87`, status: "inexistente" }),
  "another code's text": (week, at, spare) =>
    Object.assign(week[at], { text: statementOf(spare), status: "texto_de_outra" }),
  "an invented text": (week, at) =>
    Object.assign(week[at], { text: INVENTIONS[at % 2], status: "texto_divergente" }),
  "every text invented": (week) => week.forEach((_, at) => PLANTS["an invented text"](week, at)),
  "statements under the wrong day": (week) =>
    week.forEach((one, at) =>
      Object.assign(one, { text: statementOf(week.at(at - 1).code), status: "texto_de_outra" })
    ),
  "a wrong denial": (week, _, spare) => week.denied = spare,
};

const pairsOf = (week) => [week.slice(0, 2), week.slice(2)];
/** Each gives blocks: a paragraph, or a table's rows. A cell may have several lines. */
const LAYOUTS = {
  "paragraphs": (week) => week.map(({ code, text }) => `(${code}) ${text}`),
  "the code after its text": (week) => week.map(({ code, text }) => `${text} (${code})`),
  "the statement in the next paragraph": (week) => week.flatMap(({ code, text }) => [code, text]),
  "the statement announced": (week) =>
    week.flatMap(({ code, text }) => [`O enunciado da habilidade ${code} é:`, text]),
  "days as rows": (week) => [[
    ["Dia", "Código", "Atividade", "Habilidade"],
    ...week.map(({ code, text }, at) => [DAYS[at], code, LESSON, text]),
  ]],
  "days as columns": (week) => [[
    ["Dia", ...DAYS],
    ["Habilidade", ...week.map(({ code, text }) => `(${code}) ${text}`)],
    ["Atividade", ...week.map(() => LESSON)],
  ]],
  "codes in a row above their texts": (week) => [[
    ["Dia", ...DAYS],
    ["Código", ...week.map(({ code }) => code)],
    ["Descrição", ...week.map(({ text }) => text)],
    ["Atividade", ...week.map(() => LESSON)],
  ]],
  "several codes in a cell, each with its text": (week) => [[
    ["Dia", "Habilidades", "Atividade"],
    ...pairsOf(week).map((pair, at) => [
      DAYS[at],
      pair.map(({ code, text }) => `${code} - ${text}`).join("\n"),
      LESSON,
    ]),
  ]],
  "several codes in a cell, and their texts in the next": (week) => [[
    ["Dia", "Códigos", "Habilidades"],
    ...pairsOf(week).map((pair, at) => [
      DAYS[at],
      pair.map(({ code }) => code).join(", "),
      pair.map(({ text }) => text).join("\n"),
    ]),
  ]],
};

const each = (list, write, between = "") => list.map(write).join(between);
const isTable = Array.isArray;
const rowsOf = (blocks) => blocks.flatMap((block) => isTable(block) ? block : [[block]]);
/** Blocks as elements, given the names of a table, a row and a cell. */
const tagged = (blocks, p, [table, row, cell]) => {
  const tag = (name, inside) => `<${name}>${inside}</${name}>`;
  const cells = (texts) => each(texts, (text) => tag(cell, each(text.split("\n"), p)));
  return each(
    blocks,
    (block) => isTable(block) ? tag(table, each(block, (one) => tag(row, cells(one)))) : p(block),
  );
};
const plainP = (text) => `<p>${text}</p>`;
const officeP = (text) => `<p><r><t>${text}</t></r></p>`;
const asText = (blocks, table) =>
  each(blocks, (block) => isTable(block) ? table(block) : block, "\n\n");
const flat = (row, between, newline = " ") => row.join(between).replaceAll("\n", newline);

/** One ruled page, in small type, with each text wrapped to its cell. */
function page(blocks) {
  let down = 40;
  return each(rowsOf(blocks), (row) => {
    const [width, top] = [520 / row.length, down];
    const line = new RegExp(`\\S.{0,${Math.floor(width / 3.6) - 4}}(?=\\s|$)`, "g");
    const cells = row.map((text) => text.match(line));
    const height = 7 * Math.max(...cells.map(({ length }) => length)) + 10;
    down += height;
    return each(cells, (lines, at) => {
      const x = 40 + at * width;
      return (row.length > 1 ? `${x} ${800 - down} ${width} ${height} re S\n` : "") +
        write(lines.join("\n").replace(/[()]/g, "\\$&"), x + 3, top + 10, "/F1 6 Tf 7 TL");
    });
  });
}

const FORMATS = {
  txt: (blocks) => asText(blocks, (rows) => each(rows, (row) => flat(row, "\t"), "\n")),
  md: (blocks) =>
    asText(
      blocks,
      ([head, ...rows]) =>
        each([head, head.map(() => "---"), ...rows], (row) =>
          `| ${flat(row, " | ", "<br>")} |`, "\n"),
    ),
  html: (blocks) => tagged(blocks, plainP, ["table", "tr", "td"]),
  csv: (blocks) => {
    const rows = rowsOf(blocks);
    const width = Math.max(...rows.map(({ length }) => length));
    const field = (text = "") => /[;\n]/.test(text) ? `"${text}"` : text;
    return each(
      rows,
      (row) => Array.from({ length: width }, (_, at) => field(row[at])).join(";"),
      "\r\n",
    );
  },
  tex: (blocks) =>
    "\\begin{document}\n" +
    asText(blocks, (rows) =>
      `\\begin{tabular}{${"|p{3cm}".repeat(rows[0].length)}|}\n\\hline\n${
        each(rows, (row) => `${flat(row, " & ", " \\newline ")} \\\\ \\hline\n`)
      }\\end{tabular}`),
  docx: (blocks) =>
    archive({ "word/document.xml": `<d>${tagged(blocks, officeP, ["tbl", "tr", "tc"])}</d>` }),
  odt: (blocks) =>
    archive({
      "content.xml": `<body>${tagged(blocks, plainP, ["table", "table-row", "table-cell"])}</body>`,
    }),
  xlsx: (blocks) => workbook({ Plano: rowsOf(blocks) }),
  pptx: (blocks) =>
    archive({
      "ppt/presentation.xml": '<p><sldIdLst><sldId r:id="r0"/></sldIdLst></p>',
      "ppt/_rels/presentation.xml.rels": links("slide:1.xml"),
      "ppt/1.xml": `<sld><cSld><spTree><sp>${
        tagged(blocks, officeP, ["tbl", "tr", "tc"])
      }</sp></spTree></cSld></sld>`,
    }),
  pdf: (blocks) => pdf([page(blocks)]),
};

const codes = key.learnings.map(({ code }) => code).filter((code) =>
  key.twinsOf(code).length === 1
);
const draws = fc.tuple(
  fc.uniqueArray(fc.constantFrom(...codes), { minLength: 5, maxLength: 5 }),
  fc.nat(DAYS.length - 1),
);

describe("the checker finds exactly what was planted", () => {
  for (const [seed, [format, save]] of Object.entries(FORMATS).entries()) {
    for (const [layout, layOut] of Object.entries(LAYOUTS)) {
      it(`in a .${format} with ${layout}`, async () => {
        const property = fc.asyncProperty(draws, async ([[spare, ...cited], at]) => {
          for (const [kind, plant] of Object.entries(PLANTS)) {
            const week = cited.map((code) => ({
              code,
              text: statementOf(code),
              status: "confere",
            }));
            plant(week, at, spare);
            const { denied } = week;
            const file = save([
              "Plano da semana",
              `Objetivo: ${LESSON}`,
              "Habilidades",
              ...layOut(week),
              "Avaliação",
              LESSON,
              ...denied ? [`A habilidade ${denied} não existe na BNCC.`] : [],
            ]);
            const bytes = typeof file === "string" ? strToU8(file) : file;
            const document = await readDocument(bytes, `plano.${format}`);
            expect(document.unread ?? []).toEqual([]);
            expect(check(document).map(({ code, status }) => `${code} ${status}`), kind).toEqual([
              ...week.map(({ code, status }) => `${code} ${status}`),
              ...denied ? [`${denied} negacao_errada`] : [],
            ]);
          }
        });
        await fc.assert(property, { seed, numRuns: 2, endOnFailure: true });
      });
    }
  }
});
