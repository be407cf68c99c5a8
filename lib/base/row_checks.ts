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
