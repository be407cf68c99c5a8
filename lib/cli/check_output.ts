// What `conferir` writes: JSON, a sheet or a page.
import { extname } from "node:path";
import { InputError } from "../base/errors.ts";
import { readChunks, writeAtomically } from "../base/files.ts";
import { type CitationRecord, citationRecord, tally } from "../check/record.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { createLocator } from "../documents/document.ts";
import type { CheckedDocument, UnreadDocument } from "../report/checker/view.ts";
import type { Words } from "../report/checker/words.ts";
import { assertReplaceable } from "./destination.ts";

export interface Check {
  key: AnswerKey;
  checked: CheckedDocument[];
  unread: UnreadDocument[];
}

function recordsOf({ document, citations }: CheckedDocument): CitationRecord[] {
  const placeOf = createLocator(document);
  return citations.map((citation) => {
    const place = placeOf(citation.start);
    return {
      ...citationRecord(citation, place),
      ...place.sheet && { aba: place.sheet, celula: place.cell },
    };
  });
}

export function checkAsJson({ key, checked, unread }: Check): object {
  return {
    gabarito: key.version,
    resumo: tally(checked.flatMap(({ citations }) => citations.map(({ status }) => status))),
    documentos: [
      ...checked.map((one) => ({
        arquivo: one.name,
        ...one.document.scannedPages?.length && { paginas_nao_lidas: one.document.scannedPages },
        citacoes: recordsOf(one),
      })),
      ...unread.map(({ name, problem }) => ({ arquivo: name, erro: problem, citacoes: [] })),
    ],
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
  const { isEarlierPage } = await import("../report/html/document.ts");
  const { WORKBOOK_MARK } = await import("../base/sheet_xlsx_writer.ts");
  assertReplaceable(path, overwrite, () => {
    const [head] = readChunks(path);
    const start = new TextDecoder().decode(head?.subarray(0, 512));
    return start.startsWith(`${COLUMNS.join(";")}\r\n`) || start.includes(WORKBOOK_MARK) ||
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
    const { checkReport } = await import("../report/checker/page.ts");
    return writeAtomically(path, checkReport(checked, unread, key, words));
  }
  const rows = [
    ...checked.flatMap((one) =>
      recordsOf(one).map((record) => ({
        arquivo: one.name,
        ...record,
        faltam: record.faltam.join(" … "),
        sobram: record.sobram.join(" … "),
        sugestoes: record.sugestoes.join(" "),
      }))
    ),
    ...unread.map(({ name, problem }) => ({ arquivo: name, erro: problem })),
  ];
  const { tablePieces } = await import("../base/sheet_table.ts");
  writeAtomically(
    path,
    await tablePieces({ columns: COLUMNS, typeOf: () => "STRING", rows }, format),
  );
}
