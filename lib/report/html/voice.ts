import { isLabelName, type LabelName, type Language, type Locale, localeOf } from "../labels.ts";

export type Label = readonly [pt: string, en: string];
export type Labels = Record<string, Label>;

/** A locale that knows some more labels. */
export interface Voice<Name extends string> extends Locale {
  say(name: Name | LabelName, values?: Record<string, string | number>): string;
  /** For names that only some values have, or that come from a stored file. */
  sayIfKnown(name: string): string | undefined;
}

export function voiceOf<Name extends string>(
  language: Language,
  labels: Record<Name, Label>,
): Voice<Name> {
  const locale = localeOf({ language });
  const own = new Map(Object.entries<Label>(labels));
  const sayIfKnown = (name: string): string | undefined =>
    own.get(name)?.[language === "pt" ? 0 : 1];
  return {
    ...locale,
    sayIfKnown,
    say(name, values = {}) {
      const text = sayIfKnown(name)?.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
      return text ?? (isLabelName(name) ? locale.say(name, values) : name);
    },
  };
}
