// What a round shows, in a few sentences that are computed from it.
import { Pairing, testAll } from "../aggregate/compare.ts";
import {
  hasEnoughAnswers,
  incompleteReason,
  isPartial,
  type RoundResults,
} from "../aggregate/results.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { INVENTION, NOTA, type Score } from "../aggregate/measures.ts";
import { type Locale, localeOf } from "../language/labels.ts";
import type { Dictionary, LanguageOptions } from "../language/translate.ts";
import type { QuotedModel, QuotedRound } from "../published/quoted.ts";
import { MODULES } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";

/** One question that a reader comes with, and the round's answer to it. */
export interface Finding {
  title: string;
  /** The short answer: usually the names of some models. */
  headline: string;
  text: string;
  /** The models that the headline names. */
  ids?: string[];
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
  where: ["Onde os líderes inventam", "Where the leaders invent"],
  sameGroup: ["O mesmo grupo", "The same group"],
  invention: ["Taxa de invenção de {rate} (intervalo de 95%: {interval}), com Nota {nota}.", "An invention rate of {rate} (95% interval: {interval}), with a Nota of {nota}."],
  "invention.group": ["Taxas de invenção de {rate} (os intervalos de 95% cobrem {interval}), com Notas de {nota}.", "Invention rates of {rate} (their 95% intervals span {interval}), with Notas of {nota}."],
  knowledge: ["Nota {nota} de 100 (intervalo de 95%: {notaInterval}).", "A Nota of {nota} out of 100 (95% interval: {notaInterval})."],
  "knowledge.group": ["Notas de {nota}, em 100 (os intervalos de 95% cobrem {notaInterval}).", "Notas of {nota} out of 100 (their 95% intervals span {notaInterval})."],
  silentOut: ["Fora da comparação, por deixar de responder metade das perguntas ou mais: {names}.", "Left out of the comparison, for withholding half of the answers or more: {names}."],
  littleComputing: ["Computação é um quinto deste banco. O banco v3, das rodadas novas, tem pouca Computação, e pode ser mais fácil para quem erra nela.", "Computing is a fifth of this bank. Bank v3, which new rounds ask, has little Computing, and so may be easier for models that fail there."],
  more: ["mais {count}", "{count} more"],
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
  outsideOf: ["Fora da taxa de invenção, {name} {errors}.", "Outside the invention rate, for {name}: {errors}."],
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

  // Of a round that is only quoted.
  theirs: ["{title}, pelos números do bncc.dev", "{title}, by bncc.dev's figures"],
  overlap: ["Os intervalos se sobrepõem: estes números não apontam um vencedor.", "The intervals overlap: these figures name no single winner."],
  apart: ["O intervalo de nenhum outro modelo alcança o dele.", "No other model's interval reaches its own."],
  others: ["Os outros {count} inventam {rate}, longe demais do primeiro para ser acaso.", "The other {count} invent {rate}, too far from the first to be chance."],
  deniesAtMost: ["Fora da taxa: negam um código real em no máximo {rate} das vezes.", "Outside the rate: a real code is denied at most {rate} of the time."],
  byModuleAnswers: ["{base} das respostas sobre a BNCC de 2018; {computing} sobre Computação", "{base} of answers on the 2018 curriculum; {computing} on Computing"],
  moduleCounts: ["Para quem menos inventa, o bncc.dev conta {base} alucinações em {baseAll} respostas sobre a BNCC de 2018, e {computing} em {computingAll} sobre Computação. Essa conta deixa de fora os textos errados em listas.", "For those that invent least, bncc.dev counts {base} hallucinations in {baseAll} answers on the 2018 curriculum, and {computing} in {computingAll} on Computing. That count leaves out wrong texts in lists."],
} as const satisfies Dictionary;

type Word = keyof typeof WORDS;

/** More models than this, each with a finding of its own, would bury the comparison. */
const MOST_SUBJECTS = 4;
/** More names than this would not read as a sentence. */
const MOST_LISTED = 8;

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
  const rivals = rows.filter(isRival);
  const contenders = rivals.filter(({ silencioso }) => !silencioso);
  const namesMode = models.some(({ modo }) => modo !== "seco");
  const about: About = (row, { title, text, ...rest }) => {
    const counts = { count: row.validas, all: row.perguntas_do_banco ?? 0 };
    return {
      title: namesMode ? `${title}, ${locale.translate(row.modo).toLowerCase()}` : title,
      ...rest,
      text: isPartial(row) ? `${text} ${locale.translate("someQuestions", counts)}` : text,
    };
  };
  const ifFew = (some: LeaderboardRow[]) => some.length > MOST_SUBJECTS ? [] : some;
  const plans = ifFew(models.filter(({ id }) => options.own?.includes(id) ?? true)).flatMap(
    (row) => {
      const asked = results.outcomes
        .filter(({ tarefa, modelo, modo }) =>
          tarefa === "G" && modelo === row.id && modo === row.modo
        );
      return asked[0] && hasEnoughAnswers(row)
        ? about(row, plansOf(row, asked.length, locale))
        : [];
    },
  );
  const resultsOf = (some: LeaderboardRow[]): Finding[] =>
    ifFew(some).map((row) => about(row, resultOf(row, rivals, locale)));
  if (contenders.length < 2) {
    // With no comparison to make, the few that could stand in one come first.
    const shown = [models, rows, contenders].find(({ length }) => length <= MOST_SUBJECTS)!;
    return [...plans, ...resultsOf(shown)];
  }
  const own = rows.filter(({ id }) => options.own?.includes(id));
  const compared = { results, rows, about, groupOf: grouperOf(results, leaderboard, rows[0]!) };
  return [...plans, ...resultsOf(own), ...leadersOf(compared, own.length === 0, locale)];
}

/** Adds to a finding the mode of the model that it is about, and how little that was asked. */
type About = (row: LeaderboardRow, finding: Finding) => Finding;

/** The first of some rows, and those that a paired test of a score does not tell from it. */
type Grouper = (ranked: readonly LeaderboardRow[], score: Score) => LeaderboardRow[];

const isRival = ({ nota, memorizacao }: LeaderboardRow): boolean => nota !== null && !memorizacao;

/** The tests behind a leaderboard's findings are costly, and the same in every language. */
const SET_APART = new WeakMap<Leaderboard, WeakMap<RoundResults, Map<string, string[]>>>();

function grouperOf(
  results: RoundResults,
  leaderboard: Leaderboard,
  { modo }: LeaderboardRow,
): Grouper {
  const known = SET_APART.getOrInsert(leaderboard, new WeakMap()).getOrInsert(results, new Map());
  const pairing = new Pairing(results, { mode: modo });
  return (ranked, score) => {
    const pairs = ranked.slice(1).map(({ id }) => [ranked[0]!.id, id] as const);
    const apart = known.getOrInsertComputed(JSON.stringify([modo, score, pairs]), () => {
      const matches = pairing.match(pairs);
      return testAll(matches, score).flatMap((test, at) =>
        test.significativa ? matches[at]![1].id : []
      );
    });
    return ranked.filter(({ id }) => !apart.includes(id));
  };
}

/** The findings that compare the `rows` of one mode, of which at least two can lead. */
function leadersOf(
  { results, rows, about, groupOf }: {
    results: RoundResults;
    rows: LeaderboardRow[];
    about: About;
    groupOf: Grouper;
  },
  namesWorst: boolean,
  locale: Locale<Word>,
): Finding[] {
  const { translate, percent, points, span } = locale;
  const rivals = rows.filter(isRival);
  const leftOut = [
    ...naming("flaggedOut", rows.filter(({ memorizacao }) => memorizacao), locale),
    ...naming("silentOut", rivals.filter(({ silencioso }) => silencioso), locale),
    ...naming("unranked", rows.filter((row) => row.nota === null && !row.memorizacao), locale),
  ];
  if (rivals.some(({ invencao }) => invencao === null)) {
    // Cases that await a judge allow no test, so nobody is named as the one who knows most.
    const headline = translate("notaAlone", { nota: span(rivals.map(({ nota }) => nota), points) });
    return [{
      title: translate("nota"),
      headline,
      text: [translate("untested"), ...leftOut].join(" "),
    }];
  }
  const ranked = rivals.filter((row) => !row.silencioso).sort((a, b) => a.invencao! - b.invencao!);
  const finding = (title: Word, group: LeaderboardRow[], ...notes: string[]): Finding => {
    const sureness = translate(group.length > 1 ? "tied" : "clear");
    const found = groupFinding(title, group, [sureness, ...notes], locale);
    if (!ranked.every((row) => group.includes(row))) return about(group[0]!, found);
    // A group of everyone would be no praise.
    const text = `${found.headline}. ${found.text}`;
    return about(group[0]!, { title: found.title, headline: translate("nobody"), text });
  };
  const otherErrors = (group: LeaderboardRow[]): string[] => [
    translate(group.length > 1 ? "theyDeny" : "denies", {
      rate: span(group.map(({ nega_reais }) => nega_reais), percent),
    }),
    ...group.flatMap((row) => outsideNote(row, locale, group.length > 1 ? "outsideOf" : "outside")),
  ];
  const least = groupOf(ranked, INVENTION);
  const findings = [finding("inventsLeast", least, ...otherErrors(least), ...leftOut)];
  const modules = moduleRates(least, locale);
  if (modules) {
    const ends = least.flatMap(({ ic95 }) => ic95.invencao_por_modulo["computacao-2022"]);
    const interval = span(ends, (end) => percent(end, 0));
    const text = translate("moduleRates", { names: listOf(least, locale), interval }) +
      bankNote(results.bankVersion, locale);
    findings.push({ title: translate("where"), headline: modules, text });
  }
  // A silent model may have the highest Nota, and then no other can be said to know most.
  const best = groupOf(rivals, NOTA);
  if (best.every(({ silencioso }) => !silencioso)) {
    findings.push(following(findings[0]!, finding("knowsMost", best), locale));
  }
  const most = namesWorst && ranked.length > 2 && groupOf(ranked.toReversed(), INVENTION);
  if (most && !most.some((row) => least.includes(row))) {
    findings.push(finding("inventsMost", most, ...otherErrors(most)));
  }
  return findings;
}

function resultOf(
  row: LeaderboardRow,
  rivals: readonly LeaderboardRow[],
  locale: Locale<Word>,
): Finding {
  const { translate, percent, points, range } = locale;
  const title = translate("result", { name: nameOf(row, locale) });
  if (row.nota === null) {
    const reason = incompleteReason(row, locale);
    const text = row.completo ? translate("awaitsJudge") : translate("tooFew", { reason });
    return { title, headline: translate("noResult"), text };
  }
  const intervals = {
    interval: range(row.ic95.invencao, (end) => percent(end, 0)),
    notaInterval: range(row.nota_ic95),
  };
  const { posicao: rank, posicao_invencao: invention } = row;
  // Beside silent models alone, any rate would be the least.
  const hasRival = rivals.some((other) => other.id !== row.id && !other.silencioso);
  const modules = moduleRates([row], locale);
  const text = [
    row.memorizacao && translate("flagged"),
    row.silencioso && translate("silent"),
    hasRival && rank && invention &&
    translate("standing", { count: rivals.length, rank, invention }),
    translate("intervals", intervals),
    modules && `${translate("invencao")}: ${modules}.`,
    row.nega_reais && translate("denies", { rate: percent(row.nega_reais) }),
    ...outsideNote(row, locale, "outside"),
  ].filter(Boolean).join(" ");
  const worst = Math.max(...OUTSIDE_ERRORS.map((name) => row[name] ?? 0));
  const figures = { rate: percent(row.invencao), nota: points(row.nota), worst: percent(worst) };
  return {
    title,
    headline: translate(worst > 0 ? "summaryWithOutside" : "summary", figures),
    text,
  };
}

function nameOf({ nome, memorizacao }: LeaderboardRow, { translate }: Locale): string {
  return memorizacao ? `${nome} (${translate("memorized")})` : nome;
}

function moduleRates(group: readonly LeaderboardRow[], locale: Locale<Word>): string | undefined {
  const rates = MODULES.map((module) => group.map((row) => row.invencao_por_modulo[module]));
  if (rates.flat().includes(null)) return undefined;
  const [base, computing] = rates.map((own) => locale.span(own, locale.percent));
  return locale.translate("byModule", { base: base!, computing: computing! });
}

/** The errors of tasks E to G, which the invention rate does not count. */
const OUTSIDE_ERRORS = ["plano_com_erro", "premissa_inventada", "par_aceito"] as const;

function outsideNote(row: LeaderboardRow, { translate }: Locale<Word>, word: Word): string[] {
  const errors = OUTSIDE_ERRORS.filter((name) => row[name])
    .map((name) => translate(name, { ...row.contagens[name]! })).join("; ");
  return errors ? [translate(word, { errors, name: row.nome })] : [];
}

/** @param asked How many plans it has an answer for, valid or not. */
function plansOf(row: LeaderboardRow, asked: number, locale: Locale<Word>): Finding {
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

/**
 * The findings of a round that is only quoted. Totals allow no paired test, so each names every
 * model whose interval overlaps the first one's. Invention needs the round's counts.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { loadRound, quotedFindings } from "bncc-benchmark";
 *
 * const { quoted } = await loadRound("oficial-seca-2026-11");
 * expect(quotedFindings(quoted!)[0]?.ids).toHaveLength(7);
 * ```
 */
export function quotedFindings(quoted: QuotedRound, options: LanguageOptions = {}): Finding[] {
  const locale = localeOf(options, WORDS);
  const { translate, percent, span } = locale;
  const finding = (title: Word, group: QuotedModel[], ...notes: string[]): Finding =>
    groupFinding(
      title,
      group,
      [translate(group.length > 1 ? "overlap" : "apart"), ...notes],
      locale,
    );
  const asTheirs = (one: Finding): Finding => ({
    ...one,
    title: translate("theirs", { title: one.title }),
  });
  const best = overlapping(quoted.modelos, ({ nota_ic95 }) => nota_ic95);
  const knowsMost = best.some(({ silencioso }) => silencioso) ? [] : [finding("knowsMost", best)];
  const ranked = quoted.modelos.filter(({ ic95, silencioso }) => ic95 && !silencioso)
    .sort((a, b) => a.invencao! - b.invencao!);
  if (ranked.length < 2) return knowsMost.map(asTheirs);

  const least = overlapping(ranked, ({ ic95 }) => ic95!.invencao);
  const others = ranked.filter((model) => !least.includes(model)).map(({ invencao }) => invencao);
  const first = finding(
    "inventsLeast",
    least,
    others.length > 0
      ? translate("others", { count: others.length, rate: span(others, percent) })
      : "",
    translate("deniesAtMost", {
      rate: percent(Math.max(...least.map(({ b_reais }) => 1 - b_reais))),
    }),
    ...naming("silentOut", quoted.modelos.filter(({ silencioso }) => silencioso), locale),
  );
  const [base = 0, baseAll = 0, computing = 0, computingAll = 0] = MODULES.flatMap((module) => {
    const counts = least.map((model) => model.alucinacoes_por_modulo![module]);
    return [sum(counts.map(({ eventos }) => eventos)), sum(counts.map(({ n }) => n))];
  });
  const shares = { base: percent(base / baseAll), computing: percent(computing / computingAll) };
  const where = {
    title: translate("where"),
    headline: translate("byModuleAnswers", shares),
    text: translate("moduleCounts", { base, baseAll, computing, computingAll }) +
      bankNote(quoted.itens_versao, locale),
  };
  return [first, where, ...knowsMost.map((one) => following(first, one, locale))].map(asTheirs);
}

/** The first model, and those whose intervals overlap its own. */
function overlapping(
  models: readonly QuotedModel[],
  intervalOf: (model: QuotedModel) => Interval,
): QuotedModel[] {
  const [low, high] = intervalOf(models[0]!);
  return models.filter((model) => intervalOf(model)[0] <= high && intervalOf(model)[1] >= low);
}

/** Names the models that lead, one or a group that nothing separates, and gives their figures. */
function groupFinding(
  title: Word,
  group: readonly (LeaderboardRow | QuotedModel)[],
  notes: readonly string[],
  locale: Locale<Word>,
): Finding {
  const { translate, percent, points, span } = locale;
  const subject = title === "knowsMost" ? "knowledge" : "invention";
  const figures = translate(group.length > 1 ? `${subject}.group` : subject, {
    rate: span(group.map(({ invencao }) => invencao), percent),
    interval: span(group.flatMap(({ ic95 }) => ic95?.invencao), percent),
    nota: span(group.map(({ nota }) => nota), points),
    notaInterval: span(group.flatMap(({ nota_ic95 }) => nota_ic95), points),
  });
  return {
    title: translate(title),
    headline: listOf(group, locale),
    text: [figures, ...notes].filter(Boolean).join(" "),
    ids: group.map(({ id }) => id),
  };
}

/** A sentence that names some models, if there are any. */
function naming(
  sentence: Word,
  models: readonly { nome: string }[],
  locale: Locale<Word>,
): string[] {
  return models.length > 0 ? [locale.translate(sentence, { names: listOf(models, locale) })] : [];
}

/** What follows a finding on the modules, for the bank that has much Computing. */
function bankNote(bank: string, { translate }: Locale<Word>): string {
  return bank === "v1" ? ` ${translate("littleComputing")}` : "";
}

/** A finding that names the same several models as the one before says so, and not their names. */
function following(before: Finding, finding: Finding, { translate }: Locale<Word>): Finding {
  const [these, those] = [finding.ids ?? [], before.ids ?? []];
  const isSame = these.length > 1 && these.toSorted().join() === those.toSorted().join();
  return isSame ? { ...finding, headline: translate("sameGroup") } : finding;
}

function listOf(
  models: readonly { nome: string }[],
  { language, translate }: Locale<Word>,
): string {
  const names = models.map(({ nome }) => nome);
  const shown = names.length <= MOST_LISTED ? names : [
    ...names.slice(0, MOST_LISTED - 1),
    translate("more", { count: names.length - MOST_LISTED + 1 }),
  ];
  return new Intl.ListFormat(language).format(shown);
}
