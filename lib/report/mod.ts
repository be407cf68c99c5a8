export { answerKindsFigure } from "./figures/answer_kinds.ts";
export {
  evaluatorsFigure,
  type LeaderboardPair,
  refusalsFigure,
  roundsFigure,
} from "./figures/comparisons.ts";
export type { Figure } from "./figures/figure.ts";
export { heldOutFigure, powerFigure, type PowerPoint } from "./figures/held_out.ts";
export { notaFigure, paraphrasesFigure } from "./figures/nota.ts";
export { roundFigures } from "./figures/round_figures.ts";
export { costFigure, scatterFigure } from "./figures/scatters.ts";
export { modulesFigure, slicesFigure } from "./figures/slices.ts";
export { studyFigure } from "./figures/study.ts";
export type { Language, LanguageOptions } from "./labels.ts";
export { leaderboardMarkdown } from "./leaderboard_markdown.ts";
export { type Markdown, markdown, markdownTable, type MarkdownValue } from "./markdown.ts";
export { type NumberFormats, numberFormats } from "./numbers.ts";
