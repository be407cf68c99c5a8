// What to fix, as a terminal shows it.
import { clipToFit, counted } from "../base/text.ts";
import {
  type FailedSkill,
  FAULTS,
  type RowOwner,
  type SubjectRate,
  worstSkills,
} from "../analysis/to_fix.ts";
import { LOCALE } from "./leaderboard_table.ts";
import { formatTable } from "./output.ts";

const { number, percent, range, translate } = LOCALE;
/** A quote runs this far past the right text's length, so that it is not cut before they differ. */
const QUOTE_MARGIN = 120;

/** For each model: its worst errors, and its rates by subject and by year. */
export function formatToFix(rates: readonly SubjectRate[], skills: readonly FailedSkill[]): string {
  const nameOf = ({ modelo, modo }: RowOwner): string => `${modelo} (${modo})`;
  const skillsOf = Map.groupBy(skills, nameOf);
  return Array.from(Map.groupBy(rates, nameOf), ([name, own]) => {
    const failed = skillsOf.get(name) ?? [];
    const worst = worstSkills(failed);
    return [
      `== ${name}: what to fix. Each place of a list counts as an answer`,
      `${counted(failed.length, "error")}` +
      (failed.length === 0
        ? ""
        : worst.length < failed.length
        ? `. The ${worst.length} to start with, gravest first (--json and exportar have all):`
        : ", gravest first:"),
      worst.map(describeSkill).join("\n"),
      rateTable("Subject", own.filter(({ recorte }) => recorte === "componente")),
      rateTable("Year", own.filter(({ recorte }) => recorte === "ano")),
    ].filter(Boolean).join("\n\n");
  }).join("\n\n");
}

function rateTable(heading: string, rates: readonly SubjectRate[]): string {
  return rates.length === 0 ? "" : formatTable([
    [heading, "Stage", "Correct", "95% CI", "Answers", "Right", "Invented", "Invalid", "Items"],
    ...rates.map(({ grupo, etapa, taxa, ic95_min, ic95_max, ...counts }) => [
      grupo,
      etapa,
      percent(taxa),
      range(ic95_min === null ? null : [100 * ic95_min, 100 * ic95_max!], number),
      ...[counts.n, counts.eventos, counts.invencoes, counts.invalidas, counts.itens]
        .map((count) => number(count)),
    ]),
  ], 2);
}

function describeSkill(skill: ReturnType<typeof worstSkills>[number]): string {
  const { codigo, nome_componente, ano, tarefa, falha, falhas, respostas, dito } = skill;
  const right = oneLine(skill.correction[1], Infinity);
  const place = [nome_componente, ano].filter(Boolean).join(", ");
  return [
    `${codigo}${place && ` (${place})`}, task ${tarefa}, ${falhas} of ${respostas}: ` +
    translate(FAULTS[falha]),
    ...dito === null ? [] : [`  said:  ${oneLine(dito, right.length + QUOTE_MARGIN)}`],
    `  right: ${right}`,
  ].join("\n");
}

/** A model's text on one line, so that it cannot pass for a line of the output. */
export function oneLine(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return clipToFit(line, length);
}
