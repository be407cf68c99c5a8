import type { Study } from "../../aggregate/study.ts";
import { studyFigure } from "../figures/study.ts";
import type { PageLocale } from "./labels.ts";
import {
  type Content,
  markup,
  notes,
  notice,
  picture,
  plainTable,
  type Section,
} from "./markup.ts";

export async function studySection(study: Study, locale: PageLocale): Promise<Section> {
  const { translate } = locale;
  const warnings = study.avisos.map(({ tipo, modelos }) =>
    `${translate(`studyWarning.${tipo}`)}${modelos.length > 0 ? ` (${modelos.join(", ")})` : ""}.`
  );
  const origin = translate("studyOf", { round: study.rodada, evaluator: study.avaliador_versao });
  return {
    id: "estudo",
    title: translate("study"),
    body: [
      markup`<p>${translate("studyIntro")}</p>
        <p class="note">${origin} ${study.credito !== null && translate("studyCredit")}</p>`,
      study.origem === "contagens_publicadas" && notice(translate("fromCounts")),
      conditionsTable(study, locale),
      notes(warnings),
      differencesTable(study, locale),
      picture(await studyFigure(study, locale)),
    ],
  };
}

function conditionsTable({ condicoes }: Study, locale: PageLocale): Content {
  const { translate, number, percent, range } = locale;
  return plainTable(
    translate("study"),
    [
      translate("condition"),
      translate("studyColumn.rate"),
      translate("studyColumn.events"),
      translate("meanOfModels"),
    ],
    condicoes.map(({ modo, taxa, ic95, eventos, n, media_modelos }) => [
      translate(modo),
      markup`<strong>${percent(taxa)}</strong><small>${ic95 && range(ic95, percent)}</small>`,
      `${number(eventos)} / ${number(n)}`,
      percent(media_modelos),
    ]),
  );
}

function differencesTable({ diferencas }: Study, locale: PageLocale): Content {
  const { translate, number, signed, range } = locale;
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
    markup`<h3>${translate("pairedChange")}</h3>`,
    plainTable(
      translate("pairedChange"),
      headings.map((name) => translate(name)),
      overall.map(({ de, para, diferenca, ic95, pares, mcnemar }) => [
        `${translate(de)} → ${translate(para)}`,
        markup`<strong>${signed(100 * diferenca)}</strong>`,
        range(ic95, (end) => signed(100 * end)),
        ...[pares, mcnemar.melhoraram, mcnemar.pioraram].map((count) => number(count)),
      ]),
    ),
  ];
}
