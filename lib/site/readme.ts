// The parts of a README that follow from the rounds, so that none of its figures is typed by hand.
import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { readUserText } from "../base/user_text.ts";
import { inventionFigure } from "../report/figures/invention.ts";
import { findingsOf } from "../report/findings.ts";
import { type Language, localeOf } from "../report/labels.ts";
import { leaderboardMarkdown, markdown } from "../report/markdown.ts";
import { asidesOf, headlineTitle } from "./home.ts";
import { SITE_LABELS } from "./labels.ts";
import type { Headline, SiteRound } from "./rounds.ts";

const READMES: Record<Language, string> = { en: "README.md", pt: "LEIAME.md" };
const FIGURE = "docs/invencao.svg";

/** The formatter leaves what is between these marks alone. */
const COMPUTED = /(<!-- deno-fmt-ignore-start -->\n)[^]*?(\n<!-- deno-fmt-ignore-end -->)/;
const NOT_PROSE = /```[^]*?```|`[^`]*`|\]\([^)]*\)|CC\s+BY\s+4\.0/g;
const FIGURE_IN_PROSE = /(?<![\d.])\d+[.,]\d{1,2}(?!\.?\d)|\d+ ?%/;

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
  for (const [language, name] of Object.entries(READMES) as [Language, string][]) {
    const path = join(folder, name);
    const text = readUserText(path);
    assertNoTypedFigure(text, path);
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

function assertNoTypedFigure(text: string, path: string): void {
  if (!COMPUTED.test(text)) {
    throw new InputError(
      `${path} has no place for the findings. Mark one with the lines ` +
        "<!-- deno-fmt-ignore-start --> and <!-- deno-fmt-ignore-end -->",
    );
  }
  const [typed] = FIGURE_IN_PROSE.exec(text.replace(COMPUTED, "").replace(NOT_PROSE, "")) ?? [];
  if (typed === undefined) return;
  throw new InputError(
    `${path} states ${typed} outside its computed part, where nothing would keep it true. ` +
      "Leave it out, or link to the page that has it",
  );
}
