// What a notebook's figures rest on, since it runs with or without outside data.
import { counted } from "../base/text.ts";
import { PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import type { Round } from "../rounds/round.ts";
import { Markdown, markdown } from "./markdown.ts";

/** A line for each round, in English: whether it came from raw answers or from stored results. */
export function originNote(...rounds: Round[]): Markdown {
  const lines = rounds.map((round) => markdown`> **${round.name}** ran from ${originOf(round)}.`);
  return new Markdown(lines.join("\n>\n"));
}

function originOf(round: Round): string {
  if (!round.hasAnswers) {
    const source = round.origin === "quoted" ? "bncc.dev's published figures" : "stored verdicts";
    return `${source}: no raw answer was read`;
  }
  const answers = `its ${counted(round.results().outcomes.length, "raw answer")}`;
  if (!round.published) return answers;
  const judge = round.results(PUBLISHED_EVALUATOR).judgeTallies ? "published totals" : "rulings";
  return `${answers}, with the judge's ${judge} for evaluator ${PUBLISHED_EVALUATOR}`;
}
