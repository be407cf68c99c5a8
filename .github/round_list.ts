// Keeps resultados/rodadas.sha256. Run it at the root of the work tree:
//   deno run -A .github/round_list.ts add ROUND      lists a sealed round that passes its check
//   deno run -A .github/round_list.ts check [BASE]   holds the list to git, and to that commit's list
import { parseChecksums, readChecksums } from "../lib/base/hash.ts";
import { CheckError, InputError } from "../lib/base/errors.ts";
import { exitCodeOf, print } from "../lib/cli/output.ts";
import { listRound } from "../lib/rounds/publish.ts";
import { DEFAULT_RESULTS, openRound } from "../lib/rounds/folder.ts";
import { forbiddenChanges, ROUND_LIST } from "../lib/published/round_list.ts";

const LIST = `${DEFAULT_RESULTS}/${ROUND_LIST}`;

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

async function main([action, argument]: string[]): Promise<number> {
  if (action === "check") check(argument);
  else if (action === "add" && argument) {
    await listRound(openRound(argument));
    print(`${argument} is in ${LIST}. Commit both`);
  } else throw new InputError("Usage: round_list.ts add ROUND | check [BASE]");
  return 0;
}

Deno.exit(await exitCodeOf(() => main(Deno.args)));
