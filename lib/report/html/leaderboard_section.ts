import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../../aggregate/leaderboard_row.ts";
import { NOTA_RATES } from "../../aggregate/measures.ts";
import type { PageVoice } from "./labels.ts";
import { columnName, columnsOf, leaderboardTable } from "./leaderboard_table.ts";
import { type Content, markup } from "./markup.ts";
import { notes, notice } from "./parts.ts";

/** A table per mode, baselines apart, each with the notes that apply to it. */
export function leaderboardTables(
  { meta, modelos }: Leaderboard,
  { title, linksToAnswers }: { title: string; linksToAnswers: boolean },
  voice: PageVoice,
): Content {
  const { say } = voice;
  const isUntriaged = meta.codigos_falsos === "todos";
  const namesModes = modelos.some(({ modo }) => modo !== "seco");
  const groups = Map.groupBy(
    modelos,
    (row) =>
      [namesModes && say(row.modo), row.linha_de_base && say("baselines")]
        .filter(Boolean).join(" · "),
  );
  return [
    isUntriaged && notice(say("untriaged")),
    Array.from(groups, ([heading, rows]) => [
      heading && markup`<h3>${heading}</h3>`,
      rows[0]?.linha_de_base && markup`<p>${say("baselinesIntro")}</p>`,
      leaderboardTable(rows, { name: heading || title, isUntriaged, linksToAnswers }, voice),
      notes(notesOn(rows, modelos, voice)),
    ]),
  ];
}

/** What each column of a leaderboard's tables means. */
export function glossary({ modelos }: Leaderboard, voice: PageVoice): Content {
  const terms = columnsOf(modelos).map((column) =>
    markup`<div><dt>${columnName(column, voice)}</dt>
      <dd>${voice.say(`meaning.${column}`)}</dd></div>`
  );
  return markup`<h3>${voice.say("glossary")}</h3><dl class="glossary">${terms}</dl>`;
}

/** Each remark once, with the rows that it concerns. */
function notesOn(
  rows: readonly LeaderboardRow[],
  allRows: readonly LeaderboardRow[],
  voice: PageVoice,
): string[] {
  const rivals = allRows.filter(({ modo }) => modo === rows[0]?.modo);
  const mostAnswers = Math.max(...rivals.map(({ respostas }) => respostas));
  const remarks = rows.flatMap((row) => remarksOn(row, mostAnswers, voice));
  return [
    ...rows.some((row) => row.contagens_do_juiz.length > 0) ? [voice.say("tallied")] : [],
    ...Array.from(
      Map.groupBy(remarks, ({ remark }) => remark),
      ([remark, own]) => `${remark}: ${own.map(({ subject }) => subject).join("; ")}.`,
    ),
  ];
}

function remarksOn(
  row: LeaderboardRow,
  mostAnswers: number,
  { say, number, points }: PageVoice,
): { remark: string; subject: string }[] {
  const { nome, nota, respostas, nota_com_cortados: withCut } = row;
  const empty = NOTA_RATES.filter((name) => row.sem_denominador.includes(name))
    .map((name) => `“${say(name)}”`);
  const remarks = [
    nota === null && say("pending"),
    respostas < mostAnswers &&
    say("fewerAnswers", { count: number(respostas), most: number(mostAnswers) }),
    empty.length > 0 && say("nothingToCount", { columns: empty.join(", ") }),
  ].flatMap((remark) => remark ? { remark, subject: nome } : []);
  if (nota !== null && withCut !== null && points(withCut) !== points(nota)) {
    remarks.push({ remark: say("withCut"), subject: `${nome} (${points(withCut)})` });
  }
  return remarks;
}
