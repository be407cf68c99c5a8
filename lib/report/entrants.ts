// How figures and tables present a leaderboard's rows, so that a baseline never passes for a model.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { OFFICIAL_ROUNDS } from "../sources/pins.ts";
import type { Locale } from "./labels.ts";

export function hasSeveralModes({ modelos }: Leaderboard): boolean {
  return new Set(modelos.map(({ modo }) => modo)).size > 1;
}

/** The rows by mode, with each mode's baselines apart. A lone group of models needs no heading. */
export function groupRows<R>(
  leaderboard: Leaderboard,
  { say }: Locale,
  present: (row: LeaderboardRow) => R,
): { heading?: string; rows: R[] }[] {
  const showsMode = hasSeveralModes(leaderboard);
  const groups = Map.groupBy(
    leaderboard.modelos,
    (row) =>
      [showsMode && say(row.modo), row.linha_de_base && say("baselines")].filter(Boolean)
        .join(" · "),
  );
  return Array.from(groups, ([heading, rows]) => ({ heading, rows: rows.map(present) }));
}

/** A row's name, starred if its Nota compares with no other. */
export function starredName(row: LeaderboardRow): string {
  return row.sem_denominador.length > 0 ? `${row.nome} *` : row.nome;
}

/** What must be said beside a leaderboard's Notas. */
export function notaCaveats(leaderboard: Leaderboard, locale: Locale): (string | false)[] {
  const { modelos } = leaderboard;
  return [
    modelos.some((row) => row.sem_denominador.length > 0) && locale.say("partialNota"),
    new Set(modelos.map(({ respostas }) => respostas)).size > 1 && locale.say("unequalRows"),
  ];
}

export function judgeCaveat(leaderboards: readonly Leaderboard[], { say }: Locale): string | false {
  const rows = leaderboards.flatMap(({ modelos }) => modelos);
  return rows.some((row) => row.contagens_do_juiz.length > 0) && say("judgeTotals");
}

/** The notes that end a figure of some leaderboards: what it rests on, and whose data it is. */
export function sourceNotes(
  leaderboards: readonly Leaderboard[],
  locale: Locale,
): (string | false)[] {
  const metas = leaderboards.map(({ meta }) => meta);
  const list = (values: string[]): string => [...new Set(values)].join(" → ");
  const source = locale.say("source", {
    round: list(metas.map(({ rodada }) => rodada)),
    evaluator: list(metas.map(({ avaliador_versao }) => avaliador_versao)),
  });
  const isOfficial = metas.some(({ rodada }) => OFFICIAL_ROUNDS.some((name) => name === rodada));
  return [
    judgeCaveat(leaderboards, locale),
    isOfficial ? `${source} ${locale.say("answersCredit")}` : source,
  ];
}
