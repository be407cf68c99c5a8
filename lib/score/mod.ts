export { createScorer, scoreAnswers, type ScoreOptions, type Scorer } from "./score_answers.ts";
export * from "./v3/mod.ts";
