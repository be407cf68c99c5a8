// What a round shows, in a few sentences that are computed from it.
import { compareComplete, type Comparison } from "../aggregate/compare.ts";
import { incompleteReason, isPartial } from "../aggregate/completeness.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { type Locale, localeOf } from "../language/labels.ts";
import type { Dictionary, LanguageOptions } from "../language/translate.ts";

/** One question that a reader comes with, and the round's answer to it. */
export interface Finding {
  title: string;
  /** The short answer: usually a model's name. */
  headline: string;
  text: string;
}

/** What {@linkcode findingsOf} takes. */
export interface FindingsOptions extends LanguageOptions {
  /** The ids of the models that the reader cares about, among others shown for comparison. */
  own?: readonly string[];
}

// deno-fmt-ignore
const WORDS = {
  inventsLeast: ["Quem menos inventa", "Who invents least"],
  knowsMost: ["Quem mais sabe", "Who knows most"],
  inventsMost: ["Quem mais inventa", "Who invents most"],
  invention: ["Taxa de invenção de {rate} (intervalo de 95%: {interval}), com Nota {nota}.", "An invention rate of {rate} (95% interval: {interval}), with a Nota of {nota}."],
  knowledge: ["Nota {nota} de 100 (intervalo de 95%: {interval}), com taxa de invenção de {rate}.", "A Nota of {nota} out of 100 (95% interval: {interval}), with an invention rate of {rate}."],
  notaAlone: ["Nota {nota} de 100.", "A Nota of {nota} out of 100."],
  tied: ["Com estas perguntas, não dá para separá-lo de {names}.", "These questions cannot tell it from {names}."],
  clear: ["A diferença para todos os outros é grande demais para ser acaso.", "The gap to all the others is too large to be chance."],
  someQuestions: ["Medido em {count} das {all} perguntas do banco.", "Measured on {count} of the bank's {all} questions."],
  unranked: ["Fora da comparação, por não ter Nota: {names}.", "Left out of the comparison, for having no Nota: {names}."],
  more: ["mais {count}", "{count} more"],
  result: ["O resultado de {name}", "The result of {name}"],
  summary: ["Invenção {rate}, Nota {nota}", "Invention {rate}, Nota {nota}"],
  standing: ["Entre {count} modelos, é o {invention}º que menos inventa e o {rank}º em Nota.", "Among {count} models, it is number {invention} in inventing least, and number {rank} by Nota."],
  intervals: ["Intervalos de 95%: {interval} na invenção e {notaInterval} na Nota.", "95% intervals: {interval} for invention, and {notaInterval} for the Nota."],
  summaryWithOutside: ["Invenção {rate} nas perguntas diretas e até {worst} nas outras, Nota {nota}", "Invention {rate} on direct questions and up to {worst} on the others, Nota {nota}"],
  outside: ["Fora da taxa de invenção: {errors}.", "Outside the invention rate: {errors}."],
  premissa_inventada: ["inventa o texto de um código falso em {eventos} de {n} respostas", "it invents a false code's text in {eventos} of {n} answers"],
  par_aceito: ["aceita {eventos} de {n} pares errados de código e texto", "it accepts {eventos} of {n} wrong pairs of code and text"],
  plano_com_erro: ["erra em {eventos} de {n} planos de aula", "it errs in {eventos} of {n} lesson plans"],
  plans: ["Os planos de aula de {name}", "The lesson plans of {name}"],
  plansWrong: ["{eventos} de {n} com erro, {right} sem erro e com o texto oficial", "{eventos} of {n} with an error, {right} with none and the official text"],
  citations: ["Com erro: {rate} (intervalo de 95%: {interval}). Dos {n} códigos citados, {eventos} não existem, vêm com um texto que não é o seu ou são de outro ano.", "With an error: {rate} (95% interval: {interval}). Of the {n} codes cited, {eventos} do not exist, come with a text that is not theirs, or are of another year."],
  noCitation: ["Nenhum cita um código", "None cites a code"],
  noPlan: ["Nenhum plano válido", "No valid plan"],
  unchecked: ["Não houve o que conferir.", "There was nothing to check."],
  invalidPlans: ["Respostas inválidas, fora da conta: {count}.", "Invalid answers, not counted: {count}."],
  noResult: ["Sem Nota", "No Nota"],
  tooFew: ["Faltam respostas: {reason}.", "Answers are lacking: {reason}."],
  awaitsJudge: ["Há casos à espera de um juiz.", "Some cases await a judge."],
} as const satisfies Dictionary;

type FindingsLocale = Locale<keyof typeof WORDS>;

/** More names than this would not read as a sentence. */
const MOST_NAMED = 4;

/**
 * Who invents least and who knows most, among the models of a round's first mode, and whether that
 * could be chance. Each of a few `own` models gets its own result, and so does a lone model, in
 * each of its modes. The lesson plans of a few models come before all else.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, findingsOf, readCommittedResults } from "bncc-benchmark";
 *
 * const results = readCommittedResults("oficial-seca-2026-08");
 * const [first] = findingsOf(results, buildLeaderboard(results), { language: "en" });
 * expect(first).toMatchObject({ title: "Who invents least", headline: "Claude Opus 5" });
 * ```
 */
export function findingsOf(
  results: RoundResults,
  leaderboard: Leaderboard,
  options: FindingsOptions = {},
): Finding[] {
  const locale = localeOf(options, WORDS);
  const models = leaderboard.modelos.filter((row) => !row.linha_de_base);
  const rows = models.filter(({ modo }) => modo === models[0]?.modo);
  const rivals = rows.filter(({ nota }) => nota !== null);
  const namesMode = models.some(({ modo }) => modo !== "seco");
  const about = (row: LeaderboardRow, { title, headline, text }: Finding): Finding => {
    const counts = {
      count: locale.number(row.perguntas),
      all: locale.number(row.perguntas_do_banco),
    };
    return {
      title: namesMode ? `${title}, ${locale.translate(row.modo).toLowerCase()}` : title,
      headline,
      text: isPartial(row) ? `${text} ${locale.translate("someQuestions", counts)}` : text,
    };
  };
  const subjects = models.filter(({ id }) => options.own?.includes(id) ?? true);
  const plans = subjects.length > MOST_NAMED ? [] : subjects.flatMap((row) => {
    const asked = results.outcomes
      .filter(({ tarefa, modelo, modo }) =>
        tarefa === "G" && modelo === row.id && modo === row.modo
      );
    return asked.length > 0 ? about(row, plansOf(row, asked.length, locale)) : [];
  });
  const resultsOf = (own: readonly LeaderboardRow[]): Finding[] =>
    own.length > MOST_NAMED ? [] : own.map((row) => about(row, resultOf(row, rivals, locale)));
  if (rivals.length < 2) {
    return [...plans, ...resultsOf(models.length > MOST_NAMED ? rows : models)];
  }
  const own = rows.filter(({ id }) => options.own?.includes(id));
  const ownResults = [...plans, ...resultsOf(own)];

  const sureness = (leader: LeaderboardRow, differs: (one: Comparison) => boolean): string => {
    const others = rivals.filter((row) => row !== leader);
    const pairs = others.map(({ id }): [string, string] => [leader.id, id]);
    const { comparacoes } = compareComplete(results, { pairs, mode: leader.modo });
    const tied = others.filter(({ id }) =>
      !comparacoes.some((one) => one.b.id === id && differs(one))
    )
      .map(({ nome }) => nome);
    if (tied.length === 0) return locale.translate("clear");
    return locale.translate("tied", { names: listOf(tied, locale) });
  };
  const finding = (title: keyof typeof WORDS, row: LeaderboardRow, ...texts: string[]): Finding =>
    about(row, { title: locale.translate(title), headline: row.nome, text: texts.join(" ") });
  const unranked = rows.filter(({ nota }) => nota === null).map(({ nome }) => nome);
  const leftOut = unranked.length > 0
    ? [locale.translate("unranked", { names: listOf(unranked, locale) })]
    : [];
  const best = rivals[0]!;
  if (rivals.some(({ invencao }) => invencao === null)) {
    const text = locale.translate("notaAlone", figuresOf(best, locale));
    return [...ownResults, finding("knowsMost", best, text, ...leftOut)];
  }
  const ranked = rivals.toSorted((a, b) => a.invencao! - b.invencao!);
  const [least, most] = [ranked[0]!, ranked.at(-1)!];
  const invention = (row: LeaderboardRow): string[] => [
    locale.translate("invention", figuresOf(row, locale)),
    sureness(row, ({ invencao }) => invencao.significativa),
    ...outsideNote(row, locale),
  ];
  const ofBest = figuresOf(best, locale);
  return [
    ...ownResults,
    finding("inventsLeast", least, ...invention(least), ...leftOut),
    finding(
      "knowsMost",
      best,
      locale.translate("knowledge", { ...ofBest, interval: ofBest.notaInterval }),
      sureness(best, ({ significativa }) => significativa),
    ),
    ...own.length === 0 && rivals.length > 2
      ? [finding("inventsMost", most, ...invention(most))]
      : [],
  ];
}

function resultOf(
  row: LeaderboardRow,
  rivals: readonly LeaderboardRow[],
  locale: FindingsLocale,
): Finding {
  const { translate } = locale;
  const title = translate("result", { name: row.nome });
  if (row.nota === null) {
    const reason = incompleteReason(row, locale);
    const text = row.completo ? translate("awaitsJudge") : translate("tooFew", { reason });
    return { title, headline: translate("noResult"), text };
  }
  const figures = figuresOf(row, locale);
  const { posicao: rank, posicao_invencao: invention } = row;
  const standing = rivals.length > 1 && rank && invention
    ? `${translate("standing", { count: rivals.length, rank, invention })} `
    : "";
  const text = [standing + translate("intervals", figures), ...outsideNote(row, locale)].join(" ");
  const worst = Math.max(...OUTSIDE_ERRORS.map((name) => row[name] ?? 0));
  const summary = worst > 0 ? "summaryWithOutside" : "summary";
  return {
    title,
    headline: translate(summary, { ...figures, worst: locale.percent(worst) }),
    text,
  };
}

/** The errors of tasks E to G, which the invention rate does not count. */
const OUTSIDE_ERRORS = ["plano_com_erro", "premissa_inventada", "par_aceito"] as const;

function outsideNote(row: LeaderboardRow, { translate }: FindingsLocale): string[] {
  const errors = OUTSIDE_ERRORS.filter((name) => row[name])
    .map((name) => translate(name, { ...row.contagens[name]! })).join("; ");
  return errors ? [translate("outside", { errors })] : [];
}

/** @param asked How many plans it has an answer for, valid or not. */
function plansOf(row: LeaderboardRow, asked: number, locale: FindingsLocale): Finding {
  const { translate, percent, range } = locale;
  const { plano_com_erro: wrong, plano_ok: right, plano_citacoes_erradas: cited } = row.contagens;
  const title = translate("plans", { name: row.nome });
  const count = asked - (wrong?.n ?? 0);
  const invalid = count > 0 ? ` ${translate("invalidPlans", { count })}` : "";
  if (!wrong || !right || !cited) {
    const headline = translate(wrong ? "noCitation" : "noPlan");
    return { title, headline, text: translate("unchecked") + invalid };
  }
  const rate = percent(row.plano_com_erro, 0);
  const interval = range(row.ic95.plano_com_erro, (end) => percent(end, 0));
  return {
    title,
    headline: translate("plansWrong", { ...wrong, right: right.eventos }),
    text: translate("citations", { ...cited, rate, interval }) + invalid,
  };
}

function figuresOf(
  row: LeaderboardRow,
  { percent, points, range }: Locale,
): Record<"rate" | "interval" | "nota" | "notaInterval", string> {
  return {
    rate: percent(row.invencao),
    interval: range(row.ic95.invencao, (end) => percent(end, 0)),
    nota: points(row.nota),
    notaInterval: range(row.nota_ic95),
  };
}

function listOf(names: readonly string[], { language, translate }: FindingsLocale): string {
  const shown = names.length <= MOST_NAMED ? names : [
    ...names.slice(0, MOST_NAMED - 1),
    translate("more", { count: names.length - MOST_NAMED + 1 }),
  ];
  return new Intl.ListFormat(language).format(shown);
}
