import { Buffer } from "node:buffer";
import { CheckError, InputError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { readSheet, type SheetRow } from "../base/sheet.ts";
import { formatSheet, type SheetCell, workbookPieces } from "../base/sheet_writer.ts";
import { counted, plainName } from "../base/text.ts";
import type { Triage } from "../records/bank.ts";
import { isFalseKind, TRIAGE_CATEGORIES } from "../records/vocabulary.ts";
import type { Bank, Item } from "../tasks/all.ts";
import type { ItemB } from "../tasks/b_existence.ts";

/** `versao_da_linha` names the finding that a row was written with, to tell whether it was edited. */
const COLUMNS = [
  "item_id",
  "codigo",
  "tipo",
  "categoria",
  "fontes",
  "por",
  "notas",
  "busca",
  "versao_da_linha",
] as const;
type TriageColumn = (typeof COLUMNS)[number];
type TriageRow = SheetRow<TriageColumn>;

const LAYOUT = {
  columns: COLUMNS,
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

/** The checklist of a bank's false codes as a CSV sheet, with whatever triage they have. */
export function triageSheet(bank: Bank): string {
  return formatSheet(COLUMNS, triageRows(bank));
}

/** {@linkcode triageSheet} as the bytes of an .xlsx file. */
export function triageWorkbook(bank: Bank): Uint8Array {
  return Buffer.concat([...workbookPieces(COLUMNS, triageRows(bank), ["fontes", "notas"])]);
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
    digestOf(triage),
  ]);
}

/** A search for the code exactly as written. The person who triages opens it; no command does. */
function searchLink(code: string): string {
  return `https://www.google.com/search?q=${encodeURIComponent(`"${code}"`)}`;
}

/** A copy of a bank whose untouched false codes have the triage that other banks gave them. */
export function withKnownTriage(bank: Bank, known: readonly Bank[]): Bank {
  const findings = findingsIn(known);
  const pending = new Set<Item>(
    pendingItems(bank).filter(({ id }) => !bank.triagens_anteriores?.[id]),
  );
  const itens = bank.itens.map((item) => {
    const triage = item.tarefa === "B" && pending.has(item) && findings.get(item.codigo);
    return triage ? { ...item, verificacao_antivexame: triage } : item;
  });
  return { ...bank, itens };
}

/**
 * Release 0.1.0 kept no history. A finding that is not the one that `known` prefilled is a person's,
 * and this records that, so that another copy of the first sheet cannot undo it.
 */
export function withHistory(bank: Bank, known: readonly Bank[]): Bank {
  const prefilled = findingsIn(known);
  const earlier = falseCodeItems(bank).flatMap(({ id, codigo, verificacao_antivexame: held }) => {
    const first = digestOf(prefilled.get(codigo));
    return isTriaged(held) && digestOf(held) !== first ? [[id, [first]]] : [];
  });
  if (earlier.length === 0 || bank.congelado_em) return bank;
  return {
    ...bank,
    triagens_anteriores: { ...Object.fromEntries(earlier), ...bank.triagens_anteriores },
  };
}

function findingsIn(banks: readonly Bank[]): Map<string, Triage | undefined> {
  return new Map(
    banks.flatMap(falseCodeItems).filter((item) => isTriaged(item.verificacao_antivexame))
      .map(({ codigo, verificacao_antivexame }) => [codigo, verificacao_antivexame]),
  );
}

/**
 * A copy of a bank with a filled checklist, CSV or .xlsx, applied. Only the rows that a person
 * edited count, so several people can each fill a copy, and the copies be read in any order.
 *
 * @param day The date recorded on the codes whose triage changes, as `YYYY-MM-DD`.
 * @param onWarning Told of what was left unread, and of each finding that was replaced.
 * @throws {InputError} On an unknown code or category, conflicting findings, or a frozen bank.
 */
export async function applyTriageFile(
  bank: Bank,
  path: string,
  day: string,
  onWarning?: (message: string) => void,
): Promise<Bank> {
  const sheet = await readSheet(path, LAYOUT);
  for (const warning of sheet.warnings) onWarning?.(warning);
  const items = falseCodeItems(bank);
  const byId = new Map(items.map((item) => [plainName(item.id), item]));
  const byCode = new Map(items.map((item) => [plainName(item.codigo), item]));
  // Notes may well list codes, so those name a row only where there are no ids.
  const names = sheet.rows[0]?.cells.item_id ? byId : byCode;
  sheet.assertNoMergedRows((cell) => names.has(plainName(cell)));
  const { rows } = sheet;
  if (!rows.some(({ cells }) => cells.categoria)) {
    throw new InputError(`${path}: no row has a categoria. Fill that column in, and save the file`);
  }
  const absent = LAYOUT.prose.filter((column) => !rows.some(({ cells }) => cells[column]));
  const earlier = { ...bank.triagens_anteriores };
  const changed = new Map<string, Triage>();
  const [conflicts, replaced, outdated]: [string[], string[], string[]] = [[], [], []];
  for (const row of rows) {
    const { id, codigo, verificacao_antivexame } = itemOf(row, byId, byCode, bank.versao);
    const held = changed.get(id) ?? verificacao_antivexame;
    const given = triageOf(row);
    // Deleting a column does not take back what it said of a finding.
    if (given.categoria === held?.categoria) {
      for (const column of absent) Object.assign(given, { [column]: held?.[column] });
    }
    const { categoria, tipo, versao_da_linha: base } = row.cells;
    if (!categoria && isTriaged(held)) continue;
    // A sheet that triar did not write was not prefilled, so its `pendente` is an order.
    const clears = categoria && !given.categoria && !base && !tipo;
    const merged = clears ? given : mergeFinding(given, held, base, earlier[id]);
    if (merged === "outdated") {
      outdated.push(codigo);
      continue;
    }
    if (merged !== "conflict" && digestOf(merged) === digestOf(held)) continue;
    if (bank.congelado_em) {
      throw new InputError(`${row.place}: changes ${id}, but the bank is frozen, and so final`);
    }
    const [subject, before, now] = [`${row.place}: ${codigo}`, describe(held), describe(given)];
    if (merged === "conflict") {
      conflicts.push(`  ${subject} is ${now} here, but ${before} before\n`);
      continue;
    }
    if (isTriaged(held) && merged.categoria !== held?.categoria) {
      replaced.push(`${subject} was ${before}, and is now ${now}`);
    }
    earlier[id] = [...earlier[id] ?? [], digestOf(held)];
    changed.set(id, isTriaged(merged) ? { ...merged, verificado_em: day } : merged);
  }
  if (conflicts.length > 0) {
    throw new InputError(
      `${counted(conflicts.length, "code")} triaged differently before, so nothing was changed:\n` +
        conflicts.join("") +
        "Blank such a row's categoria, and read the sheet again. To replace the earlier finding, " +
        "then write a new sheet with triar --saida, and change it there",
    );
  }
  replaced.forEach((message) => onWarning?.(message));
  if (outdated.length > 0) {
    onWarning?.(`${path}: the bank has a later finding, and keeps it, for ${outdated.join(", ")}`);
  }
  if (changed.size === 0) return bank;
  const itens = bank.itens.map((item) =>
    changed.has(item.id) ? { ...item, verificacao_antivexame: changed.get(item.id) } : item
  );
  return { ...bank, triagens_anteriores: earlier, itens };
}

function describe(triage: Triage | undefined): string {
  return (triage?.categoria ?? PENDING) + (triage?.por ? ` (${triage.por})` : "");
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

/** The item that a row names, by its id, its code or both. The maps are by plain name. */
function itemOf(
  { cells, place }: TriageRow,
  byId: ReadonlyMap<string, ItemB>,
  byCode: ReadonlyMap<string, ItemB>,
  version: string,
): ItemB {
  const named = [cells.item_id, cells.codigo].filter(Boolean).join(", ");
  if (named === "") {
    throw new InputError(`${place}: this row has no codigo. Add it, or delete the row`);
  }
  const [id, code] = [cells.item_id, cells.codigo].map((cell) => cell && plainName(cell));
  const item = id ? byId.get(id) : byCode.get(code!);
  if (item && (!code || code === plainName(item.codigo))) return item;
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

/** Names a finding, however a spreadsheet respaced it. The letter keeps it from being a number. */
function digestOf(triage: Triage | undefined): string {
  const texts = [triage?.categoria, triage?.fontes?.join(" "), triage?.por, triage?.notas]
    .map((text = "") => text.normalize().replace(/\s+/g, " ").trim());
  return `v${sha256(JSON.stringify(texts)).slice(0, 8)}`;
}

/**
 * The finding that a code has once a row is read, or why the row does not count.
 *
 * @param base The digest of the finding that the row was written with, if the sheet has it.
 * @param earlier The digests of the code's findings that checklists have since replaced.
 */
function mergeFinding(
  given: Triage,
  held: Triage | undefined,
  base: string | undefined,
  earlier: readonly string[] = [],
): Triage | "outdated" | "conflict" {
  const digest = digestOf(given);
  if (digest === digestOf(held) || base === digestOf(held)) return given;
  // No checklist has touched the code, so nobody's finding is at stake.
  if (earlier.length === 0 && !(base && isTriaged(held))) return given;
  if (digest === base || earlier.includes(digest)) return "outdated";
  if (isTriaged(held) && given.categoria !== held?.categoria) return "conflict";
  // Two people agree, or only one gave a category: what each of them wrote is kept.
  const both = (field: "por" | "notas", separator: string): string | undefined =>
    [...new Set([held?.[field], given[field]].flatMap((text) => text?.split(separator) ?? []))]
      .join(separator) || undefined;
  const fontes = [...new Set([...held?.fontes ?? [], ...given.fontes ?? []])];
  return {
    ...given,
    fontes: fontes.length > 0 ? fontes : undefined,
    por: both("por", ", "),
    notas: both("notas", "\n"),
  };
}
