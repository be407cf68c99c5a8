import type { Locale } from "../language/labels.ts";
import type { HeldOutModel } from "../records/held_out.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { type Table, tableOf } from "./table.ts";

/** Each model's gap between public and private items. The page and the figure both show it. */
export function heldOutTable(
  models: readonly HeldOutModel[],
  names: ReadonlyMap<string, string> | undefined,
  { translate, signed, range }: Locale,
): Table {
  const whole = (points: number): string => signed(points, 0);
  return tableOf(models, [
    [
      translate(models.some(({ id }) => isBaselineId(id)) ? "baseline" : "model"),
      ({ id }) => names?.get(id) ?? id,
    ],
    [translate("gap"), ({ gap }) => ({ text: whole(gap), style: "strong" })],
    [translate("interval"), ({ ic95 }) => range(ic95, whole)],
    [translate("conclusion"), ({ conclusao }) => translate(conclusao)],
  ]);
}
