// What a bank draws from: the whole curriculum or a part of it, less what its design keeps out of.
import { InputError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { remembering } from "../base/text.ts";
import { type AnswerKey, createAnswerKey, type Learning } from "../curriculum/answer_key.ts";
import {
  AGE_GROUPS,
  AREAS,
  codeInSeries,
  FIELDS,
  parseCode,
  type ParsedCode,
  SUBJECTS,
  YEAR_SPANS,
  YEARS,
} from "../curriculum/code.ts";
import { describePart, isInPart } from "../curriculum/part.ts";
import { learningsInScope } from "../curriculum/scope.ts";
import type { CurriculumPart, Scope } from "../records/bank.ts";
import { FALSE_KINDS, type FalseKind, type Stage } from "../records/vocabulary.ts";
import type { Bank } from "../tasks/all.ts";
import { LIST_LENGTH } from "../tasks/c_list.ts";
import { type Topic, topicsOf } from "../tasks/g_lesson_plan.ts";
import { areTwins } from "../text/alteration.ts";
import type { Design } from "./designs.ts";
import type { Placed } from "./draw.ts";
import { falseCodeItems } from "./triage.ts";

/** A list of a scope or, with `series`, of the end of the series that has this prefix. */
export interface ListRequest extends Placed {
  scope: Scope;
  series?: string;
}

/** The candidates for each kind of item, in a fixed order. */
export interface Pools {
  /** How messages refer to them. */
  name: string;
  /** The real learnings to draw. Only the whole key can tell whether a code is false. */
  real: AnswerKey;
  falseCodes: Record<FalseKind, ParsedCode[]>;
  scopes: ListRequest[];
  seriesEnds: ListRequest[];
  /** The learnings just before and after one, where their statements can be told from its own. */
  neighboursOf(learning: Learning): Learning[];
  topics: Topic[];
}

/** @throws {InputError} If the key has no learning in the part. */
export function poolsOf(
  key: AnswerKey,
  design: Design,
  { part, known }: { part?: CurriculumPart; known: readonly Bank[] },
): Pools {
  const empty = part?.find((piece) => !key.learnings.some((code) => isInPart(code, [piece])));
  if (empty) {
    throw new InputError(`Answer key ${key.version} has no learning in ${describePart([empty])}`);
  }
  const isWanted = (code: Parameters<typeof isInPart>[0]): boolean => !part || isInPart(code, part);
  const fitsScope = ({ etapa, componente = "", ano }: Scope): boolean =>
    isWanted({ stage: etapa, component: componente, years: ano ? [ano] : [] });
  const asked = new Set(
    known.flatMap(({ itens }) => itens.flatMap(({ codigo }) => codigo ?? [])),
  );
  const isNew = ({ code }: ParsedCode): boolean => !asked.has(code);
  // A bank of a part has no private set.
  const isFree = remembering((prefix: string) =>
    !design.reserves || part !== undefined || parseInt(sha256(prefix).slice(0, 8), 16) % 3 > 0
  );

  const entries = key.learnings.filter((learning) => isWanted(learning) && isNew(learning))
    .map(({ code, statement, page }) => ({ codigo: code, texto: statement, pagina: page }));
  const lists = listScopes(part !== undefined).filter(fitsScope).flatMap((scope) => {
    const prefixes = learningsInScope(key, scope).map(({ prefix }) => prefix);
    const list = { scope, stage: scope.etapa, module: scope.modulo, prefixes };
    return prefixes.length < LIST_LENGTH ? [] : [list];
  });
  const falseCodes = FALSE_KINDS.map((kind) => [
    kind,
    usableFalseCodes(key, kind, design, known, (code) => isWanted(code) && isFree(code.prefix))
      .filter(isNew),
  ]);

  return {
    name: part ? describePart(part) : `answer key ${key.version}`,
    real: entries.length === key.learnings.length ? key : createAnswerKey(key.version, entries),
    falseCodes: Object.fromEntries(falseCodes),
    scopes: lists.filter(({ prefixes }) => prefixes.every(isFree)),
    seriesEnds: design.seriesEnds === 0 ? [] : seriesOf(key).flatMap(({ prefix, learnings }) => {
      // In a short series the last five are nearly the first five. A prefix that ends in a digit
      // would hide where the number starts.
      const isAskable = isFree(prefix) && learnings.length >= 2 * LIST_LENGTH && /\D$/.test(prefix);
      const list = isAskable && lists.find(({ prefixes }) => prefixes.includes(prefix));
      return list ? [{ ...list, series: prefix }] : [];
    }),
    neighboursOf: ({ prefix, number, statement }) =>
      [number - 1, number + 1].flatMap((near) => key.get(codeInSeries(prefix, near)) ?? [])
        .filter((neighbour) => !areTwins(neighbour.statement, statement)),
    topics: topicsOf(key).filter(({ scope }) => fitsScope(scope)),
  };
}

/** How far past the end of its series a deep false code may be. */
const DEEPEST = 15;
/** The highest number given to a prefix that has no series. */
const HIGHEST_COMBINATION = 10;

/**
 * The false codes of a kind that a design allows, in a bank or in a private set, in a fixed order:
 * the number after a series' last, one further on, or a low number under a prefix with no series.
 *
 * @param isWanted Asked of one code of each prefix.
 */
export function usableFalseCodes(
  key: AnswerKey,
  kind: FalseKind,
  { shallowest }: Design,
  known: readonly Bank[],
  isWanted: (code: ParsedCode) => boolean,
): ParsedCode[] {
  const steps: Record<FalseKind, [nearest: number, farthest: number]> = {
    "falso-extensao": [1, 1],
    "falso-profundo": [shallowest, DEEPEST],
    "falso-combinacao": [1, HIGHEST_COMBINATION],
  };
  const [nearest, farthest] = steps[kind];
  const series = kind === "falso-combinacao"
    ? unusedPrefixes(key).map((prefix) => ({ prefix, last: 0 }))
    : seriesOf(key);
  const printed = printedSeries(known);
  return series.flatMap(({ prefix, last }) => {
    const codeAt = (step: number) => parseCode(codeInSeries(prefix, last + step));
    const first = codeAt(nearest);
    if (!first || !isWanted(first) || printed.has(prefix)) return [];
    return Array.from({ length: farthest - nearest + 1 }, (_, at) => codeAt(nearest + at) ?? [])
      .flat();
  });
}

/** The prefixes under which triage found, in print, a false code that is not just the next one. */
function printedSeries(known: readonly Bank[]): Set<string | undefined> {
  const found = known.flatMap(falseCodeItems).filter(({ tipo, verificacao_antivexame: triage }) =>
    tipo !== "falso-extensao" && (triage?.categoria ?? "limpo") !== "limpo"
  );
  return new Set(found.map(({ codigo }) => parseCode(codigo)?.prefix));
}

/** @param withPortuguese Adds Ensino Médio's Língua Portuguesa, apart from its area. */
function listScopes(withPortuguese: boolean): Scope[] {
  const scope = (etapa: Stage, componente: string): Scope => ({
    etapa,
    modulo: componente === "CO" ? "computacao-2022" : "bncc-2018",
    componente,
  });
  return [
    ...FIELDS.map((field) => scope("EI", field)),
    ...SUBJECTS.flatMap((name) =>
      YEARS.map((year) => ({ ...scope("EF", name), ano: Number(year) }))
    ),
    ...[...AREAS, "CO", ...withPortuguese ? ["LP"] : []].map((area) => scope("EM", area)),
  ];
}

/** The learnings whose codes share a prefix. */
export interface Series {
  prefix: string;
  /** The highest number in use. */
  last: number;
  learnings: Learning[];
}

/** The series of a key, sorted by prefix. */
export function seriesOf(key: AnswerKey): Series[] {
  return Array.from(Map.groupBy(key.learnings, ({ prefix }) => prefix), ([prefix, learnings]) => ({
    prefix,
    last: Math.max(...learnings.map(({ number }) => number)),
    learnings,
  }));
}

function unusedPrefixes(key: AnswerKey): string[] {
  // A competence higher than any area has would give the code away.
  const highest = Math.max(0, ...new Set(key.learnings.map(({ competence }) => competence ?? 0)));
  const competences = Array.from({ length: highest }, (_, index) => index + 1);
  const used = new Set(key.learnings.map(({ prefix }) => prefix));
  return [
    ...AGE_GROUPS.flatMap((group) => FIELDS.map((field) => `EI${group}${field}`)),
    ...[...YEARS, ...YEAR_SPANS].flatMap((years) => SUBJECTS.map((name) => `EF${years}${name}`)),
    ...AREAS.flatMap((area) => competences.map((competence) => `EM13${area}${competence}`)),
  ].filter((prefix) => !used.has(prefix));
}
