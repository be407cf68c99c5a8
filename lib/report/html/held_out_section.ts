import { HELD_OUT_MARGIN, type HeldOutReport } from "../../records/held_out.ts";
import { isBaselineId } from "../../records/vocabulary.ts";
import { heldOutFigure } from "../figures/held_out.ts";
import type { PageVoice } from "./labels.ts";
import { markup } from "./markup.ts";
import { notes, notice, picture, plainTable, type Section, writtenDay } from "./parts.ts";

export async function heldOutSection(heldOut: HeldOutReport, voice: PageVoice): Promise<Section> {
  const { say, number, range } = voice;
  const signed = (points: number): string => voice.signed(points, 0);
  const tables = [false, true].map((isBaseline) => {
    const rows = heldOut.modelos.filter(({ id }) => isBaselineId(id) === isBaseline);
    const corner = isBaseline ? say("baseline") : say("model");
    return rows.length > 0 && [
      isBaseline && markup`<h3>${say("controls")}</h3>`,
      plainTable(
        isBaseline ? say("controls") : say("heldOut"),
        [corner, say("gap"), say("interval"), say("conclusion")],
        rows.map(({ id, gap, ic95, conclusao }) => [
          id,
          markup`<strong>${signed(gap)}</strong>`,
          range(ic95, signed),
          say(conclusao),
        ]),
      ),
    ];
  });
  return {
    id: "held-out",
    title: heldOut.ensaio ? `${say("heldOut")}: ${say("rehearsalMark")}` : say("heldOut"),
    body: [
      markup`<p>${
        say("heldOutIntro", { items: number(heldOut.itens), day: writtenDay(heldOut.data, voice) })
      }</p>`,
      heldOut.ensaio && notice(say("rehearsal")),
      tables,
      notes([say("heldOutMargin", { points: HELD_OUT_MARGIN })]),
      picture(await heldOutFigure(heldOut, voice)),
    ],
  };
}
