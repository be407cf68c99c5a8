import type { Mode } from "../../records/vocabulary.ts";
import type { Interval } from "../../stats/intervals.ts";
import type { Language } from "../labels.ts";
import { EXPLORER_LABELS } from "./browser/labels.ts";
import { en } from "./labels_en.ts";
import { type PageLabels, pt } from "./labels_pt.ts";
import { type Markup, markup } from "./markup.ts";

/** The page's words and numbers in one language. */
export interface Voice {
  labels: PageLabels;
  modes: Record<Mode, string>;
  /** Stands where a figure could not be computed. */
  noFigure: Markup;
  number(value: number, digits?: number): string;
  percent(rate: number): string;
  range(interval: Interval | null, digits: number): string | null;
  /** An interval of rates, in points. */
  percentRange(interval: Interval | null, digits: number): string | null;
  day(isoDate: string): string;
}

export function voiceOf(language: Language): Voice {
  const labels = { pt, en }[language];
  const { locale, modes } = EXPLORER_LABELS[language];
  const number = (value: number, digits = 0): string =>
    value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const range = (interval: Interval | null, digits: number): string | null =>
    interval && interval.map((end) => number(end, digits)).join(interval[0] < 0 ? " … " : "–");
  return {
    labels,
    modes,
    noFigure: markup`<span role="img" aria-label="${labels.noFigure}">—</span>`,
    number,
    percent: (rate) => `${number(100 * rate, 1)}%`,
    range,
    percentRange: (rates, digits) => range(rates && [100 * rates[0], 100 * rates[1]], digits),
    day: (isoDate) => language === "pt" ? isoDate.split("-").reverse().join("/") : isoDate,
  };
}
