// The parts of a README that follow from the rounds, so that none of its figures is typed by hand.
import { join } from "node:path";
import { findingsOf } from "../analysis/findings.ts";
import { InputError } from "../base/errors.ts";
import { readUserText } from "../base/user_text.ts";
import { inventionFigure } from "../figures/invention.ts";
import { localeOf } from "../language/labels.ts";
import type { Language } from "../language/translate.ts";
import { leaderboardMarkdown, markdown } from "../tables/markdown.ts";
import { asidesOf, headlineTitle } from "./home.ts";
import { SITE_LABELS } from "./labels.ts";
import type { Headline, SiteRound } from "./rounds.ts";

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
export async function readmeFiles(
  folder: string,
  { rounds, headline }: { rounds: readonly SiteRound[]; headline: Headline },
): Promise<Map<string, string>> {
  const { leaderboard, results } = headline.report;
  const figure = await inventionFigure(leaderboard, { language: "en" });
  const files = new Map([[join(folder, FIGURE), figure.svg]]);
  const modelNames = rounds.flatMap(({ report }) =>
    [...report.leaderboard?.modelos ?? [], ...report.quoted?.modelos ?? []].map(({ nome }) => nome)
  );
  for (const [language, name] of Object.entries(READMES) as [Language, string][]) {
    const path = join(folder, name);
    const text = readUserText(path);
    assertNoTypedFigure(text, path, modelNames);
    const locale = localeOf({ language }, SITE_LABELS);
    const findings = findingsOf(results, leaderboard, { language })
      .map(({ title, headline, text }) => markdown`- **${title}: ${headline}.** ${text}`.text);
    const parts = [
      markdown`## ${headlineTitle(headline, locale)}`.text,
      findings.join("\n"),
      ...language === "en" ? [`![${figure.title}, one dot per model](${FIGURE})`] : [],
      ...asidesOf(rounds, headline, locale).map(({ text }) => markdown`${text}`.text),
      ...language === "en"
        ? [
          "<details><summary>The whole table</summary>",
          leaderboardMarkdown(leaderboard, { language }).text,
          "</details>",
        ]
        : [],
    ];
    files.set(
      path,
      text.replace(COMPUTED, (_, start, end) => `${start}\n${parts.join("\n\n")}\n${end}`),
    );
  }
  return files;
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
