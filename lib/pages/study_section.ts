import type { Study } from "../aggregate/study.ts";
import type { InvalidCause, StudyCondition } from "../aggregate/study_rates.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import { hasEnoughValid, studyFigure } from "../figures/study.ts";
import type { PageLocale } from "./labels.ts";
import { notes, notice, pictures, plainTable, type Section, warningsOf } from "./markup.ts";
import { type Content, markup } from "./template.ts";

export async function studySection(
  study: Study,
  names: ReadonlyMap<string, string> | undefined,
  locale: PageLocale,
): Promise<Section> {
  const { translate } = locale;
  const warnings = study.avisos.map(({ tipo, modelos }) => {
    if (tipo === "amostras_desiguais" && !hasSeveralModels(study)) {
      return translate("unequalForOne");
    }
    const named = modelos.map((id) => names?.get(id) ?? id).join(", ");
    return `${translate(`studyWarning.${tipo}`)}${named && ` (${named})`}.`;
  });
  const origin = translate("studyOf", {
    round: study.rodada,
    evaluator: evaluatorName(study, locale.language),
  });
  return {
    id: "estudo",
    title: translate("study"),
    body: [
      markup`<p>${translate("studyIntro")}</p>
        <p class="note">${origin} ${study.credito !== null && translate("studyCredit")}</p>`,
      study.origem === "contagens_publicadas" && notice(translate("fromCounts")),
      warningsOf(study.rodada, locale),
      conditionsTable(study, locale),
      notes([...study.condicoes.flatMap((one) => invalidCauses(one, locale)), ...warnings]),
      differencesTable(study, locale),
      await pictures((options) => studyFigure(study, { ...options, names }), locale),
    ],
  };
}

function hasSeveralModels({ condicoes }: Study): boolean {
  return new Set(condicoes.flatMap(({ modelos }) => modelos.map(({ id }) => id))).size > 1;
}

function conditionsTable(study: Study, locale: PageLocale): Content {
  const hasMean = hasSeveralModels(study);
  const { translate, number, percent, range } = locale;
  const outOf = (count?: number, all?: number): string =>
    all === undefined ? "—" : translate("outOf", { count: number(count), all: number(all) });
  return plainTable(
    translate("study"),
    (["condition", "studyColumn.rate", "invalid", "meanOfModels"] as const)
      .filter((name) => hasMean || name !== "meanOfModels").map((name) => translate(name)),
    study.condicoes.map((condition) => {
      const { modo, taxa, ic95, eventos, n, media_modelos, outras_respostas: others } = condition;
      const counts = markup`<small class="counts">${outOf(eventos, n)}</small>`;
      const isShown = hasEnoughValid(condition);
      return [
        translate(modo),
        isShown
          ? markup`<strong>${percent(taxa)}</strong>${counts}<small>${
            ic95 && range(ic95, percent)
          }</small>`
          : markup`—${counts}<small>${translate("tooFewValid")}</small>`,
        outOf(others?.invalidas, others?.respostas),
        ...hasMean ? [percent(isShown ? media_modelos : null)] : [],
      ];
    }),
  );
}

function invalidCauses(
  { modo, outras_respostas }: StudyCondition,
  { translate, number }: PageLocale,
): string[] {
  const causes = Object.entries(outras_respostas?.invalidas_por_causa ?? {})
    .sort(([, a], [, b]) => b - a)
    .map(([cause, count]) => `${translate(cause as InvalidCause).toLowerCase()} (${number(count)})`)
    .join("; ");
  return causes ? [translate("invalidBecause", { condition: translate(modo), causes })] : [];
}

function differencesTable({ diferencas }: Study, locale: PageLocale): Content {
  const { translate, number, signed, range, probability } = locale;
  const overall = diferencas?.filter(({ modelo, tarefa }) => !modelo && !tarefa) ?? [];
  const headings = [
    "condition",
    "points",
    "pValue",
    "pair.all",
    "pair.better",
    "pair.worse",
  ] as const;
  return overall.length > 0 && [
    markup`<h3>${translate("pairedChange")}</h3>`,
    plainTable(
      translate("pairedChange"),
      headings.map((name) => translate(name)),
      overall.map(({ de, para, diferenca, ic95, p, pares, mcnemar }) => [
        `${translate(de)} → ${translate(para)}`,
        markup`<strong>${signed(100 * diferenca)}</strong><small>${
          ic95 && range(ic95, (end) => signed(100 * end))
        }</small>`,
        probability(p),
        ...[pares, mcnemar.melhoraram, mcnemar.pioraram].map((count) => number(count)),
      ]),
    ),
    notes([translate("pReading")]),
  ];
}
