// `held-out.json`: all that is ever said in public of a private set. Unlike the other formats, it
// is strict and has no free text, since any field that slipped in could leak an item.
import { z } from "zod";
import { NameSchema } from "./vocabulary.ts";

/** `sem_evidencia` rules out a gap of this many points or more. */
export const HELD_OUT_MARGIN = 8;

/** The fewest private items whose result may be published. */
export const HELD_OUT_MINIMUM_ITEMS = 200;

const PointsSchema = z.int().min(-100).max(100);

const HeldOutModelSchema = z.strictObject({
  id: NameSchema,
  /** Score on public items minus score on private ones, in whole points. */
  gap: PointsSchema,
  /** Rounded outward. */
  ic95: z.tuple([PointsSchema, PointsSchema]),
  conclusao: z.enum(["memorizacao", "sem_evidencia", "inconclusivo"]),
});

/** One model's line of `held-out.json`. */
export type HeldOutModel = z.infer<typeof HeldOutModelSchema>;

/** The allowlist of `held-out.json`. */
export const HeldOutReportSchema = z.strictObject({
  formato: z.literal(1),
  rodada: NameSchema,
  /** A rehearsal: its secret is public, so it shows the method and proves nothing of a model. */
  ensaio: z.boolean(),
  /** The day on which the private items were last sent. */
  data: z.iso.date(),
  /** The salted hash of the set and its plan, published before any run. */
  compromisso: z.string().regex(/^[0-9a-f]{64}$/),
  /** What scored both sides. Results published before evaluators had revisions lack both fields. */
  avaliador_versao: z.literal("4").optional(),
  avaliador_revisao: z.int().positive().optional(),
  /** How many private items there are. */
  itens: z.int().min(HELD_OUT_MINIMUM_ITEMS),
  /** `simples` when there were too few models to compare each with the others. */
  testes: z.enum(["ambos", "simples"]),
  /** The mean gap of `modelos`, baselines included. It shows what they all memorized alike. */
  gap_medio: PointsSchema,
  /** The model that was named before the run, and so tested with almost no correction. */
  suspeito: NameSchema.optional(),
  modelos: z.array(HeldOutModelSchema).min(1),
}).refine(
  (report) => (report.avaliador_versao === undefined) === (report.avaliador_revisao === undefined),
  "avaliador_versao and avaliador_revisao go together",
);

/** The contents of `held-out.json`. */
export type HeldOutReport = z.infer<typeof HeldOutReportSchema>;
