import { DEFAULT_RESULTS } from "../rounds/folder.ts";

/** A command with its flags, to be typed as it is. The default `--resultados` is left out. */
export function commandLine(name: string, flags: Record<string, string>): string {
  const words = Object.entries(flags)
    .filter(([flag, value]) => flag !== "resultados" || value !== DEFAULT_RESULTS)
    .map(([flag, value]) =>
      `--${flag} ${/^[\w./~-]+$/.test(value) ? value : JSON.stringify(value)}`
    );
  return [name, ...words].join(" ");
}
