import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../../aggregate/leaderboard_row.ts";
import { NOTA_RATES } from "../../aggregate/measures.ts";
import { columnsOf, leaderboardTable } from "./leaderboard_table.ts";
import { type Content, markup } from "./markup.ts";
import { notes, notice } from "./parts.ts";
import type { Voice } from "./voice.ts";

/** A table per mode, baselines apart, each with the notes that apply to it. */
export function leaderboardTables(
  { meta, modelos }: Leaderboard,
  { title, linksToAnswers }: { title: string; linksToAnswers: boolean },
  voice: Voice,
): Content {
  const { labels } = voice;
  const isUntriaged = meta.codigos_falsos === "todos";
  const namesModes = modelos.some(({ modo }) => modo !== "seco");
  const groups = Map.groupBy(
    modelos,
    (row) =>
      [namesModes && voice.modes[row.modo], row.linha_de_base && labels.baselines]
        .filter(Boolean).join(" · "),
  );
  return [
    isUntriaged && notice(labels.untriaged),
    Array.from(groups, ([heading, rows]) => [
      heading && markup`<h3>${heading}</h3>`,
      rows[0]?.linha_de_base && markup`<p>${labels.baselinesIntro}</p>`,
      leaderboardTable(rows, { name: heading || title, isUntriaged, linksToAnswers }, voice),
      notes(notesOn(rows, modelos, voice)),
    ]),
  ];
}

/** What each column of a leaderboard's tables means. */
export function glossary({ modelos }: Leaderboard, { labels }: Voice): Content {
  const terms = columnsOf(modelos).map((column) => labels.columns[column])
    .map(([name, meaning]) => markup`<div><dt>${name}</dt><dd>${meaning}</dd></div>`);
  return markup`<h3>${labels.glossary}</h3><dl class="glossary">${terms}</dl>`;
}

/** Each remark once, with the rows that it concerns. */
function notesOn(
  rows: readonly LeaderboardRow[],
  allRows: readonly LeaderboardRow[],
  voice: Voice,
): string[] {
  const rivals = allRows.filter(({ modo }) => modo === rows[0]?.modo);
  const mostAnswers = Math.max(...rivals.map(({ respostas }) => respostas));
  const remarks = rows.flatMap((row) => remarksOn(row, mostAnswers, voice));
  return [
    ...rows.some((row) => row.contagens_do_juiz.length > 0) ? [voice.labels.tallied] : [],
    ...Array.from(
      Map.groupBy(remarks, ({ remark }) => remark),
      ([remark, own]) => `${remark}: ${own.map(({ subject }) => subject).join("; ")}.`,
    ),
  ];
}

function remarksOn(
  row: LeaderboardRow,
  mostAnswers: number,
  { labels, number }: Voice,
): { remark: string; subject: string }[] {
  const { nome, nota, respostas, nota_com_cortados: withCut } = row;
  const empty = NOTA_RATES.filter((name) => row.sem_denominador.includes(name))
    .map((name) => `“${labels.columns[name][0]}”`);
  const remarks = [
    nota === null && labels.pending,
    respostas < mostAnswers && labels.fewerAnswers(number(respostas), number(mostAnswers)),
    empty.length > 0 && labels.nothingToCount(empty.join(", ")),
  ].flatMap((remark) => remark ? { remark, subject: nome } : []);
  if (nota !== null && withCut !== null && number(withCut, 1) !== number(nota, 1)) {
    remarks.push({ remark: labels.withCut, subject: `${nome} (${number(withCut, 1)})` });
  }
  return remarks;
}
