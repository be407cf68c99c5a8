import type { Language } from "../labels.ts";
import type { Markup } from "./markup.ts";
import type { Report } from "./render.ts";
export type PageFigures = Record<"round" | "evaluators" | "study" | "heldOut", Markup[]>;
export function drawFigures(_r: Report, _l: Language): Promise<PageFigures> {
  return Promise.resolve({ round: [], evaluators: [], study: [], heldOut: [] });
}
