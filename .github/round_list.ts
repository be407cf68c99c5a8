// Keeps resultados/rodadas.sha256. Run it at the root of the work tree:
//   deno run -A .github/round_list.ts add ROUND      checks a sealed round, lists it and stages it
//   deno run -A .github/round_list.ts check [BASE]   holds the list to git, and to that commit's list
//   deno run -A .github/round_list.ts cache          writes July's and August's cached verdicts again
import { join } from "node:path";
import { findLeaks } from "../held-out-tools/guard.ts";
import { CheckError, InputError } from "../lib/base/errors.ts";
import { exists, writeAtomically } from "../lib/base/files.ts";
import { parseChecksums, readChecksums, sha256OfFile } from "../lib/base/hash.ts";
import { writeJson } from "../lib/base/json.ts";
import { exitCodeOf, print, progress } from "../lib/cli/output.ts";
import { cacheName, packResults } from "../lib/published/cached_verdicts.ts";
import {
  forbiddenChanges,
  listFiles,
  ROUND_LIST,
  shippedFolder,
} from "../lib/published/round_list.ts";
import { OFFICIAL_ROUNDS } from "../lib/published/rounds.ts";
import { DEFAULT_RESULTS, isSealed, openRound } from "../lib/rounds/folder.ts";
import { loadRound } from "../lib/rounds/round.ts";
import { hashRoundFiles } from "../lib/rounds/seal.ts";
import { describeScoring, isRepeatable, storedScoring } from "../lib/rounds/verdicts.ts";
import { verifyRound } from "../lib/rounds/verify.ts";

const LIST = `${DEFAULT_RESULTS}/${ROUND_LIST}`;
const IGNORED = ".gitignore";

function git(...args: string[]): string {
  const { success, stdout, stderr } = new Deno.Command("git", { args }).outputSync();
  if (success) return new TextDecoder().decode(stdout);
  throw new InputError(`git ${args[0]}: ${new TextDecoder().decode(stderr).trim()}`);
}

function check(base?: string): void {
  const list = readChecksums(LIST) ?? {};
  const tracked = git("-C", DEFAULT_RESULTS, "ls-files", "-z").split("\0")
    .filter((path) => path.includes("/"));
  const hadList = base && git("ls-tree", "--name-only", base, "--", LIST) !== "";
  const before = hadList ? parseChecksums(git("show", `${base}:${LIST}`), `${base}:${LIST}`) : {};
  const faults = [
    ...forbiddenChanges(before, list),
    ...tracked.filter((path) => !list[path]).map((path) => `${path}: is tracked, and not listed`),
    ...Object.keys(list).filter((path) => !tracked.includes(path))
      .map((path) => `${path}: is listed, and not tracked`),
  ];
  if (faults.length > 0) throw new CheckError(`${LIST}:\n${faults.join("\n")}`);
  print(`${LIST} lists every tracked round${hadList ? `, and keeps each entry of ${base}` : ""}`);
}

/** Nothing changes unless the round verifies and the leak guard passes. */
async function add(name: string): Promise<void> {
  const round = openRound(name);
  if (!isSealed(round)) throw new CheckError(`${round.folder} is not sealed. Run publicar first`);
  const scoring = storedScoring(round);
  if (scoring && !isRepeatable(scoring)) {
    throw new CheckError(`${describeScoring(round, scoring)}. Only today's can be listed`);
  }
  const { status, detail } = await verifyRound(round);
  if (status !== "passed") throw new CheckError(`${name} was not listed: ${detail}`);
  const files = hashRoundFiles(round);
  const paths = Object.keys(files).map((file) => `${DEFAULT_RESULTS}/${name}/${file}`);
  const isInGit = exists(".git");
  const leaks = isInGit ? await findLeaks(Deno.cwd(), undefined, paths) : [];
  if (leaks.length > 0) throw new CheckError(`${name} was not listed:\n${leaks.join("\n")}`);
  listFiles(round.folder, files);
  if (isInGit) {
    const rules = exists(IGNORED) ? Deno.readTextFileSync(IGNORED).trimEnd().split(/\r?\n/) : [];
    const rule = `!/${DEFAULT_RESULTS}/${name}/`;
    if (!rules.includes(rule)) writeAtomically(IGNORED, [...rules, rule, ""].join("\n"));
    // Never forced, so that the rules that keep a vault out still hold.
    git("add", "--", IGNORED, LIST, ...paths);
  }
  print(`${name} is in ${LIST}${isInGit ? ", and staged. The leak guard found nothing" : ""}`);
  progress("Next: site --readme");
}

/** A new revision of the evaluator needs this. */
async function cache(): Promise<void> {
  for (const name of OFFICIAL_ROUNDS) {
    const round = await loadRound(name);
    // Fails without the raw answers, where the results would be the old cache itself.
    round.answers();
    const [folder, file] = [shippedFolder(name), cacheName(round.evaluator)];
    writeJson(join(folder, file), packResults(round.results()));
    listFiles(folder, { [file]: sha256OfFile(join(folder, file)) });
    print(join(folder, file));
  }
}

/** Runs a command line, and returns its exit code. */
export function main([action, argument]: string[]): Promise<number> {
  return exitCodeOf(async () => {
    if (action === "check") check(argument);
    else if (action === "add" && argument) await add(argument);
    else if (action === "cache") await cache();
    else throw new InputError("Usage: round_list.ts add ROUND | check [BASE] | cache");
    return 0;
  });
}

if (import.meta.main) Deno.exit(await main(Deno.args));
