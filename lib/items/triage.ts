import { Buffer } from "node:buffer";
import { CheckError, InputError } from "../base/errors.ts";
import { plainName, readSheet, type Sheet, type SheetRow } from "../base/sheet.ts";
import { formatSheet, type SheetCell } from "../base/sheet_csv.ts";
import { workbookPieces } from "../base/sheet_xlsx_writer.ts";
import { counted } from "../base/text.ts";
import type { Bank, Item, ItemB, Triage } from "../records/bank.ts";
import { isFalseKind, TRIAGE_CATEGORIES } from "../records/vocabulary.ts";

const COLUMNS = ["item_id", "codigo", "tipo", "categoria", "fontes", "por", "notas"] as const;
const WITH_LINKS = [...COLUMNS, "busca"] as const;
type TriageColumn = (typeof WITH_LINKS)[number];
type TriageRow = SheetRow<TriageColumn>;

const LAYOUT = {
  columns: WITH_LINKS,
  required: [["codigo", "item_id"], ["categoria"]],
  prose: ["fontes", "por", "notas"],
} as const;

const PENDING = "pendente";

/** The items that triage is about: a bank's generated false codes. */
export function falseCodeItems(bank: Bank): ItemB[] {
  return bank.itens.filter((item): item is ItemB => item.tarefa === "B" && isFalseKind(item.tipo));
}

/** The false codes that nobody has put in a category. */
export function pendingItems(bank: Bank): ItemB[] {
  return falseCodeItems(bank).filter((item) => !isTriaged(item.verificacao_antivexame));
}

/**
 * The checklist of a bank's false codes as a CSV sheet, with whatever triage they have.
 *
 * @param options.links Adds the column `busca`, with a web search for each code.
 */
export function triageSheet(bank: Bank, options: { links?: boolean } = {}): string {
  const columns = options.links ? WITH_LINKS : COLUMNS;
  return formatSheet(columns, triageRows(bank).map((row) => row.slice(0, columns.length)));
}

/** {@linkcode triageSheet}, with its links, as the bytes of an .xlsx file. */
export function triageWorkbook(bank: Bank): Uint8Array {
  return Buffer.concat([...workbookPieces(WITH_LINKS, triageRows(bank), ["fontes", "notas"])]);
}

function triageRows(bank: Bank): SheetCell[][] {
  return falseCodeItems(bank).map(({ id, codigo, tipo, verificacao_antivexame: triage }) => [
    id,
    codigo,
    tipo,
    triage?.categoria,
    triage?.fontes?.join("\n"),
    triage?.por,
    triage?.notas,
    searchLink(codigo),
  ]);
}

/** A search for the code exactly as written. The person who triages opens it; no command does. */
function searchLink(code: string): string {
  return `https://www.google.com/search?q=${encodeURIComponent(`"${code}"`)}`;
}

/** A copy of a bank whose pending false codes have the triage that other banks gave them. */
export function withKnownTriage(bank: Bank, known: readonly Bank[]): Bank {
  const findings = new Map(
    known.flatMap(falseCodeItems).filter((item) => isTriaged(item.verificacao_antivexame))
      .map(({ codigo, verificacao_antivexame }) => [codigo, verificacao_antivexame]),
  );
  const pending = new Set<Item>(pendingItems(bank));
  const itens = bank.itens.map((item) => {
    const triage = item.tarefa === "B" && pending.has(item) && findings.get(item.codigo);
    return triage ? { ...item, verificacao_antivexame: triage } : item;
  });
  return { ...bank, itens };
}

/**
 * A copy of a bank with a filled checklist, CSV or .xlsx, applied. A code whose row is missing, or
 * has no category, keeps the category it had, so several people can each fill a part.
 *
 * @param day The date recorded on the codes whose triage changes, as `YYYY-MM-DD`.
 * @param onWarning Hears what was left unread.
 * @throws {InputError} On an unknown code or category, conflicting rows, or a frozen bank.
 */
export async function applyTriageFile(
  bank: Bank,
  path: string,
  day: string,
  onWarning?: (message: string) => void,
): Promise<Bank> {
  const sheet = await readSheet(path, LAYOUT);
  for (const warning of sheet.warnings) onWarning?.(warning);
  return applyRows(bank, sheet, path, day);
}

function applyRows(bank: Bank, sheet: Sheet<TriageColumn>, path: string, day: string): Bank {
  const items = falseCodeItems(bank);
  const [ids, codes] = [items.map(({ id }) => id), items.map(({ codigo }) => codigo)];
  // Notes may well list codes, so those name a row only where there are no ids.
  const names = new Set((sheet.rows[0]?.cells.item_id ? ids : codes).map(plainName));
  sheet.assertNoMergedRows((cell) => names.has(plainName(cell)));
  const findings = new Map<string, { triage: Triage; place: string }>();
  const { rows } = sheet;
  if (!rows.some(({ cells }) => cells.categoria)) {
    throw new InputError(`${path}: no row has a categoria. Fill that column in, and save the file`);
  }
  for (const row of rows) {
    const item = itemOf(row, items, bank.versao);
    const triage = triageOf(row);
    const earlier = findings.get(item.id);
    if (!row.cells.categoria && (earlier || isTriaged(item.verificacao_antivexame))) continue;
    if (earlier && isTriaged(earlier.triage) && !isSameFinding(earlier.triage, triage)) {
      throw new InputError(
        `${row.place}: ${item.codigo} is triaged differently at ${earlier.place}. Keep one row`,
      );
    }
    findings.set(item.id, { triage, place: row.place });
  }
  const itens = bank.itens.map((item) => {
    const { triage, place } = findings.get(item.id) ?? {};
    if (!triage || isSameFinding(triage, item.verificacao_antivexame)) return item;
    if (bank.congelado_em) {
      throw new InputError(`${place}: changes ${item.id}, but the bank is frozen, and so final`);
    }
    const dated = isTriaged(triage) ? { ...triage, verificado_em: day } : triage;
    return { ...item, verificacao_antivexame: dated };
  });
  return { ...bank, itens };
}

/**
 * A copy of a bank whose triage is final from `day` (`YYYY-MM-DD`) on.
 *
 * @throws {CheckError} If a false code is still pending.
 */
export function freezeBank(bank: Bank, day: string): Bank {
  const pending = pendingItems(bank).map(({ codigo }) => codigo);
  if (pending.length > 0) {
    throw new CheckError(
      `Bank ${bank.versao} has ${counted(pending.length, "false code")} still ${PENDING} ` +
        `(${pending.slice(0, 5).join(", ")}${pending.length > 5 ? ", …" : ""}). ` +
        "Fill in the checklist that triar writes, and read it back with triar --arquivo",
    );
  }
  return { ...bank, congelado_em: bank.congelado_em ?? day };
}

function itemOf({ cells, place }: TriageRow, items: readonly ItemB[], version: string): ItemB {
  const fits = (cell: string | undefined, value: string): boolean =>
    cell === undefined || plainName(cell) === plainName(value);
  const named = [cells.item_id, cells.codigo].filter(Boolean).join(", ");
  if (named === "") {
    throw new InputError(`${place}: this row has no codigo. Add it, or delete the row`);
  }
  const item = items.find(({ id, codigo }) =>
    fits(cells.item_id, id) && fits(cells.codigo, codigo)
  );
  if (item) return item;
  throw new InputError(
    `${place}: bank ${version} has no false code ${named}. Correct the row, or pass the sheet's bank as --itens`,
  );
}

function triageOf({ cells, place }: TriageRow): Triage {
  const { categoria: given = PENDING, fontes, por, notas } = cells;
  const categoria = TRIAGE_CATEGORIES.find((name) => plainName(name) === plainName(given));
  if (!categoria && plainName(given) !== PENDING) {
    throw new InputError(
      `${place}: categoria is "${given}". Write ${TRIAGE_CATEGORIES.join(", ")} or ${PENDING}`,
    );
  }
  const sources = fontes?.split("\n").map((source) => source.trim());
  return {
    status: categoria ? "ok" : PENDING,
    categoria,
    fontes: sources?.filter(Boolean),
    por,
    notas,
  };
}

function isTriaged(triage: Triage | undefined): boolean {
  return triage?.status === "ok" && triage.categoria !== undefined;
}

function isSameFinding(a: Triage, b: Triage | undefined): boolean {
  const finding = (triage?: Triage): string =>
    JSON.stringify([
      triage?.categoria,
      triage?.fontes ?? [],
      triage?.por ?? "",
      triage?.notas ?? "",
    ]);
  return finding(a) === finding(b);
}
