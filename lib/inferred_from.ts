// The schemas and lists that public types are inferred from, so that the reference can show every
// type in full. They are exported as types only: their values are no part of the API.
export type { CHANGE_KINDS } from "./aggregate/changes.ts";
export type { DIMENSIONS, RATES } from "./aggregate/measures.ts";
export type { INVALID_CAUSES } from "./aggregate/study_rates.ts";
export type { BANK_DESIGNS } from "./items/designs.ts";
export type { ModelDefinitionSchema } from "./providers/definition.ts";
export type { AggregatesSchema } from "./records/aggregates.ts";
export type {
  BankIdentitySchema,
  ItemASchema,
  ItemBSchema,
  ItemCSchema,
  ItemDSchema,
  ItemESchema,
  ItemFSchema,
  ItemGSchema,
  ItemSchema,
  ScopeSchema,
  TriageSchema,
} from "./records/bank.ts";
export type { EVALUATOR_AUTHORS } from "./records/evaluator_name.ts";
export type { ToolCallRecordSchema } from "./records/grounding.ts";
export type { HeldOutModelSchema } from "./records/held_out.ts";
export type { EvaluationSchema, ExecutionSchema } from "./records/manifest.ts";
export type { OutcomeSchema, UsageSchema } from "./records/outcome.ts";
export type {
  JudgeTallySchema,
  PublishedFiguresSchema,
  QuotedFiguresSchema,
} from "./records/published.ts";
export type { TokensSchema } from "./records/raw_answer.ts";
export type { IncompleteModelSchema, SealSchema } from "./records/seal.ts";
export type {
  ABSTENTION_REASONS,
  CITATION_TEXTS,
  CitationSchema,
  EVALUATOR_VERSIONS,
  EvidenceSchema,
  GradeSchema,
  POSTURES,
  RULINGS,
  VERDICT_NAMES,
} from "./records/verdict.ts";
export type {
  answerIdentityShape,
  FALSE_KINDS,
  ITEM_KINDS,
  MODES,
  MODULES,
  NOTA_TASKS,
  StratumSchema,
  TASKS,
  TRIAGE_CATEGORIES,
} from "./records/vocabulary.ts";
export type { LANGUAGES } from "./report/labels.ts";
export type { AGREEMENT_MEASURES, LabelSchema } from "./score/agreement.ts";
