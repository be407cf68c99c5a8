// Apart from the schemas, so that a page can name a stage without carrying zod.

/** Educação Infantil, Ensino Fundamental and Ensino Médio. */
export const STAGES = ["EI", "EF", "EM"] as const;
