import { z } from "zod";

const CountsSchema = z.record(z.string(), z.int());
export type Counts = z.infer<typeof CountsSchema>;

const ModeCountsSchema = z.looseObject({
  tarefas: z.record(z.string(), CountsSchema),
  estratos: z.record(z.string(), CountsSchema),
  total_julgamentos: z.int(),
});
export type ModeCounts = z.infer<typeof ModeCountsSchema>;

/** `agregados.json`: the published counts and, from this project, the leaderboard over them. */
export const AggregatesSchema = z.looseObject({
  rodada: z.string(),
  gerado_em: z.string().optional(),
  dataset_versao: z.string(),
  itens_versao: z.string(),
  por_modelo: z.record(z.string(), z.looseObject({ modo: z.record(z.string(), ModeCountsSchema) })),
  placar: z.record(z.string(), z.unknown()).optional(),
});
export type Aggregates = z.infer<typeof AggregatesSchema>;
export type CountsByModel = Aggregates["por_modelo"];
