// What to fix: rates by subject and year, and the worst errors.
import {
  type FailedSkill,
  FAULTS,
  type RowOwner,
  type SubjectRate,
  worstSkills,
} from "../analysis/to_fix.ts";
import { counted } from "../base/text.ts";
import type { Locale } from "../language/labels.ts";
import { type Cell, type Medium, outOf, type Table, tableOf } from "./table.ts";
import { oneLine, paragraphs, TERMINAL } from "./terminal.ts";

/** One model's rates by subject, and by year. A group with no valid answer is the terminal's alone. */
export function subjectTables(
  rates: readonly SubjectRate[],
  medium: Medium,
  locale: Locale,
): Table[] {
  const { translate, percent, number, range } = locale;
  const isFull = medium === "terminal";
  const correct = ({ taxa, eventos, n, ic95_min: low, ic95_max: high }: SubjectRate): Cell => {
    const counts = outOf(eventos, n, locale);
    const interval = low === null ? undefined : range([low, high!], (end) => number(100 * end));
    if (isFull) return { text: percent(taxa), counts, interval };
    // On one line, since these tables are long.
    return { text: percent(taxa, 0), note: [counts, interval].filter(Boolean).join(" · ") };
  };
  const shown = Map.groupBy(rates.filter(({ n }) => isFull || n > 0), ({ recorte }) => recorte);
  return Array.from(shown, ([by, own]) => {
    const heading = translate(`by.${by}`);
    const name = ({ grupo, etapa }: SubjectRate): Cell => {
      const isAmbiguous = own.filter((other) => other.grupo === grupo).length > 1;
      return { text: grupo, note: isAmbiguous && !isFull ? translate(etapa) : "" };
    };
    return tableOf(own, [
      [heading, name],
      isFull && ["Stage", ({ etapa }) => etapa, { isName: true }],
      [translate("correct"), correct],
      [translate("inventions"), ({ invencoes }) => number(invencoes)],
      isFull && ["Invalid", ({ invalidas }) => number(invalidas)],
      isFull && ["Items", ({ itens }) => number(itens)],
    ], { heading });
  });
}

/** A quote runs this far past the right text's length, so that it is not cut before they differ. */
const QUOTE_MARGIN = 120;

/** For each model: its worst errors, and its rates by subject and by year. */
export function formatToFix(rates: readonly SubjectRate[], skills: readonly FailedSkill[]): string {
  const nameOf = ({ modelo, modo }: RowOwner): string => `${modelo} (${modo})`;
  const skillsOf = Map.groupBy(skills, nameOf);
  return Array.from(Map.groupBy(rates, nameOf), ([name, own]) => {
    const failed = skillsOf.get(name) ?? [];
    const worst = worstSkills(failed);
    const order = worst.length < failed.length
      ? `. The ${worst.length} to start with, gravest first (--json and exportar have all):`
      : ", gravest first:";
    return paragraphs(
      `== ${name}: what to fix. Each place of a list counts as an answer`,
      counted(failed.length, "error") + (failed.length > 0 ? order : ""),
      worst.map(describeSkill).join("\n"),
      ...subjectTables(own, "terminal", TERMINAL),
    );
  }).join("\n\n");
}

function describeSkill(skill: ReturnType<typeof worstSkills>[number]): string {
  const { codigo, nome_componente, ano, tarefa, falha, falhas, respostas, dito } = skill;
  const right = oneLine(skill.correction[1], Infinity);
  const place = [nome_componente, ano].filter(Boolean).join(", ");
  return [
    `${codigo}${place && ` (${place})`}, task ${tarefa}, ${falhas} of ${respostas}: ` +
    TERMINAL.translate(FAULTS[falha]),
    ...dito === null ? [] : [`  said:  ${oneLine(dito, right.length + QUOTE_MARGIN)}`],
    `  right: ${right}`,
  ].join("\n");
}
