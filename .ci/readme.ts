// Writes the README's table and figure from the committed results; with --check, fails if stale.
import {
  buildLeaderboard,
  leaderboardMarkdown,
  readCommittedResults,
  scatterFigure,
} from "bncc-benchmark";
import { LATEST_EVALUATOR } from "bncc-benchmark/core";

const TABLE = /(<!-- deno-fmt-ignore-start -->\n)[^]*?(\n<!-- deno-fmt-ignore-end -->)/;
const options = { language: "en" } as const;
const leaderboard = buildLeaderboard(
  readCommittedResults("oficial-seca-2026-08", LATEST_EVALUATOR),
);
const table = leaderboardMarkdown(leaderboard, options).text;

const readme = Deno.readTextFileSync("README.md");
if (!TABLE.test(readme)) throw new Error("README.md has no place for the table");
const files = {
  "README.md": readme.replace(TABLE, (_, start, end) => `${start}\n${table}\n${end}`),
  "docs/dispersao.svg": (await scatterFigure(leaderboard, options)).svg,
};

for (const [path, text] of Object.entries(files)) {
  if (!Deno.args.includes("--check")) Deno.writeTextFileSync(path, text);
  else if (Deno.readTextFileSync(path) !== text) {
    console.error(`${path} is stale. Run: deno run -A .ci/readme.ts`);
    Deno.exitCode = 1;
  }
}
