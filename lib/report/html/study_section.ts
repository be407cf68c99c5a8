import type { Study } from "../../aggregate/study.ts";
import { type Content, markup } from "./markup.ts";
import { notes, notice, plainTable, type Section } from "./parts.ts";
import type { Voice } from "./voice.ts";

export function studySection(study: Study, figures: Content, voice: Voice): Section {
  const { labels } = voice;
  const warnings = study.avisos.map(({ tipo, modelos }) =>
    `${labels.studyWarnings[tipo]}${modelos.length > 0 ? ` (${modelos.join(", ")})` : ""}.`
  );
  const origin = labels.studyOf(study.rodada, study.avaliador_versao);
  return {
    id: "estudo",
    title: labels.study,
    body: [
      markup`<p>${labels.studyIntro}</p>
        <p class="note">${origin} ${study.credito !== null && labels.studyCredit}</p>`,
      study.origem === "contagens_publicadas" && notice(labels.fromCounts),
      conditionsTable(study, voice),
      notes(warnings),
      differencesTable(study, voice),
      figures,
    ],
  };
}

function conditionsTable({ condicoes }: Study, voice: Voice): Content {
  const { labels, number } = voice;
  const { rate, events, mean } = labels.studyColumns;
  const share = (value: number | null): Content =>
    value === null ? voice.noFigure : voice.percent(value);
  return plainTable(
    labels.study,
    [labels.condition, rate, events, mean],
    condicoes.map(({ modo, taxa, ic95, eventos, n, media_modelos }) => [
      voice.modes[modo],
      markup`<strong>${share(taxa)}</strong><small>${voice.percentRange(ic95, 1)}</small>`,
      `${number(eventos)} / ${number(n)}`,
      share(media_modelos),
    ]),
  );
}

function differencesTable({ diferencas }: Study, voice: Voice): Content {
  const { labels, modes, number } = voice;
  const overall = diferencas?.filter(({ modelo, tarefa }) => !modelo && !tarefa) ?? [];
  const { all, better, worse } = labels.pairs;
  return overall.length > 0 && [
    markup`<h3>${labels.pairedChange}</h3>`,
    plainTable(
      labels.pairedChange,
      [labels.condition, labels.points, labels.interval, all, better, worse],
      overall.map(({ de, para, diferenca, ic95, pares, mcnemar }) => [
        `${modes[de]} → ${modes[para]}`,
        markup`<strong>${number(100 * diferenca, 1)}</strong>`,
        voice.percentRange(ic95, 1) ?? voice.noFigure,
        ...[pares, mcnemar.melhoraram, mcnemar.pioraram].map((count) => number(count)),
      ]),
    ),
  ];
}
