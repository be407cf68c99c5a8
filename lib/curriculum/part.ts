// A part of the curriculum, and how people name one.
import { InputError } from "../base/errors.ts";
import { plainName, withoutAccents } from "../base/text.ts";
import type { CurriculumPart } from "../records/bank.ts";
import { STAGES } from "../records/stages.ts";
import type { Stage } from "../records/vocabulary.ts";
import type { AnswerKey } from "./answer_key.ts";
import type { ParsedCode } from "./code.ts";
import { COMPONENT_NAMES, coversComponent, STAGE_NAMES } from "./scope.ts";

/** Whether a code, real or not, falls in a part. A span counts for each year that it covers. */
export function isInPart(
  code: Pick<ParsedCode, "stage" | "component" | "years">,
  part: CurriculumPart,
): boolean {
  return part.some(({ etapa, componente, anos }) =>
    code.stage === etapa && coversComponent(componente, code.component) &&
    (anos?.some((year) => code.years.includes(year)) ?? true)
  );
}

/** A part in words, such as "Matemática, Ensino Fundamental, ano 6-9". */
export function describePart(part: CurriculumPart): string {
  return part.map(({ etapa, componente = "", anos }) =>
    [COMPONENT_NAMES[etapa][componente], STAGE_NAMES[etapa], anos && `ano ${yearsText(anos)}`]
      .filter(Boolean).join(", ")
  ).join("; ");
}

/** A part as a piece of a file name, such as `ef-ma-6-9`. */
export function partSlug(part: CurriculumPart): string {
  return Array.from(Map.groupBy(part, ({ etapa }) => etapa), ([etapa, own]) => {
    const years = own[0]?.anos ? [yearsText(own[0].anos)] : [];
    return [etapa, ...own.flatMap(({ componente }) => componente ?? []), ...years].join("-");
  }).join("-").toLowerCase();
}

function yearsText(years: readonly number[]): string {
  const isRun = years.length > 1 && years.at(-1)! - years[0]! === years.length - 1;
  return isRun ? `${years[0]}-${years.at(-1)}` : years.join("+");
}

/** Stages, subjects and years as they were typed. Each may be a list. */
export interface PartNames {
  etapa?: string;
  componente?: string;
  ano?: string;
}

// deno-fmt-ignore
const STAGE_NICKNAMES: readonly { stage: Stage; names: string; years?: string }[] = [
  { stage: "EI", names: "infantil ed_infantil ensino_infantil" },
  { stage: "EF", names: "fundamental" },
  { stage: "EF", years: "1-5", names: "anos_iniciais ef1 fundamental_1 fundamental_i ensino_fundamental_1 ensino_fundamental_i" },
  { stage: "EF", years: "6-9", names: "anos_finais ef2 fundamental_2 fundamental_ii ensino_fundamental_2 ensino_fundamental_ii" },
  { stage: "EM", names: "medio" },
];

/** Other names for a subject or area, by its code. */
const NICKNAMES: Readonly<Record<string, string>> = {
  AR: "artes",
  CI: "ciencia",
  ER: "religiao",
  LI: "ingles",
  LP: "portugues",
  LGG: "linguagens",
  MAT: "matematica",
  CNT: "ciencias_da_natureza natureza",
  CHS: "ciencias_humanas humanas",
};

/**
 * The part that some names stand for: codes, official names or everyday ones, with or without
 * accents. Years are Ensino Fundamental's, since no other stage's codes have one.
 *
 * @throws {InputError} If a name is unknown or ambiguous, or does not go with the others.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { parseCurriculumPart } from "./part.ts";
 *
 * expect(parseCurriculumPart({ componente: "matemática", ano: "8º e 9º" }))
 *   .toEqual([{ etapa: "EF", componente: "MA", anos: [8, 9] }]);
 * ```
 */
export function parseCurriculumPart({ etapa, componente, ano }: PartNames): CurriculumPart {
  const typed = etapa === undefined ? undefined : stagesIn(etapa);
  const [named, yearNames] = [typed?.stages, ano ?? typed?.years];
  const years = yearNames === undefined ? undefined : yearsIn(yearNames);
  if (years && named && !named.includes("EF")) {
    throw new InputError("--ano goes with Ensino Fundamental: no other stage's codes have a year");
  }
  const stages = named ?? (years ? ["EF"] as const : STAGES);
  const subjects = componente === undefined ? undefined : subjectsIn(componente, stages);
  const part = stages.flatMap((stage) => {
    const anos = stage === "EF" && years && { anos: years };
    if (!subjects) return [{ etapa: stage, ...anos }];
    return Object.keys(COMPONENT_NAMES[stage]).filter((code) => subjects.has(`${stage} ${code}`))
      .map((code) => ({ etapa: stage, componente: code, ...anos }));
  });
  const idle = named?.find((stage) => !part.some((piece) => piece.etapa === stage));
  if (!idle) return part;
  throw new InputError(`--componente names nothing of ${STAGE_NAMES[idle]}. ${choicesOf([idle])}`);
}

/** The stages, and the years of those names that stand for half of one. */
function stagesIn(text: string): { stages: Stage[]; years?: string } {
  const aliases = [
    ...STAGES.map((stage) => ({ stage, names: `${stage} ${plainName(STAGE_NAMES[stage])}` })),
    ...STAGE_NICKNAMES,
  ].flatMap(({ names, ...meaning }) =>
    names.split(" ").map((name) => ({ name: plainName(name), years: undefined, ...meaning }))
  );
  const choices = STAGES.map((stage) => `${stage} (${STAGE_NAMES[stage]})`).join(", ");
  const found = namesIn(text, aliases, "--etapa", `Choose from: ${choices}`).flat();
  return {
    stages: STAGES.filter((stage) => found.some((alias) => alias.stage === stage)),
    years: found.flatMap(({ years }) => years ?? []).join() || undefined,
  };
}

/** Each as its stage and code, such as `EF MA`. */
function subjectsIn(text: string, stages: readonly Stage[]): Set<string> {
  const aliases = stages.flatMap((stage) =>
    Object.entries(COMPONENT_NAMES[stage]).flatMap(([code, official]) =>
      [code, official, official.replace("Educação", "Ed"), ...NICKNAMES[code]?.split(" ") ?? []]
        .map((name) => ({ name: plainName(name), subject: `${stage} ${code}` }))
    )
  );
  const found = namesIn(text, aliases, "--componente", choicesOf(stages));
  if (found.some((meanings) => meanings.length > 1 && meanings[0]?.name === "ef")) {
    throw new InputError(
      `--componente EF is both "${COMPONENT_NAMES.EF.EF}" and "${COMPONENT_NAMES.EI.EF}". ` +
        "Write the name, or choose one --etapa",
    );
  }
  return new Set(found.flat().map(({ subject }) => subject));
}

function choicesOf(stages: readonly Stage[]): string {
  const lists = stages.map((stage) =>
    `in ${stage}, ` +
    Object.entries(COMPONENT_NAMES[stage]).map(([code, name]) => `${code} (${name})`).join(", ")
  );
  return `Choose from: ${lists.join("; ")}`;
}

/** The meanings of each name in a list. Official names hold commas, so the longest match wins. */
function namesIn<Alias extends { name: string }>(
  text: string,
  aliases: readonly Alias[],
  flag: string,
  choices: string,
): Alias[][] {
  const found: Alias[][] = [];
  let rest = `${plainName(text)}_`;
  do {
    const [name] = aliases.map((alias) => alias.name).filter((one) => rest.startsWith(`${one}_`))
      .sort((a, b) => b.length - a.length);
    if (!name) {
      throw new InputError(`${flag}: "${rest.replaceAll("_", " ").trim()}" is unknown. ${choices}`);
    }
    found.push(aliases.filter((alias) => alias.name === name));
    rest = rest.slice(name.length + 1).replace(/^e_/, "");
  } while (rest !== "");
  return found;
}

/** The school years in words, without accents. */
export const ORDINALS: readonly string[] =
  "primeiro segundo terceiro quarto quinto sexto setimo oitavo nono".split(" ");
const YEARS_BY_NAME: Readonly<Record<string, string>> = { iniciais: "1-5", finais: "6-9" };

function yearsIn(text: string): number[] {
  const digits = withoutAccents(text.normalize("NFKD")).toLowerCase()
    .replace(/(?<=\d)\.?[o°]|\b(anos?|do)\b/g, " ")
    .replace(/[a-z]+/g, (word) => YEARS_BY_NAME[word] ?? String(ORDINALS.indexOf(word) + 1 || word))
    .replace(/\s*(\p{Pd}|\.\.|\b(ao?|ate)\b)\s*/gu, "-");
  const years = digits.trim().split(/(?:[\s,;+]|\be\b)+/).flatMap((entry) => {
    const [, first, last = first] = /^0?([1-9])(?:-0?([1-9]))?$/.exec(entry) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (length > 0) return Array.from({ length }, (_, offset) => Number(first) + offset);
    throw new InputError(
      `--ano: "${text}" is not understood. Write years from 1 to 9, as 6-9 or 6,8`,
    );
  });
  return [...new Set(years)].sort();
}

/** How many learnings the BNCC has, with Computing. */
const BNCC_SIZE = 1721;

/** A warning if a key cannot be the whole BNCC, whose other codes a bank would then call false. */
export function cutKeyWarning({ version, learnings }: AnswerKey): string | undefined {
  if (learnings.length >= BNCC_SIZE) return undefined;
  return `answer key ${version} has ${learnings.length} learnings, and the BNCC has ${BNCC_SIZE}. ` +
    "If it was cut down, real codes will be labelled false. For a part of the curriculum, use " +
    "the whole key with --etapa, --componente and --ano";
}
