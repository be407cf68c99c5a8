// What bncc.dev's own figures for a round show, as far as totals can show it.
import { localeOf } from "../language/labels.ts";
import type { Dictionary, LanguageOptions } from "../language/translate.ts";
import type { QuotedModel, QuotedRound } from "../published/quoted.ts";
import { MODULES } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import {
  bankNote,
  type Finding,
  following,
  groupFigures,
  LEADER_WORDS,
  listOf,
  spanOf,
} from "./leaders.ts";

// deno-fmt-ignore
const WORDS = {
  ...LEADER_WORDS,
  theirs: ["{title}, pelos números do bncc.dev", "{title}, by bncc.dev's figures"],
  overlap: ["Os intervalos se sobrepõem: estes números não apontam um vencedor.", "The intervals overlap: these figures name no single winner."],
  apart: ["O intervalo de nenhum outro modelo alcança o dele.", "No other model's interval reaches its own."],
  others: ["Os outros {count} inventam {rate}, longe demais do primeiro para ser acaso.", "The other {count} invent {rate}, too far from the first to be chance."],
  denies: ["Fora da taxa: negam um código real em no máximo {rate} das vezes.", "Outside the rate: a real code is denied at most {rate} of the time."],
  byModule: ["{base} das respostas sobre a BNCC de 2018; {computing} sobre Computação", "{base} of answers on the 2018 curriculum; {computing} on Computing"],
  moduleCounts: ["Para quem menos inventa, o bncc.dev conta {base} alucinações em {baseAll} respostas sobre a BNCC de 2018, e {computing} em {computingAll} sobre Computação. Essa conta deixa de fora os textos errados em listas.", "For those that invent least, bncc.dev counts {base} hallucinations in {baseAll} answers on the 2018 curriculum, and {computing} in {computingAll} on Computing. That count leaves out wrong texts in lists."],
} as const satisfies Dictionary;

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
  const { translate, percent, number } = locale;
  const titleOf = (name: keyof typeof WORDS): string =>
    translate("theirs", { title: translate(name) });
  const finding = (
    title: keyof typeof WORDS,
    group: QuotedModel[],
    ...texts: string[]
  ): Finding => ({
    title: titleOf(title),
    headline: listOf(group, locale),
    text: [
      groupFigures(title === "knowsMost" ? "knowledge" : "invention", group, locale),
      translate(group.length > 1 ? "overlap" : "apart"),
      ...texts,
    ].join(" "),
    ids: group.map(({ id }) => id),
  });
  const best = overlapping(quoted.modelos, ({ nota_ic95 }) => nota_ic95);
  const knowsMost = best.some(({ silencioso }) => silencioso) ? [] : [finding("knowsMost", best)];
  const ranked = quoted.modelos.filter(({ ic95, silencioso }) => ic95 && !silencioso)
    .sort((a, b) => a.invencao! - b.invencao!);
  if (ranked.length < 2) return knowsMost;

  const least = overlapping(ranked, ({ ic95 }) => ic95!.invencao);
  const others = ranked.filter((model) => !least.includes(model)).map(({ invencao }) => invencao);
  const silent = quoted.modelos.filter(({ silencioso }) => silencioso);
  const notes = [
    others.length > 0 &&
    translate("others", { count: others.length, rate: spanOf(others, percent, locale) }),
    translate("denies", { rate: percent(Math.max(...least.map(({ b_reais }) => 1 - b_reais))) }),
    silent.length > 0 && translate("silentOut", { names: listOf(silent, locale) }),
  ].filter((note) => note !== false);
  const [base, computing] = MODULES.map((module) => {
    const counts = least.map((model) => model.alucinacoes_por_modulo![module]);
    return { count: sum(counts.map(({ eventos }) => eventos)), all: sum(counts.map(({ n }) => n)) };
  });
  const where = {
    title: titleOf("where"),
    headline: translate("byModule", {
      base: percent(base!.count / base!.all),
      computing: percent(computing!.count / computing!.all),
    }),
    text: translate("moduleCounts", {
      base: number(base!.count),
      baseAll: number(base!.all),
      computing: number(computing!.count),
      computingAll: number(computing!.all),
    }) + bankNote(quoted.itens_versao, locale),
  };
  const first = finding("inventsLeast", least, ...notes);
  return [first, where, ...knowsMost.map((one) => following(first, one, locale))];
}

/** The first model, and those whose intervals overlap its own. */
function overlapping(
  models: readonly QuotedModel[],
  intervalOf: (model: QuotedModel) => Interval,
): QuotedModel[] {
  const [low, high] = intervalOf(models[0]!);
  return models.filter((model) => intervalOf(model)[0] <= high && intervalOf(model)[1] >= low);
}
