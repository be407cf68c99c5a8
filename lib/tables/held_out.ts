import type { Locale } from "../language/labels.ts";
import type { HeldOutModel } from "../records/held_out.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { type Table, tableOf } from "./table.ts";

/** Each model's gap between public and private items. */
export function heldOutTable(
  models: readonly HeldOutModel[],
  names: ReadonlyMap<string, string> | undefined,
  { translate, signed, range }: Locale,
  conclusionOf = ({ conclusao }: HeldOutModel): string => translate(conclusao),
): Table {
  const whole = (points: number): string => signed(points, 0);
  return tableOf(models, [
    [
      translate(models.every(({ id }) => isBaselineId(id)) ? "baseline" : "model"),
      ({ id }) => names?.get(id) ?? id,
    ],
    [translate("gap"), ({ gap }) => ({ text: whole(gap), style: "strong" })],
    [translate("interval"), ({ ic95 }) => range(ic95, whole)],
    [translate("conclusion"), conclusionOf],
  ]);
}
