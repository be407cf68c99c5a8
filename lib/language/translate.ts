// The one way to say something in Portuguese or in English.

export const LANGUAGES: readonly Language[] = ["pt", "en"];
/** Brazilian Portuguese or English. */
export type Language = "pt" | "en";

/** What every figure and table takes. */
export interface LanguageOptions {
  /** Default: `"pt"`. */
  language?: Language;
}

export type Translation = readonly [pt: string, en: string];
export type Dictionary = Record<string, Translation>;

const TAGS = ["pt-BR", "en-US"] as const;

/** One side of a translation, as it stands. */
export function inLanguage([pt, en]: Translation, language: Language): string {
  return language === "pt" ? pt : en;
}

/** The name by which `Intl` knows a language. */
export function languageTag(language: Language): string {
  return inLanguage(TAGS, language);
}

/** Takes a label's name, or a translation. Fills in each `{name}`. Of `one|many`, `count` chooses. */
export type Translate<Name extends string = never> = (
  label: Name | Translation,
  values?: Record<string, string | number>,
) => string;

export function translatorOf<Name extends string = never>(
  language: Language,
  labels?: Record<Name, Translation>,
): Translate<Name> {
  const named = new Map(Object.entries<Translation>(labels ?? {}));
  // Making a format takes far longer than using it, and many texts have no number.
  let format: Intl.NumberFormat | undefined;
  const write = (value: string | number = ""): string =>
    typeof value === "string"
      ? value
      : (format ??= new Intl.NumberFormat(languageTag(language))).format(value);
  return (label, values = {}) => {
    const found = typeof label === "string" ? named.get(label) : label;
    if (!found) return String(label);
    const [one = "", many = one] = inLanguage(found, language).split("|");
    return (values.count === 1 ? one : many).replace(
      /\{(\w+)\}/g,
      (_, key: string) => write(values[key]),
    );
  };
}
