/** Orders text by code unit, so that output is the same in every locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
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

/** A count with its noun: "1 answer", "17,100 answers". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

const { charCodeAt } = String.prototype;

/**
 * `text.charCodeAt(at)`, for loops over whole answers. V8 stores strings in many ways, and looks the
 * method up again for every character once a loop has met them all.
 */
export function unitAt(text: string, at: number): number {
  return charCodeAt.call(text, at);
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
