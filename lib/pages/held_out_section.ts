import { HELD_OUT_MARGIN, type HeldOutReport } from "../records/held_out.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { heldOutFigure } from "../figures/held_out.ts";
import type { PageLocale } from "./labels.ts";
import { notes, notice, pictures, plainTable, type Section, writtenDay } from "./markup.ts";
import { markup } from "./template.ts";

export async function heldOutSection(
  heldOut: HeldOutReport,
  names: ReadonlyMap<string, string> | undefined,
  locale: PageLocale,
): Promise<Section> {
  const { translate, number, range } = locale;
  const signed = (points: number): string => locale.signed(points, 0);
  const tables = [false, true].map((isBaseline) => {
    const rows = heldOut.modelos.filter(({ id }) => isBaselineId(id) === isBaseline);
    const corner = isBaseline ? translate("baseline") : translate("model");
    return rows.length > 0 && [
      isBaseline && markup`<h3>${translate("controls")}</h3>`,
      plainTable(
        isBaseline ? translate("controls") : translate("heldOut"),
        [corner, translate("gap"), translate("interval"), translate("conclusion")],
        rows.map(({ id, gap, ic95, conclusao }) => [
          names?.get(id) ?? id,
          markup`<strong>${signed(gap)}</strong>`,
          range(ic95, signed),
          translate(conclusao),
        ]),
      ),
    ];
  });
  return {
    id: "held-out",
    short: translate("heldOutShort"),
    title: heldOut.ensaio
      ? `${translate("heldOut")}: ${translate("rehearsalMark")}`
      : translate("heldOut"),
    body: [
      markup`<p>${
        translate("heldOutIntro", {
          items: number(heldOut.itens),
          day: writtenDay(heldOut.data, locale),
        })
      }</p>`,
      heldOut.ensaio && notice(translate("rehearsal")),
      tables,
      notes([translate("heldOutMargin", { points: HELD_OUT_MARGIN })]),
      await pictures((options) => heldOutFigure(heldOut, { ...options, names }), locale),
    ],
  };
}
