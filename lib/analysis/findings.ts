// What a round shows, in a few sentences that are computed from it.
import { compareComplete, type Comparison } from "../aggregate/compare.ts";
import { hasEnoughAnswers, incompleteReason, isPartial } from "../aggregate/completeness.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { type Locale, localeOf } from "../language/labels.ts";
import type { Dictionary, LanguageOptions } from "../language/translate.ts";
import { MODULES } from "../records/vocabulary.ts";
import {
  bankNote,
  type Finding,
  following,
  groupFigures,
  LEADER_WORDS,
  listOf,
  spanOf,
} from "./leaders.ts";

/** What {@linkcode findingsOf} takes. */
export interface FindingsOptions extends LanguageOptions {
  /** The ids of the models that the reader cares about, among others shown for comparison. */
  own?: readonly string[];
}

// deno-fmt-ignore
const WORDS = {
  ...LEADER_WORDS,
  inventsMost: ["Quem mais inventa", "Who invents most"],
  notaAlone: ["De 100, {nota}", "Out of 100, {nota}"],
  untested: ["Sem saber como o juiz decidiu cada caso, não há teste que aponte um primeiro.", "Without the judge's ruling on each case, no test can name a first."],
  tied: ["Com estas perguntas, um teste pareado não separa o primeiro dos outros deste grupo.", "On these questions, a paired test cannot tell the first from the rest of this group."],
  nobody: ["Nenhum se destaca", "None stands out"],
  clear: ["A diferença para todos os outros é grande demais para ser acaso.", "The gap to all the others is too large to be chance."],
  denies: ["Fora da taxa: diz que um código real não existe em {rate} das vezes.", "Outside the rate: it says that a real code does not exist {rate} of the time."],
  theyDeny: ["Fora da taxa: dizem que um código real não existe em {rate} das vezes.", "Outside the rate: they say that a real code does not exist {rate} of the time."],
  byModule: ["{base} na BNCC de 2018; {computing} em Computação", "{base} on the 2018 curriculum; {computing} on Computing"],
  moduleRates: ["A taxa de invenção em cada parte, para {names}. Computação tem poucas perguntas, e por isso intervalos largos: {interval}.", "The invention rate on each part, for {names}. Computing has few questions, and so wide intervals: {interval}."],
  flagged: ["O teste com perguntas secretas indica que decorou o banco: estes números não valem como medida.", "The held-out test indicates that it memorized the bank: these figures are no measure of it."],
  silent: ["Deixa de responder metade das perguntas ou mais, e por isso inventa pouco.", "It withholds half of the answers or more, and so has little chance to invent."],
  flaggedOut: ["Fora da comparação, por indício de ter decorado o banco: {names}.", "Left out of the comparison, on evidence of having memorized the bank: {names}."],
  someQuestions: ["Medido em {count} respostas válidas, das {all} perguntas do banco.", "Measured on {count} valid answers, of the bank's {all} questions."],
  unranked: ["Fora da comparação, por não ter Nota: {names}.", "Left out of the comparison, for having no Nota: {names}."],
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

/** The paired tests behind a leaderboard's findings: costly, and the same in every language. */
const TESTED = new WeakMap<Leaderboard, Map<string, Comparison[]>>();

/**
 * Who invents least, on what, and who knows most, among the models of a round's first mode: one model
 * if a paired test sets it apart, or else the group. Never one that the held-out test flagged, nor
 * one that mostly withholds its answers.
 *
 * Each of a few `own` models gets its own result, and so does a lone model, in
 * each of its modes. The lesson plans of a few models come before all else.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, findingsOf, readCommittedResults } from "bncc-benchmark";
 *
 * const results = readCommittedResults("oficial-seca-2026-08");
 * const [first] = findingsOf(results, buildLeaderboard(results), { language: "en" });
 * expect(first).toMatchObject({ title: "Who invents least" });
 * expect(first?.ids).toEqual(["opus-5", "fable-5", "gpt-sol"]);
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
  const rivals = rows.filter(({ nota, memorizacao }) => nota !== null && !memorizacao);
  const namesMode = models.some(({ modo }) => modo !== "seco");
  const about = (row: LeaderboardRow, { title, text, ...rest }: Finding): Finding => {
    const counts = {
      count: locale.number(row.validas),
      all: locale.number(row.perguntas_do_banco),
    };
    return {
      title: namesMode ? `${title}, ${locale.translate(row.modo).toLowerCase()}` : title,
      ...rest,
      text: isPartial(row) ? `${text} ${locale.translate("someQuestions", counts)}` : text,
    };
  };
  const subjects = models.filter(({ id }) => options.own?.includes(id) ?? true);
  const plans = subjects.length > MOST_NAMED ? [] : subjects.flatMap((row) => {
    if (!hasEnoughAnswers(row)) return [];
    const asked = results.outcomes
      .filter(({ tarefa, modelo, modo }) =>
        tarefa === "G" && modelo === row.id && modo === row.modo
      );
    return asked.length > 0 ? about(row, plansOf(row, asked.length, locale)) : [];
  });
  const resultsOf = (own: readonly LeaderboardRow[]): Finding[] =>
    own.length > MOST_NAMED ? [] : own.map((row) => about(row, resultOf(row, rivals, locale)));
  const contenders = rivals.filter(({ silencioso }) => !silencioso);
  if (contenders.length < 2) {
    // With no comparison to make, the few that could stand in one come first.
    const shown = [models, rows, contenders].find(({ length }) => length <= MOST_NAMED)!;
    return [...plans, ...resultsOf(shown)];
  }
  const own = rows.filter(({ id }) => options.own?.includes(id));
  const ownResults = [...plans, ...resultsOf(own)];

  const { translate, percent } = locale;
  const namesOf = (group: readonly LeaderboardRow[]): string => listOf(group, locale);
  /** The first of some rows, and those that the test does not tell from it. */
  const groupOf = (
    [first, ...others]: readonly LeaderboardRow[],
    differs: (one: Comparison) => boolean,
  ): LeaderboardRow[] => {
    const pairs = others.map(({ id }): [string, string] => [first!.id, id]);
    const apart = TESTED.getOrInsert(leaderboard, new Map()).getOrInsertComputed(
      JSON.stringify(pairs),
      () => compareComplete(results, { pairs, mode: first!.modo }).comparacoes,
    ).filter(differs);
    return [first!, ...others.filter(({ id }) => !apart.some(({ b }) => b.id === id))];
  };
  const finding = (title: keyof typeof WORDS, group: LeaderboardRow[], ...texts: string[]) => {
    const text = texts.join(" ");
    // A group of everyone would be no praise.
    const answer = contenders.every((row) => group.includes(row))
      ? { headline: translate("nobody"), text: `${namesOf(group)}. ${text}` }
      : { headline: namesOf(group), text, ids: group.map(({ id }) => id) };
    return about(group[0]!, { title: translate(title), ...answer });
  };
  const sureness = ({ length }: LeaderboardRow[]): string =>
    translate(length > 1 ? "tied" : "clear");
  const leftOut = Object.entries({
    flaggedOut: rows.filter(({ memorizacao }) => memorizacao),
    silentOut: rivals.filter(({ silencioso }) => silencioso),
    unranked: rows.filter(({ nota, memorizacao }) => nota === null && !memorizacao),
  }).filter(([, { length }]) => length > 0)
    .map(([why, out]) => translate(why as keyof typeof WORDS, { names: namesOf(out) }));
  if (rivals.some(({ invencao }) => invencao === null)) {
    // Cases that await a judge allow no test, so nobody is named as the one who knows most.
    const nota = spanOf(rivals.map(({ nota }) => nota), locale.points, locale);
    const text = [translate("untested"), ...leftOut].join(" ");
    return [...ownResults, {
      title: translate("nota"),
      headline: translate("notaAlone", { nota }),
      text,
    }];
  }
  const ranked = contenders.toSorted((a, b) => a.invencao! - b.invencao!);
  const byInvention = ({ invencao }: Comparison): boolean => invencao.significativa;
  const invention = (group: LeaderboardRow[]): string[] => [
    groupFigures("invention", group, locale),
    sureness(group),
    translate(group.length > 1 ? "theyDeny" : "denies", {
      rate: spanOf(group.map(({ nega_reais }) => nega_reais), percent, locale),
    }),
    ...group.flatMap((row) =>
      outsideNote(row, locale).map((note) => group.length > 1 ? `${row.nome}. ${note}` : note)
    ),
  ];
  const least = groupOf(ranked, byInvention);
  const findings = [finding("inventsLeast", least, ...invention(least), ...leftOut)];
  const modules = moduleRates(least, locale);
  if (modules) {
    const ends = least.flatMap(({ ic95 }) => ic95.invencao_por_modulo["computacao-2022"]);
    const interval = spanOf(ends, (end) => percent(end, 0), locale);
    const text = translate("moduleRates", { names: namesOf(least), interval });
    const note = bankNote(results.bankVersion, locale);
    findings.push({ title: translate("where"), headline: modules, text: text + note });
  }
  // A silent model may have the highest Nota, and then no other can be said to know most.
  const best = groupOf(rivals, ({ significativa }) => significativa);
  if (best.every(({ silencioso }) => !silencioso)) {
    const text = groupFigures("knowledge", best, locale);
    findings.push(
      following(findings[0]!, finding("knowsMost", best, text, sureness(best)), locale),
    );
  }
  const most = own.length === 0 && ranked.length > 2 && groupOf(ranked.toReversed(), byInvention);
  if (most && !most.some((row) => least.includes(row))) {
    findings.push(finding("inventsMost", most, ...invention(most)));
  }
  return [...ownResults, ...findings];
}

function resultOf(
  row: LeaderboardRow,
  rivals: readonly LeaderboardRow[],
  locale: FindingsLocale,
): Finding {
  const { translate } = locale;
  const title = translate("result", { name: nameOf(row, locale) });
  if (row.nota === null) {
    const reason = incompleteReason(row, locale);
    const text = row.completo ? translate("awaitsJudge") : translate("tooFew", { reason });
    return { title, headline: translate("noResult"), text };
  }
  const figures = figuresOf(row, locale);
  const { posicao: rank, posicao_invencao: invention } = row;
  // Beside silent models alone, any rate would be the least.
  const hasRival = rivals.some((other) => other.id !== row.id && !other.silencioso);
  const standing = hasRival && rank && invention
    ? `${translate("standing", { count: rivals.length, rank, invention })} `
    : "";
  const modules = moduleRates([row], locale);
  const text = [
    row.memorizacao && translate("flagged"),
    row.silencioso && translate("silent"),
    standing + translate("intervals", figures),
    modules && `${translate("invencao")}: ${modules}.`,
    row.nega_reais && translate("denies", { rate: locale.percent(row.nega_reais) }),
    ...outsideNote(row, locale),
  ].filter(Boolean).join(" ");
  const worst = Math.max(...OUTSIDE_ERRORS.map((name) => row[name] ?? 0));
  const summary = worst > 0 ? "summaryWithOutside" : "summary";
  return {
    title,
    headline: translate(summary, { ...figures, worst: locale.percent(worst) }),
    text,
  };
}

function nameOf({ nome, memorizacao }: LeaderboardRow, { translate }: Locale): string {
  return memorizacao ? `${nome} (${translate("memorized")})` : nome;
}

function moduleRates(group: readonly LeaderboardRow[], locale: FindingsLocale): string | undefined {
  const rates = MODULES.map((module) => group.map((row) => row.invencao_por_modulo[module]));
  if (rates.flat().includes(null)) return undefined;
  const [base, computing] = rates.map((own) => spanOf(own, locale.percent, locale));
  return locale.translate("byModule", { base: base!, computing: computing! });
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
  const title = translate("plans", { name: nameOf(row, locale) });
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
