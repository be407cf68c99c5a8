// What a team should fix: where each of its models is weak, and the skills that it got wrong.
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { type FailedSkill, FAULTS, type SubjectRate, worstSkills } from "../analysis/to_fix.ts";
import { clip } from "../base/text.ts";
import { inLanguage } from "../language/translate.ts";
import { subjectTables } from "../tables/to_fix.ts";
import { answerAddress, writeAddress } from "./address.ts";
import { textPanel } from "./findings_section.ts";
import type { PageLocale } from "./labels.ts";
import { htmlTable, type Section } from "./pieces.ts";
import { type Content, markup } from "./template.ts";

export interface ToFix {
  rates: readonly SubjectRate[];
  skills: readonly FailedSkill[];
}

const QUOTE_MARGIN = 400;

/** In the order of `rows`. Only the first is open, since each takes a few screens. */
export function fixSection(
  { rates, skills }: ToFix,
  rows: readonly LeaderboardRow[],
  locale: PageLocale,
): Section {
  const { translate } = locale;
  const namesMode = rows.some(({ modo }) => modo !== "seco");
  const byModel = rows
    .map((row) => rates.filter(({ modelo, modo }) => modelo === row.id && modo === row.modo))
    .filter(({ length }) => length > 0);
  const body = byModel.map((own, at) => {
    const { modelo, modo, nome, linha_de_base } = own[0]!;
    const name = [nome, namesMode && translate(modo), linha_de_base && translate("baseline")]
      .filter(Boolean).join(" · ");
    const failed = skills.filter((skill) => skill.modelo === modelo && skill.modo === modo);
    const worst = worstSkills(failed);
    const counts = { count: worst.length, all: failed.length };
    const tables = subjectTables(own, "html", locale)
      .map((table) => htmlTable(table, { name: `${name}: ${table.heading}` }, locale));
    return markup`<details${at === 0 && markup` open`}><summary><h3>${name}</h3></summary>
      <p>${translate(failed.length > 0 ? "failedSkills" : "noFailedSkills", counts)}</p>
      ${worst.map((skill) => skillDetails(skill, locale))}
      <div class="side-by-side">${tables}</div></details>`;
  });
  const intro = markup`<p>${translate("toFixIntro")}</p>`;
  return { id: "corrigir", title: translate("toFix"), body: [intro, body] };
}

function skillDetails(
  skill: ReturnType<typeof worstSkills>[number],
  { translate, language }: PageLocale,
): Content {
  const { codigo, tarefa, falha, falhas, respostas, dito, item_id } = skill;
  const right = inLanguage(skill.correction, language);
  const longest = right.length + QUOTE_MARGIN;
  const link = writeAddress({ section: "", values: { resposta: answerAddress(skill, item_id) } });
  const said = dito && clip(dito, longest);
  const count = translate("outOf", { count: falhas, all: respostas });
  return markup`<details><summary><code>${codigo}</code> ${translate(FAULTS[falha])}
    <span class="note">(${translate(`task.${tarefa}`)} · ${count})</span></summary>
    <div class="side-by-side">
    ${textPanel(translate("wasSaid"), said?.toWellFormed() ?? "—", "wrong")}
    ${textPanel(translate("isRight"), right, "right")}
    </div><p><a href="${link}">${translate("seeAnswer")}</a></p></details>`;
}
