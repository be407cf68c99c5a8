// What a document's labels, headers and headings say that the text under them is.
import { fold } from "../text/fold.ts";
import type { Page } from "../text/page.ts";
import { firstIndex, matchesOf } from "../text/patterns.ts";
import { DAY } from "./wording.ts";

/** What a label, a column's header or a heading says that its text is. */
type Role = "statement" | "objective" | "day" | "other";

const STATEMENT =
  /^(?:\w+ (?:d[aeo]s?|e) |o que diz a )?(?:habilidades?|bncc|aprendizage(?:m|ns)|objetivos? de aprendizagem|skills?|statement)\b(?! ?(?:da aula|previ))/;
/** A name for the text of whatever its record is about. */
const DESCRIPTION =
  /^(?:descri(?:cao|ption|tor)|desc|texto?|enunciado|redacao|definicao)(?:[ ()-]*(?:oficial|complet[ao]|integral|literal|resumid[ao]|[dn][ao]|bncc|codigo|habilidade|objetivo))*$/;
const OBJECTIVE = /^(?:objetivos?|objectives?|goals?|metas?|expectativas?)\b/;
const OTHER =
  /^(?:atividade|activit|aula|avaliac|conteudo|objetos?|desenvolvimento|metodologia|materia[il]|recurso|pergunta|quest|tarefa|tema|titulo|title|procedimento|estrategia|roteiro|etapa|sequencia|observa|obs\b|cronograma|proposta|sugest|exercicio|encaminhamento|passo|(?:\do? )?momento|como |criterio|rubrica|vivencia|brincadeiras?$|instruc|rotina|para casa|justificativa)/;

const IS_DAY = new RegExp(`^\\W*(?:${DAY})`);

/** `undefined` for a name that tells nothing. */
export function roleOf(name: string): Role | undefined {
  if (IS_DAY.test(name)) return "day";
  const words = name.replace(/^[^a-z]+|[^a-z]+$/g, "");
  // "Atividades de aprendizagem" are activities, but "Conteúdos e habilidades" has statements.
  const isOther = OTHER.test(words) && !/^(?:conteudo|objeto)\w* e /.test(words);
  if (!isOther && (STATEMENT.test(words) || DESCRIPTION.test(words))) return "statement";
  return OBJECTIVE.test(words) ? "objective" : isOther ? "other" : undefined;
}

/** Whether a name says "text" or "description", and not of what. */
export function isBareDescription(name: string): boolean {
  return /^\w+$/.test(name) && DESCRIPTION.test(name);
}

/** A heading, or what stands for one in a table. */
export interface Section {
  role?: Role;
  name: string;
  start: number;
}

/** The level of a line that only looks like a heading. */
const GUESSED = 10;
const MOST_HEADING_WORDS = 8;
/** A table that starts further than this below a heading is not known to be under it. */
const NEAR = 200;
const NEW_FIELD = new RegExp(
  `^\\W*(?:habilidade|bncc|objetivos? de apr|data\\b|dia\\b|${DAY})[^:]{0,40}: *\\S`,
);
const LINE = /[^\n\v\f\t|]+/g;

/** Makes a function that gives the section at an offset. A section ends at the next of its rank. */
export function createSections(page: Page): (at: number) => Section {
  const { text, folded, grid } = page;
  const levels = new Map(page.headings.map(({ start, level }) => [start, level]));
  const sections: (Section & { level: number })[] = [{ name: "", start: 0, level: 0 }];
  const inCells: Section[] = [];
  const open = sections.slice();
  for (const { 0: line, index: start } of matchesOf(LINE, text)) {
    const name = folded.slice(start, start + Math.min(line.length, 100)).trim();
    const level = levels.get(start) ?? (/^#+(?= )/.exec(name)?.[0].length || GUESSED);
    // "Habilidade: …" ends whatever other section was open.
    const isField = NEW_FIELD.test(name);
    // A wrapped line may begin with any word, and heads nothing.
    const isShort = line.length < 100 && !/: *\S|\.$|\d\d[a-z]{2,3}\d\d/.test(name) &&
      name.split(" ").length <= MOST_HEADING_WORDS && !/^\s*\p{Ll}.* /u.test(line);
    if (level === GUESSED && !isShort && !isField) continue;
    const role = isField ? undefined : roleOf(name);
    const isPlain = level === GUESSED && !role;
    if (isPlain && !isField && !/^[^\p{Ll}]*\p{Lu}{4}[^\p{Ll}]*$/u.test(line)) continue;
    if (grid.cellAt(start)) {
      if (role || isField) inCells.push({ role, name, start });
      continue;
    }
    if (
      /[\t|]/.test(text.charAt(start - 1)) &&
      /\S/.test(text.charAt(start - 2) + text.charAt(start - 3))
    ) continue;
    if (isPlain && sections.at(-1)!.role === "statement") continue;
    while (open.at(-1)!.level >= level) open.pop();
    // A subheading that tells nothing is part of the section above it.
    const above = role || isField ? undefined : open.at(-1)!;
    open.push(above?.role ? { ...above, level } : { role, name, start, level });
    sections.push({ ...open.at(-1)!, start });
  }

  const lastOf = (all: Section[], at: number): Section | undefined =>
    all[firstIndex(all.length, (index) => all[index]!.start > at) - 1];
  return (at) => {
    const [outer, cell] = [lastOf(sections, at)!, grid.cellAt(at)];
    if (!cell) return outer;
    const inner = lastOf(inCells, at);
    if (inner && inner.start >= cell.start) return inner;
    const start = cell.lines.column.cells[0]!.lines.row.cells[0]!.start;
    const heads = (["column", "row"] as const).map((axis) => fold(grid.headerOf(cell, axis)))
      .map((name) => ({ role: roleOf(name), name, start }));
    return heads.find(({ role }) => role === "statement") ??
      heads.find(({ role }) => role && role !== "day") ??
      (start - outer.start < NEAR && !heads[0]!.role ? outer : { name: "", start });
  };
}
