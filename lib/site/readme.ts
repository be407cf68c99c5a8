// The parts of a README that follow from the rounds, so that none of its figures is typed by hand.
import { join } from "node:path";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { InputError } from "../base/errors.ts";
import { readUserText } from "../base/user_text.ts";
import { inventionRankFigure } from "../figures/round_figures.ts";
import { type Locale, localeOf } from "../language/labels.ts";
import type { Language } from "../language/translate.ts";
import { PAGE_LABELS } from "../pages/labels.ts";
import type { QuotedRound } from "../published/quoted.ts";
import {
  escapeMarkdown,
  leaderboardMarkdown,
  markdown,
  tableMarkdown,
} from "../tables/markdown.ts";
import { hasCounts, quotedTable } from "../tables/quoted.ts";
import { asidesOf, leadOf } from "./home.ts";
import type { Site } from "./rounds.ts";

const READMES: Record<Language, string> = { en: "README.md", pt: "LEIAME.md" };
const FIGURE = "docs/invencao.svg";

/** The formatter leaves what is between these marks alone. */
const COMPUTED = /(<!-- deno-fmt-ignore-start -->\n)[^]*?(\n<!-- deno-fmt-ignore-end -->)/;
const NOT_PROSE = /```[^]*?```|`[^`]*`|\]\([^)]*\)|CC\s+BY\s+4\.0/g;
/** Not the digits of a name, as in `Qwen2.5`, `GPT-5.6` or `1.5B`. */
const FIGURE_IN_PROSE = /(?<![\d.\p{L}]|\p{L}-)\d+[.,]\d{1,2}(?!\.?\d|\p{L})|\d+ ?%/u;

/**
 * The READMEs of a folder with the leading round's findings in them, and their figure, by path.
 *
 * @throws {InputError} If one has no place for them, or states a rate or a score outside it.
 */
export async function readmeFiles(folder: string, site: Site): Promise<Map<string, string>> {
  const { rounds, headline } = site;
  const { round, quoted } = headline.report;
  // Only some machines have a quoted round's answers, and the README must be the same on all.
  const leading = quoted && hasCounts(quoted)
    ? { ...headline, report: { round, quoted } }
    : headline;
  const files = new Map<string, string>();
  const modelNames = rounds.flatMap(({ report }) =>
    [...report.leaderboard?.modelos ?? [], ...report.quoted?.modelos ?? []].map(({ nome }) => nome)
  );
  for (const [language, name] of Object.entries(READMES) as [Language, string][]) {
    const path = join(folder, name);
    const text = readUserText(path);
    assertNoTypedFigure(text, path, modelNames);
    const locale = localeOf({ language }, PAGE_LABELS);
    const { title, source, findings, figures } = leadOf(leading, locale);
    const parts = [
      markdown`## ${title}`.text,
      escapeMarkdown(source),
      findings.map(({ title, headline, text }) => markdown`- **${title}: ${headline}.** ${text}`)
        .join("\n"),
    ];
    const asides = asidesOf(site, locale).map(({ text }) => escapeMarkdown(text));
    if (language === "en") {
      const figure = await inventionRankFigure(figures, { language });
      files.set(join(folder, FIGURE), figure.svg);
      parts.push(
        `![${figure.title}, one row per model](${FIGURE})`,
        "<details><summary>The whole table</summary>",
        wholeTable(figures, locale),
        "</details>",
      );
    }
    parts.push(...asides);
    files.set(
      path,
      text.replace(COMPUTED, (_, start, end) => `${start}\n${parts.join("\n\n")}\n${end}`),
    );
  }
  return files;
}

function wholeTable(figures: Leaderboard | QuotedRound, locale: Locale): string {
  if (!("avaliador_autor" in figures)) return leaderboardMarkdown(figures, locale).text;
  const table = quotedTable(figures, "markdown", locale);
  return [tableMarkdown(table), ...table.notes.map(escapeMarkdown)].join("\n\n");
}

function assertNoTypedFigure(text: string, path: string, modelNames: readonly string[]): void {
  if (!COMPUTED.test(text)) {
    throw new InputError(
      `${path} has no place for the findings. Mark one with the lines ` +
        "<!-- deno-fmt-ignore-start --> and <!-- deno-fmt-ignore-end -->",
    );
  }
  const prose = modelNames.filter((name) => FIGURE_IN_PROSE.test(name)).reduce(
    (rest, name) => rest.replaceAll(name, ""),
    text.replace(COMPUTED, "").replace(NOT_PROSE, "").replace(/\s+/g, " "),
  );
  const [typed] = FIGURE_IN_PROSE.exec(prose) ?? [];
  if (typed === undefined) return;
  throw new InputError(
    `${path} states ${typed} outside its computed part, where nothing would keep it true. ` +
      "Leave it out, or link to the page that has it",
  );
}
