// A notebook checks no types, so the functions that take rows check them as they run.
import { InputError } from "./errors.ts";

/** Refuses anything but an array of objects, in the name of the function `taker`. */
export function assertRows(rows: unknown, taker: string): void {
  if (Array.isArray(rows) && rows.every((row) => row && typeof row === "object")) return;
  const remedy = rows instanceof Promise ? "Is an await missing?" : 'A row is like { nome: "Um" }';
  throw new InputError(`${taker} takes an array of rows. ${remedy}`);
}

/** A mistyped field would otherwise show as missing data. */
export function assertFields(rows: readonly object[], fields: readonly string[]): void {
  const absent = fields.find((field) => !rows.some((row) => field in row));
  if (absent === undefined || !rows[0]) return;
  const known = Object.keys(rows[0]).join(", ");
  throw new InputError(`The rows have no field "${absent}". They have: ${known}`);
}

/**
 * The rows that have a value in each field. Arithmetic would take a `null` for 0.
 *
 * @throws {InputError} If a value is there, and is neither a finite number nor a boolean.
 */
export function completeRows<Row extends object, Field extends keyof Row & string>(
  rows: readonly Row[],
  fields: readonly Field[],
  taker: string,
): (Row & { [Name in Field]: NonNullable<Row[Name]> })[] {
  assertRows(rows, taker);
  assertFields(rows, fields);
  return rows.filter((row): row is Row & { [Name in Field]: NonNullable<Row[Name]> } =>
    fields.every((field) => {
      const value = row[field] ?? NaN;
      if (Number.isFinite(value) || typeof value === "boolean") return true;
      if (Number.isNaN(value)) return false;
      throw new InputError(`${taker} takes a number in "${field}", and a row has "${value}"`);
    })
  );
}
