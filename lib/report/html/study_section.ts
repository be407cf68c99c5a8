import type { Study } from "../../aggregate/study.ts";
import { studyFigure } from "../figures/study.ts";
import type { PageVoice } from "./labels.ts";
import { type Content, markup } from "./markup.ts";
import { notes, notice, picture, plainTable, type Section } from "./parts.ts";

export async function studySection(study: Study, voice: PageVoice): Promise<Section> {
  const { say } = voice;
  const warnings = study.avisos.map(({ tipo, modelos }) =>
    `${say(`studyWarning.${tipo}`)}${modelos.length > 0 ? ` (${modelos.join(", ")})` : ""}.`
  );
  const origin = say("studyOf", { round: study.rodada, evaluator: study.avaliador_versao });
  return {
    id: "estudo",
    title: say("study"),
    body: [
      markup`<p>${say("studyIntro")}</p>
        <p class="note">${origin} ${study.credito !== null && say("studyCredit")}</p>`,
      study.origem === "contagens_publicadas" && notice(say("fromCounts")),
      conditionsTable(study, voice),
      notes(warnings),
      differencesTable(study, voice),
      picture(await studyFigure(study, voice)),
    ],
  };
}

function conditionsTable({ condicoes }: Study, voice: PageVoice): Content {
  const { say, number, percent, range } = voice;
  return plainTable(
    say("study"),
    [say("condition"), say("studyColumn.rate"), say("studyColumn.events"), say("meanOfModels")],
    condicoes.map(({ modo, taxa, ic95, eventos, n, media_modelos }) => [
      say(modo),
      markup`<strong>${percent(taxa)}</strong><small>${ic95 && range(ic95, percent)}</small>`,
      `${number(eventos)} / ${number(n)}`,
      percent(media_modelos),
    ]),
  );
}

function differencesTable({ diferencas }: Study, voice: PageVoice): Content {
  const { say, number, signed, range } = voice;
  const overall = diferencas?.filter(({ modelo, tarefa }) => !modelo && !tarefa) ?? [];
  const headings = [
    "condition",
    "points",
    "interval",
    "pair.all",
    "pair.better",
    "pair.worse",
  ] as const;
  return overall.length > 0 && [
    markup`<h3>${say("pairedChange")}</h3>`,
    plainTable(
      say("pairedChange"),
      headings.map((name) => say(name)),
      overall.map(({ de, para, diferenca, ic95, pares, mcnemar }) => [
        `${say(de)} → ${say(para)}`,
        markup`<strong>${signed(100 * diferenca)}</strong>`,
        range(ic95, (end) => signed(100 * end)),
        ...[pares, mcnemar.melhoraram, mcnemar.pioraram].map((count) => number(count)),
      ]),
    ),
  ];
}
