// A document made ready for reading: what it shows, folded, with its tables and headings.
import { type FoldedText, foldText } from "./fold.ts";
import { withoutMarkup } from "./markup.ts";
import { either, firstIndex } from "./patterns.ts";
import type { Heading, StructuredText } from "./structure.ts";
import { createGrid, findTables, type Grid } from "./table.ts";
import { original, rewrite, rewriteEach, type Span, type TracedText, without } from "./traced.ts";
import { openingThoughts, withoutCitationMarks } from "./wrappers.ts";

/** `text`, `folded`, `grid` and `headings` all have the same offsets. */
export interface Page extends FoldedText {
  text: string;
  grid: Grid;
  headings: Heading[];
}

/** Where a document's format gives no tables, they are found in its text. */
export function pageOf({ text: written, tables, headings = [] }: StructuredText): Page {
  // A draft is no citation, and a warning that only the reasoning gives excuses none.
  const thoughts = openingThoughts(written);
  const said = without(original(written), thoughts.isClosed ? [thoughts] : []);
  const source = withoutBase64(withoutSyntax(said));
  const shown = withoutMarkup(withoutCitationMarks(source, HAS_CODE));
  const { folded, quote, locate } = foldText(rewriteEach(shown, XML_TAG, asField));
  const text = quote({ start: 0, end: folded.length });

  let shift = 0;
  function offsetOf(offset: number): number {
    const isPast = (at: number): boolean =>
      at >= text.length || at >= 0 && locate({ start: at, end: at + 1 }).start >= offset;
    // Most often nothing was dropped since the last one.
    if (!isPast(offset - shift) || isPast(offset - shift - 1)) {
      shift = offset - firstIndex(text.length, isPast);
    }
    return offset - shift;
  }
  const moved = <T extends Span>(span: T): T => (
    { ...span, start: offsetOf(span.start), end: offsetOf(span.end) }
  );
  const own = tables?.map(({ cells }) => ({ cells: cells.map(moved) }));
  const grid = createGrid(text, own?.length ? own : findTables(text));
  return { text, folded, quote, locate, grid, headings: headings.map(moved) };
}

const HAS_CODE = /\be[fim]\d\d/i;
const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{60,}/g;
const XML_TAG = /<(\/?)([a-z][\w:-]{0,30})(\s[^<>]{0,600})?\/?>/gi;

/** A run of codes, or of words that lost their spaces, seldom changes case. */
function withoutBase64(source: TracedText): TracedText {
  // Much the quicker search, and most texts fail it.
  if (!/[A-Z](?<=[a-z].)/.test(source.text)) return source;
  return rewriteEach(
    source,
    BASE64,
    ([run]) => run.slice(0, 80).split(/[a-z][A-Z]/).length > 4 ? " " : run,
  );
}

/** An element names a field, unless its attributes hold a citation. */
function asField([tag, slash, name, attributes = ""]: RegExpExecArray): string {
  return HAS_CODE.test(attributes) ? tag : slash ? "\v" : `\v${name}: `;
}

const STRING = /"(?:[^"\\\n]|\\.){0,5000}"|'(?:[^'\\\n]|\\.){0,5000}'|`[^`]{0,5000}`/;
const BLOCK_COMMENT = /\/\*(?:(?!\/\*)[^]){0,20000}?\*\//;
const LONG_STRING = /"""[^]{0,50000}?"""|'{3}[^]{0,50000}?'{3}/;
/** It opens a file, a function or a class. */
const DOCSTRING = new RegExp(
  `(?=["'])(?<=(?:^(?:#.*\\n){0,5}|(?:\\)|class \\w+|-> .{1,60}):)\\s{0,40})(?<comment>${LONG_STRING.source})`,
);
/** The start of a line that only a program has, and that language's comments. */
const LANGUAGES = ([
  [
    /(?:[ \t]{0,20}(?:(?:export )?(?:const|let|var|final) [\w$]+ ?[=:]|export (?:default|function)|function \w+\(|import .{1,200} from ["']|module\.exports|package [\w.]+;?$|\/\/ .*\n.*[;{,]$)|<\?php)/m,
    either("", /(?<![:\w])\/\/.*/, BLOCK_COMMENT),
  ],
  [
    /(?:def \w+\(|class \w+[(:]|import [\w.]+$|from [\w.]+ import |\w+ = [[{("']|#!\/|[ -]{0,9}[a-z_]+:\n +(?:- )?[a-z_]+: )/m,
    either("", DOCSTRING, LONG_STRING, /(?<!\S)#.*/),
  ],
  [/(?:insert into|create table) /im, either("", /(?<!\S)--.*/, BLOCK_COMMENT)],
] as const).map(([sign, comment]) => ({
  // A line break is searched for much faster than the start of a line.
  sign: new RegExp(`[\\n\\r\\u2028\\u2029]${sign.source}`, sign.flags),
  pattern: either("g", comment, STRING),
}));
const LATEX = /\\(?:documentclass|begin\{|(?:sub)*section\*?\{|item\b)|^\\[a-z]{3,}\{/m;
const LATEX_COMMENT = either(
  "g",
  /(?<!\\|\b\d{1,3} ?)%.*/,
  /\\iffalse\b[^]{0,20000}?\\(?:fi|else)\b|\\begin\{comment\}[^]{0,20000}?\\end\{comment\}/,
);
const END_OF_ROW = /\\\\(?:\s{0,40}\\(?:hline|(?:mid|bottom)rule))?\s*/g;

/** Drops the comments of a program or of LaTeX, and lays out their tables. */
function withoutSyntax(source: TracedText): TracedText {
  // Beside a fenced program, the same marks are Markdown's.
  if (source.text.includes("```") && /^```/m.test(source.text)) return source;
  if (source.text.includes("\\") && LATEX.test(source.text)) {
    const bare = rewrite(source, LATEX_COMMENT, "");
    return rewrite(rewrite(bare, /(?<!\\)&(?!#?\w+;)/g, "\t"), END_OF_ROW, "\n");
  }
  // JSON that is a list of lists is a table's rows.
  if (/^\s*\[\s*\[\s*"/.test(source.text)) {
    return rewrite(rewrite(source, /\],\s*\[\s*/g, "\n"), /(?<=["\dl]),\s*(?=")/g, "\t");
  }
  const lines = `\n${source.text}`;
  const language = LANGUAGES.find(({ sign }) => sign.test(lines));
  if (!language) return source;
  return rewriteEach(
    source,
    language.pattern,
    ({ 0: found, groups }) => /^["'`]/.test(found) && !groups?.comment ? found : "",
  );
}
