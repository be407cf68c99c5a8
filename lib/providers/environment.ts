import { parseEnv } from "node:util";
import { exists } from "../base/files.ts";
import { readUserText } from "../base/user_text.ts";

/** Variables by name: the source of keys and base URLs. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** The variables of a `.env` file, if there is one, under those of the process. */
export function readEnvironment(path = ".env"): Environment {
  // Python users often have a folder named .env.
  const isFile = exists(path) && !Deno.statSync(path).isDirectory;
  const ofProcess = Object.entries(Deno.env.toObject()).filter(([, value]) => value !== "");
  return { ...(isFile ? parseEnv(readUserText(path)) : {}), ...Object.fromEntries(ofProcess) };
}
