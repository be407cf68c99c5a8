import { join } from "node:path";
import { InputError } from "./errors.ts";

/** A path with its leading `~` expanded, which a shell leaves alone after `=`, `,` or a quote. */
export function expandHome(path: string): string {
  if (!/^~([\\/]|$)/.test(path)) return path;
  const home = Deno.env.get("HOME") || Deno.env.get("USERPROFILE");
  if (home) return join(home, path.slice(1));
  throw new InputError(`${path}: HOME is not set, so ~ names no folder. Give the full path`);
}
