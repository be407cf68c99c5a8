export {
  AGREEMENT_MEASURES,
  type AgreementMeasure,
  agreementWithLabels,
  type GradedAnswer,
  isSetAside,
  type Label,
  type LabelAgreement,
  LabelSchema,
  readLabels,
  type Tally,
} from "./agreement.ts";
export { type AlignedRun, type Alignment, alignWords } from "./alignment.ts";
export { createEvaluator3 } from "./evaluator.ts";
export { type Rule, RULES } from "./rules.ts";
export { agreementWithTrail, type TrailComparison, type TrailOutcome } from "./trail_agreement.ts";
