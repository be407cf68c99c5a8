import { z } from "zod";

/** Files of a GitHub repository at one commit, each by its path and hash. */
export const PinSetSchema = z.looseObject({
  repositorio: z.string(),
  commit: z.string(),
  sha256: z.record(z.string(), z.string()),
  /** Files whose only known hash is their git blob id. They are obtained on request alone. */
  git_blob: z.record(z.string(), z.string()).optional(),
});
export type PinSet = z.infer<typeof PinSetSchema>;
