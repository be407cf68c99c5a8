// What to fix, as a terminal shows it.
import {
  type FailedSkill,
  FAULTS,
  type RowOwner,
  type SubjectRate,
  worstSkills,
} from "../analysis/to_fix.ts";
import { clipToFit, counted } from "../base/text.ts";
import { subjectTables } from "../tables/to_fix.ts";
import { LOCALE } from "./leaderboard_table.ts";
import { formatTables } from "./output.ts";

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
      ...subjectTables(own, "terminal", LOCALE).map((table) => formatTables(table)),
    ].filter(Boolean).join("\n\n");
  }).join("\n\n");
}

function describeSkill(skill: ReturnType<typeof worstSkills>[number]): string {
  const { codigo, nome_componente, ano, tarefa, falha, falhas, respostas, dito } = skill;
  const right = oneLine(skill.correction[1], Infinity);
  const place = [nome_componente, ano].filter(Boolean).join(", ");
  return [
    `${codigo}${place && ` (${place})`}, task ${tarefa}, ${falhas} of ${respostas}: ` +
    LOCALE.translate(FAULTS[falha]),
    ...dito === null ? [] : [`  said:  ${oneLine(dito, right.length + QUOTE_MARGIN)}`],
    `  right: ${right}`,
  ].join("\n");
}

/** A model's text on one line, so that it cannot pass for a line of the output. */
export function oneLine(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return clipToFit(line, length);
}
