// Keeps `npm install --global GIT_URL` working. To prepare its clone, npm runs `npm install` there,
// which inherits --global: a link to the clone replaces the package's folder, with the Deno in it.
// npm then unpacks through the link, deletes the clone, and reports success. Any script that builds
// at install sets this off, and the library cannot be committed, since it holds the key.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { env } from "node:process";
import manifest from "../../package.json" with { type: "json" };
import { projectPath, realPath } from "../base/files.ts";

const npm = (...args: string[]): string =>
  execFileSync(env.npm_node_execpath!, [env.npm_execpath!, ...args], { encoding: "utf8" }).trim();

/** The link, if this is npm's clone and it is being installed with --global. */
export function globalLink(): string | undefined {
  const clone = realPath(projectPath(""));
  if (!/[\\/]_cacache[\\/]tmp[\\/]git-clone\w+$/.test(clone)) return undefined;
  const folder = join(
    npm("prefix", "--global"),
    Deno.build.os === "windows" ? "" : "lib",
    "node_modules",
    manifest.name,
  );
  return realPath(folder) === clone ? folder : undefined;
}

/** Puts the package's folder back in place of that link. */
export function undoGlobalLink(folder: string): void {
  // The inner install has this variable. It needs its link until it ends, and `prepare` runs again.
  if (env._PACOTE_NO_PREPARE_) return;
  Deno.removeSync(folder);
  const deno = `deno@${manifest.optionalDependencies.deno}`;
  npm("install", "--no-global", "--no-save", "--include=optional", "--prefix", folder, deno);
}
