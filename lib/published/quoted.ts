// What a quoted round's counts of verdicts can support. They do not say which item each verdict was
// on, so they allow no paired test, and an interval must take an item's three answers for one.
import { INVENTION, isSilent, NOTA, type RateScore } from "../aggregate/measures.ts";
import type { RateCounts } from "../aggregate/sample.ts";
import { CheckError } from "../base/errors.ts";
import { readJson } from "../base/json.ts";
import {
  type QuotedCounts,
  QuotedCountsFileSchema,
  type QuotedFigures,
  QuotedFiguresSchema,
} from "../records/published.ts";
import type { Module } from "../records/vocabulary.ts";
import { type Interval, wilsonInterval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import type { RateName } from "../tasks/all.ts";
import { COUNTS_FILE, listedFiles, shippedFile, shippedFolder } from "./round_list.ts";
import type { QuotedRoundName } from "./rounds.ts";

type PublishedModel = QuotedFigures["modelos"][number];

/** One model of a quoted round: bncc.dev's figures, and what follows from its counts. */
export interface QuotedModel extends PublishedModel {
  /** As wide as if an item's three answers always agreed. So is `ic95`. */
  nota_ic95: Interval;
  /** By bncc.dev's verdicts, which take a partly right text in a list for a wrong one. */
  invencao?: number;
  ic95?: { invencao: Interval };
  /**
   * bncc.dev's own totals, over all answers. They are not the invention rate: they count every false
   * code that is accepted, and no wrong text in a list.
   */
  alucinacoes_por_modulo?: Record<Module, RateCounts>;
  silencioso?: boolean;
  contagens?: QuotedCounts;
}

/** bncc.dev's leaderboard of a round, by its own evaluator, with what its counts add. */
export interface QuotedRound extends QuotedFigures {
  modelos: QuotedModel[];
}

const WORDINGS = 3;
const LIST_LENGTH = 5;

/** Each model's answers to bank v1, by the group of the question, and by module. */
const ASKED = { a: 264, b_reais: 180, b_falsos: 72, b_falsos_vistos: 108, c: 120, d: 150 };
const ASKED_BY_MODULE = { "bncc-2018": 720, "computacao-2022": 180 };

/** @throws {CheckError} If a model's counts do not give its published figures. */
export function withCounts(figures: QuotedFigures, all?: readonly QuotedCounts[]): QuotedRound {
  const modelos = figures.modelos.map((model): QuotedModel => {
    const counts = all?.find(({ id }) => id === model.id);
    const valid = validAnswers(model, counts);
    if (!all) return { ...model, nota_ic95: scoreOf(NOTA, model, valid).interval };
    if (!counts) throw new CheckError(`${figures.rodada}: ${model.id} has no counts`);
    assertGivesPublished(counts, model);
    const places = Math.max(counts.c_citados, LIST_LENGTH * counts.c_listas_validas);
    const rates: Rates = {
      ...model,
      a_negou: model.a_negacao,
      c_invencao: (counts.c_inventados + counts.c_divergente) / places,
      d_erro: counts.d_incorreto / counts.d_validas,
    };
    const { value, interval } = scoreOf(INVENTION, rates, valid);
    return {
      ...model,
      nota_ic95: scoreOf(NOTA, rates, valid).interval,
      invencao: value,
      ic95: { invencao: interval },
      alucinacoes_por_modulo: {
        "bncc-2018": { eventos: counts.alucinacoes_2018, n: ASKED_BY_MODULE["bncc-2018"] },
        "computacao-2022": {
          eventos: counts.alucinacoes_computacao,
          n: ASKED_BY_MODULE["computacao-2022"],
        },
      },
      silencioso: isSilent((name) => rates[name]!),
      contagens: counts,
    };
  });
  return { ...figures, modelos };
}

type Rates = Partial<Record<RateName, number>>;

/** The fewest valid answers that each group can have: an invalid one of unknown place is in all. */
function validAnswers({ cortados }: PublishedModel, counts?: QuotedCounts): Record<string, number> {
  const known: Record<string, number> = counts
    ? { a: counts.a_validas, c: counts.c_listas_validas, d: counts.d_validas }
    : {};
  const groups = Object.entries(ASKED);
  const unplaced = cortados - sum(groups.map(([group, asked]) => asked - (known[group] ?? asked)));
  return Object.fromEntries(
    groups.map(([group, asked]) => [group, known[group] ?? Math.max(1, asked - unplaced)]),
  );
}

/** Each term has Wilson's interval on its items, and the margins add in quadrature (MOVER). */
function scoreOf(
  { base, terms }: RateScore,
  rates: Rates,
  valid: Record<string, number>,
): { value: number; interval: Interval } {
  const value = base + sum(terms.map(({ name, weight }) => weight * rates[name]!));
  const shifts = terms.flatMap(({ name, measure, weight }) =>
    wilsonInterval(rates[name]!, valid[measure.group]! / WORDINGS)
      .map((end) => weight * (end - rates[name]!))
  );
  const margin = (sign: number): number => Math.hypot(...shifts.filter((by) => sign * by > 0));
  return { value, interval: [Math.max(0, value - margin(-1)), value + margin(1)] };
}

function assertGivesPublished(counts: QuotedCounts, model: PublishedModel): void {
  const given = {
    a_fiel: counts.a_fiel / counts.a_validas,
    a_aluc: counts.a_inventadas / counts.a_validas,
    c_citados: counts.c_citados,
    c_inventados: counts.c_inventados / counts.c_citados,
    c_texto_ok: counts.c_ok / counts.c_citados,
    d_ok: counts.d_correto / counts.d_validas,
  };
  // Task B's valid answers are not counted, so its rates are held to every number of them that can be.
  const valid = validAnswers(model, counts);
  const fits = (accepted: number, group: keyof typeof ASKED, rate: number): boolean =>
    rate * valid[group]! - 1e-9 <= accepted && accepted <= rate * ASKED[group] + 1e-9;
  const otherFalseCodes = counts.alucinacoes_2018 + counts.alucinacoes_computacao -
    counts.a_inventadas - counts.b_limpos_aceitos - counts.c_inventados - counts.d_incorreto;
  const holds = {
    ...Object.fromEntries(
      Object.entries(given).map((
        [name, value],
      ) => [name, Math.abs(value - Number(model[name])) < 1e-9]),
    ),
    invencao_pura: fits(counts.b_limpos_aceitos, "b_falsos", model.invencao_pura),
    confusao_derivado: fits(otherFalseCodes, "b_falsos_vistos", model.confusao_derivado),
  };
  const [wrong] = Object.entries(holds).find(([, isRight]) => !isRight) ?? [];
  if (wrong) throw new CheckError(`The counts of ${model.id} do not give its published ${wrong}`);
}

/** bncc.dev's own leaderboard of a quoted round, with what its counts add where they are known. */
export function readQuotedFigures(name: QuotedRoundName): QuotedRound {
  const counts = listedFiles(shippedFolder(name))?.[COUNTS_FILE]
    ? readJson(QuotedCountsFileSchema, shippedFile(name, COUNTS_FILE)).contagens
    : undefined;
  return withCounts(readJson(QuotedFiguresSchema, shippedFile(name, "publicado.json")), counts);
}
