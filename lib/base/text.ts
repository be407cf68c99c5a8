/** Orders text by code unit, so that output is the same in every locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Text with LF line ends and composed accents. */
export function normalizeText(text: string): string {
  return text.replace(/\r\n?/g, "\n").normalize("NFC");
}

/** "Ação" as "Acao". */
export function withoutAccents(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "");
}

/** A name as it is compared: `" Paráfrase "` is `parafrase`, and `"Item ID"` is `item_id`. */
export function plainName(name: string): string {
  return withoutAccents(name).replace(/\p{Cf}/gu, "").toLowerCase()
    .split(/[^\p{L}\d]+/u).filter(Boolean).join("_");
}

/** Text from a file or a model, made safe for a terminal: control characters show as escapes. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

/** A text cut to `length` with a mark at its end, if it is longer. No half character is left. */
export function clip(text: string, length: number, mark = "…"): string {
  return text.length <= length ? text : text.slice(0, length).toWellFormed() + mark;
}

/** As {@linkcode clip}, with the ellipsis counted in `length`. */
export function clipToFit(text: string, length: number): string {
  return text.length <= length ? text : clip(text, length - 1);
}

/** A count with its noun: "1 answer", "17,100 answers". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A function that works out its value once for each text, and then gives that same value. */
export function remembering<T, Text extends string = string>(
  valueOf: (text: Text) => T,
): (text: Text) => T {
  const known = new Map<Text, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) known.set(text, value = valueOf(text));
    return value;
  };
}

/** As {@linkcode remembering}, for objects. A value is kept only as long as its object. */
export function rememberingWeakly<Key extends object, Value>(
  valueOf: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, valueOf(key));
    return known.get(key)!;
  };
}

/** A sheet's name for a column, counted from 0: "A" to "Z", then "AA". */
export function columnLetters(index: number): string {
  const before = index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1);
  return before + String.fromCharCode(65 + index % 26);
}
