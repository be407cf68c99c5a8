// The series, stages, years and subjects that a teacher writes among the words of a search.
import type { CurriculumPart } from "../records/bank.ts";
import { STAGES } from "../records/stages.ts";
import type { Stage } from "../records/vocabulary.ts";
import type { Learning } from "./answer_key.ts";
import { describePart, isInPart, ORDINALS } from "./part.ts";
import { COMPONENT_NAMES } from "./scope.ts";
import { plainWords } from "./terms.ts";

/** A search, taken apart. */
export interface Query {
  /** The plain words that name no filter. */
  words: string[];
  /** Subjects named that share an area's codes, and so also tell its skills apart. */
  branches: string[];
  /** The filter in words, if there is one. */
  filter?: string;
  accepts(learning: Learning): boolean;
}

/** Whether a name, between the words around it, is a topic of learnings that it would rule out. */
export type IsTopic = (
  phrase: { before: string; name: string; after: string },
  isInside: (learning: Learning) => boolean,
  isOutside: (learning: Learning) => boolean,
) => boolean;

interface Level {
  stage: Stage;
  years?: number[];
  ageGroups?: number[];
}

const AGE_GROUP_NAMES = ["bebês", "crianças bem pequenas", "crianças pequenas"];

/** Patterns over plain words. One that holds another comes before it. */
const LEVELS: readonly [string, Level][] = [
  ["(ensino )?fundamental (1|i)|(anos|series) iniciais|ef ?(1|i)", yearsFrom(1, 5)],
  ["(ensino )?fundamental (2|ii)|(anos|series) finais|ef ?(2|ii)", yearsFrom(6, 9)],
  ["ensino fundamental|EF", { stage: "EF" }],
  ["(ensino|ens|nivel|[123][oa]?( ano| serie)?( do)?) medio|EM", { stage: "EM" }],
  ["bebes?|bercario", { stage: "EI", ageGroups: [1] }],
  ["criancas bem pequenas|maternal|(2 [ae] )?[23] anos", { stage: "EI", ageGroups: [2] }],
  ["criancas pequenas|pre escola(r|res)?|(4 [ae] )?[45] anos", { stage: "EI", ageGroups: [3] }],
  ["creche", { stage: "EI", ageGroups: [1, 2] }],
  ["(educacao|ed|ensino) infantil|EI", { stage: "EI" }],
];

/** Ensino Médio teaches by subject, but has its codes by area. */
const SUBJECTS: readonly [string, string][] = [
  ["(educacao|ed) fisica", "EF:EF EM:LGG"],
  ["ciencias humanas( e sociais aplicadas)?", "EF:GE EF:HI EM:CHS"],
  [
    "ciencias( da natureza| naturais)?( e suas tecnologias)?|biologia|quimica|fisica",
    "EF:CI EM:CNT",
  ],
  ["(ensino|ens) religioso", "EF:ER"],
  ["lingua portuguesa|portugues|lp", "EF:LP EM:LP"],
  ["lingua inglesa|ingles", "EF:LI EM:LGG"],
  ["linguagens( e suas tecnologias)?", "EF:AR EF:EF EF:LI EF:LP EM:LGG EM:LP"],
  ["matematica( e suas tecnologias)?", "EF:MA EM:MAT"],
  ["artes?", "EF:AR EM:LGG"],
  ["geografia", "EF:GE EM:CHS"],
  ["historia", "EF:HI EM:CHS"],
  ["sociologia|filosofia", "EM:CHS"],
  ["computacao|informatica", "EI:CO EF:CO EM:CO"],
];

const BRANCH = /^(biologia|quimica|fisica|sociologia|filosofia)$/;

const YEAR = `(?:0?[1-9](?: ?[oa])?|${
  ORDINALS.map((name) => `${name.slice(0, -1)}[oa]`).join("|")
})`;
/** "6º ano", "6º ao 9º ano", "1º e 2º anos", but not the age in "4 anos". */
const YEARS =
  `(?!(?:\\d (?:[ae] )?)+anos)(?:${YEAR} (?:ano )?(?:(?:e|ao?|ate) )?){0,8}${YEAR} ?(?:anos?|series?)`;
const COMPONENTS = STAGES.flatMap((stage) => Object.keys(COMPONENT_NAMES[stage])).join("|");
/** A code's beginning, but not the words in "de 10 em 10". */
const SERIES = `e[fim] ?\\d\\d ?(?:${COMPONENTS.toLowerCase()})\\d{0,3}|e[fim]\\d\\d`;

/** Takes the filters out of a search's words. Those of one kind add up; kinds narrow each other. */
export function parseQuery(text: string, isTopic: IsTopic): Query {
  // In capitals "EM" is a stage, unless everything is; then only at the end.
  const stages = /\p{Ll}/u.test(text.replace(/[ºª]/g, "")) ? /\b(E[FIM])\b/ : /\b(E[FIM])\W*$/;
  let rest = text.split(stages).flatMap((piece, at) => at % 2 ? piece : plainWords(piece)).join(
    " ",
  );
  const take = (pattern: string, subject?: CurriculumPart): string[] => {
    const taken: string[] = [];
    rest = rest.replace(new RegExp(`(?<!\\S)(?:${pattern})(?!\\S)`, "g"), (name, ...more) => {
      const at: number = more.at(-2);
      const phrase = { before: rest.slice(0, at), name, after: rest.slice(at + name.length) };
      if (subject) {
        const isInside = (one: Learning): boolean => isInPart(one, subject);
        const isOutside = (one: Learning): boolean => wanted.includes(one.stage) && !isInside(one);
        if (isTopic(phrase, isInside, isOutside)) return name;
      }
      taken.push(name);
      return "|";
    });
    return taken;
  };

  const prefixes = take(SERIES).map((prefix) => prefix.replaceAll(" ", "").toUpperCase());
  const years = take(YEARS).flatMap(yearsIn);
  let levels = LEVELS.filter(([pattern]) => take(pattern).length > 0).map(([, level]) => level);
  // "1º ano do ensino médio" has no codes of its own.
  if (years.length > 0 && !levels.some(({ stage }) => stage === "EM")) {
    levels = [{ stage: "EF", years: [...new Set(years)].sort() }];
  }
  const wanted = STAGES.filter((one) => !levels[0] || levels.some(({ stage }) => stage === one));
  const all = <Field extends "years" | "ageGroups">(field: Field): number[] | undefined => {
    const values = [...new Set(levels.flatMap((level) => level[field] ?? []))].sort();
    return values.length > 0 ? values : undefined;
  };
  const [anos, ageGroups] = [all("years"), all("ageGroups")];

  const branches: string[] = [];
  // A subject that the stage lacks stays a word, as in "história para bebês".
  const subjects = SUBJECTS.flatMap(([pattern, codes]) => {
    const part = partOf(codes).filter(({ etapa }) => wanted.includes(etapa));
    const names = part.length > 0 ? take(pattern, part) : [];
    branches.push(...names.filter((name) => BRANCH.test(name)));
    return names.length > 0 ? part : [];
  });
  const part = (subjects.length > 0 ? subjects : wanted.map((etapa) => ({ etapa })))
    .map((piece) => piece.etapa === "EF" ? { ...piece, anos } : piece);

  const filter = [
    ...prefixes,
    ...levels.length + subjects.length > 0 ? [describePart(part)] : [],
    ...ageGroups?.map((group) => AGE_GROUP_NAMES[group - 1]) ?? [],
  ].join(", ");
  return {
    words: plainWords(rest),
    branches,
    filter: filter || undefined,
    accepts: (learning) =>
      isInPart(learning, part) &&
      // A part's Linguagens takes in Portuguese, which "arte" does not ask for.
      (!subjects[0] || subjects.some(({ componente }) => componente === learning.component)) &&
      (!learning.ageGroup || (ageGroups?.includes(learning.ageGroup) ?? true)) &&
      (!prefixes[0] || prefixes.some((prefix) => learning.code.startsWith(prefix))),
  };
}

function partOf(codes: string): CurriculumPart {
  return codes.split(" ").map((code) => ({
    etapa: code.slice(0, 2) as Stage,
    componente: code.slice(3),
  }));
}

function yearsFrom(first: number, last: number): Required<Omit<Level, "ageGroups">> {
  return { stage: "EF", years: Array.from({ length: last - first + 1 }, (_, at) => first + at) };
}

function yearsIn(text: string): number[] {
  const digits = text.replace(
    /[a-z]+/g,
    (word) => String(ORDINALS.indexOf(word.replace(/a$/, "o")) + 1 || word),
  );
  return Array.from(
    digits.matchAll(/([1-9])(?:(?: ?[oa])?(?: ano)? (?:ao?|ate) 0?([1-9]))?/g),
    ([, first, last = first]) => yearsFrom(Number(first), Number(last)).years,
  ).flat();
}
