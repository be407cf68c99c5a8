// What `conferir` writes: JSON, a sheet or a page.
import { extname } from "node:path";
import { InputError } from "../base/errors.ts";
import { readChunks, writeAtomically } from "../base/files.ts";
import { resultOf } from "../check/record.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import {
  type CheckedDocument,
  conclusionFor,
  type UnreadDocument,
  verdictOf,
} from "../check/verdict.ts";
import type { Words } from "../check/words.ts";
import { wilsonInterval } from "../stats/intervals.ts";
import { assertReplaceable } from "./destination.ts";

export interface Check {
  key: AnswerKey;
  checked: CheckedDocument[];
  /** The files of which nothing was read. */
  unread: UnreadDocument[];
}

export function checkAsJson({ key, checked, unread }: Check, words: Words): object {
  const verdict = verdictOf(checked, unread, words);
  const citing = checked.filter(({ citations }) => citations.length > 0);
  const [n, de] = [
    citing.filter((one) => conclusionFor(one) === "com_erros").length,
    citing.length,
  ];
  return {
    gabarito: key.version,
    veredito: verdict.text,
    resumo: verdict.counts,
    documentos_com_erro: { n, de, ic95: de > 0 ? wilsonInterval(n / de, de) : null },
    documentos: [
      ...checked.map((one) => ({ arquivo: one.name, ...resultOf(one) })),
      ...unread.map(({ name, problem }) => (
        { arquivo: name, conclusao: "incompleto", erro: problem, citacoes: [] }
      )),
    ],
    nao_lidos: verdict.unread.map(({ name, problem }) => ({ arquivo: name, motivo: problem })),
  };
}

const COLUMNS = [
  "arquivo",
  "linha",
  "pagina",
  "aba",
  "celula",
  "codigo",
  "escrito",
  "situacao",
  "trecho",
  "texto_oficial",
  "pagina_oficial",
  "faltam",
  "sobram",
  "outro_codigo",
  "sugestoes",
  "motivo",
  "erro",
  "conclusao",
  "slide",
  "tabela_linha",
  "tabela_coluna",
  "nome_linha",
  "nome_coluna",
];

/** Refuses a path of another kind, or one that holds anything but an earlier result. */
export async function assertCheckOutput(
  path: string,
  kinds: string[],
  overwrite: boolean,
): Promise<void> {
  if (!kinds.includes(extname(path).toLowerCase())) {
    throw new InputError(`${path}: expected a file ending in ${kinds.join(" or ")}`);
  }
  const { isEarlierPage } = await import("../pages/document.ts");
  const { WORKBOOK_MARK } = await import("../base/sheet_xlsx_writer.ts");
  assertReplaceable(path, overwrite, () => {
    const [head] = readChunks(path);
    const start = new TextDecoder().decode(head?.subarray(0, 512));
    return start.startsWith(COLUMNS.slice(0, COLUMNS.indexOf("erro") + 1).join(";")) ||
      start.includes(WORKBOOK_MARK) ||
      isEarlierPage(path);
  });
}

export async function writeCheck(
  path: string,
  { key, checked, unread }: Check,
  words: Words,
): Promise<void> {
  const format = extname(path).slice(1).toLowerCase();
  if (format !== "csv" && format !== "xlsx") {
    const { checkReport } = await import("../pages/checker/page.ts");
    return writeAtomically(path, checkReport(checked, unread, key, words));
  }
  const rows = [
    ...checked.flatMap((one) => {
      const rows = [
        ...one.document.unread?.map((part) => ({ erro: part[words.language] })) ?? [],
        ...resultOf(one).citacoes.map(({ tabela, ...record }) => ({
          ...record,
          faltam: record.faltam.join(" … "),
          sobram: record.sobram.join(" … "),
          sugestoes: record.sugestoes.join(" "),
          tabela_linha: tabela?.linha,
          tabela_coluna: tabela?.coluna,
          nome_linha: tabela?.nome_linha,
          nome_coluna: tabela?.nome_coluna,
        })),
      ];
      const about = { arquivo: one.name, conclusao: conclusionFor(one) };
      return rows.length > 0 ? rows.map((row) => ({ ...about, ...row })) : [about];
    }),
    ...unread.map(({ name, problem }) => ({
      arquivo: name,
      conclusao: "incompleto",
      erro: problem,
    })),
  ];
  const { tablePieces } = await import("../base/sheet_table.ts");
  writeAtomically(
    path,
    await tablePieces({ columns: COLUMNS, typeOf: () => "STRING", rows }, format),
  );
}
