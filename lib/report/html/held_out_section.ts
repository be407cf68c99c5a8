import { HELD_OUT_MARGIN, type HeldOutReport } from "../../records/held_out.ts";
import { isBaselineId } from "../../records/vocabulary.ts";
import { type Content, markup } from "./markup.ts";
import { notes, notice, plainTable, type Section } from "./parts.ts";
import type { Voice } from "./voice.ts";

export function heldOutSection(heldOut: HeldOutReport, figures: Content, voice: Voice): Section {
  const { labels, number } = voice;
  const tables = [false, true].map((isBaseline) => {
    const rows = heldOut.modelos.filter(({ id }) => isBaselineId(id) === isBaseline);
    const corner = isBaseline ? labels.baseline : labels.model;
    return rows.length > 0 && [
      isBaseline && markup`<h3>${labels.baselines}</h3>`,
      plainTable(
        isBaseline ? labels.baselines : labels.heldOut,
        [corner, labels.gap, labels.interval, labels.conclusion],
        rows.map(({ id, gap, ic95, conclusao }) => [
          id,
          markup`<strong>${number(gap)}</strong>`,
          voice.range(ic95, 0),
          labels.conclusions[conclusao],
        ]),
      ),
    ];
  });
  return {
    id: "held-out",
    title: heldOut.ensaio ? `${labels.heldOut}: ${labels.rehearsalMark}` : labels.heldOut,
    body: [
      markup`<p>${labels.heldOutIntro(number(heldOut.itens), voice.day(heldOut.data))}</p>`,
      heldOut.ensaio && notice(labels.rehearsal),
      tables,
      notes([labels.heldOutMargin(HELD_OUT_MARGIN)]),
      figures,
    ],
  };
}
