// Fails if git tracks, or would push, anything private. Run it at the root of a work tree:
// deno run -A held-out-tools/guard.ts
import { Buffer } from "node:buffer";
import { dirname, join, posix, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { BenchmarkError, CheckError, InputError, UnavailableError } from "../lib/base/errors.ts";
import { exists, statOf, writeAtomically } from "../lib/base/files.ts";
import { exitCodeOf, print, progress } from "../lib/cli/output.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { loadBank } from "../lib/items/bank_file.ts";
import { HeldOutReportSchema } from "../lib/records/held_out.ts";
import { isRawAnswerFile, streamRawAnswers } from "../lib/rounds/folder.ts";
import { loadAnswerKey } from "../lib/sources/load_key.ts";
import type { Bank } from "../lib/tasks/all.ts";
import { readLedger } from "./ledger.ts";
import { drawSet, markOf, privateBank, REHEARSAL_SECRET } from "./private_set.ts";
import {
  openVault,
  publicBankReference,
  publishedBanksBesides,
  readRedacted,
  type Vault,
  VAULT_FILES,
} from "./vault.ts";

const VAULT_PART = new RegExp(
  `(?<=^|/)(${Object.values(VAULT_FILES).join("|").replaceAll(".", "\\.")})(/|$)`,
);
const RESULT_FILE = /(^|\/)held-?out[^/]*\.(jsonl?|csv)$/i;

/** What gives a vault's file away under any name, even quoted inside a notebook. */
const TRACES = new Map([
  ["a private item's id", new RegExp(`${markOf(false)}-[0-9a-f]{12}`)],
  ["a secret", new RegExp(`segredo\\W{1,8}(?!${REHEARSAL_SECRET})[0-9a-f]{64}`)],
  ["a line of a real ledger", /"evento\W{3,8}(envio|publicacao)\W[^\n]{0,60}"ensaio\W{2,4}false/],
]);

/**
 * What must not be tracked in a work tree, one line each. No line quotes a file.
 *
 * @param joining Files that are about to be tracked.
 */
export async function findLeaks(
  root: string,
  key?: AnswerKey,
  joining: readonly string[] = [],
): Promise<string[]> {
  const tracked = git(root, "ls-files", "-z").toString().split("\0").filter(Boolean);
  const files = [...new Set([...tracked, ...joining])];
  const leaks = files.flatMap((file) => {
    const path = join(root, file);
    if (!statOf(path)?.isFile) return [];
    const text = Buffer.from(Deno.readFileSync(path)).toString("latin1");
    const faults = tracesIn(text);
    if (RESULT_FILE.test(file) && !isAllowlisted(text)) faults.push("more than the allowlist");
    return faults.map((what) => `${file}: holds ${what}`);
  });
  leaks.push(
    ...leaksInGit(root).filter((leak) => !leaks.includes(leak)).map((leak) =>
      `${leak}, in the index or in a commit that is not yet pushed`
    ),
  );

  const vaults = new Set(files.flatMap((file) => {
    const part = VAULT_PART.exec(file);
    return part ? [file.slice(0, part.index)] : [];
  }));
  for (const prefix of vaults) {
    const own = files.filter((file) => file.startsWith(prefix)).map((f) => f.slice(prefix.length));
    const folder = join(root, prefix);
    try {
      await assertRehearsal(folder, own, key);
    } catch (error) {
      if (error instanceof UnavailableError) warnOfNoData(folder);
      else if (error instanceof BenchmarkError) {
        leaks.push(
          `${posix.normalize(prefix)}: a vault, and no provable rehearsal: ${error.message}`,
        );
      } else throw error;
    }
  }
  return leaks;
}

function warnOfNoData(folder: string): void {
  if (Deno.env.get("BNCC_EXIGIR_DADOS")) {
    throw new UnavailableError(`${folder}: cannot be drawn again without the data. Run dados`);
  }
  progress(
    `${folder}: the secret is public and the commitment holds, but without the pinned data ` +
      "the set was not drawn again",
  );
}

/** The text must be as it was written: a repeated field would parse, and could hide anything. */
function isAllowlisted(text: string): boolean {
  try {
    const value: unknown = JSON.parse(text);
    const bare = (json: string): string => json.replace(/\s/g, "");
    return HeldOutReportSchema.safeParse(value).success &&
      bare(JSON.stringify(value)) === bare(text);
  } catch {
    return false;
  }
}

function tracesIn(text: string): string[] {
  return [...TRACES].filter(([, trace]) => trace.test(text)).map(([what]) => what);
}

/** A push carries what was once committed, even if the file has since been cleaned or deleted. */
function leaksInGit(root: string): string[] {
  const plain = ["--patch", "--unified=0", "--text", "--no-prefix", "--no-color", "--no-ext-diff"];
  const unpushed = ["--exclude=refs/stash", "--all", "--not", "--remotes"];
  const patches = [
    git(root, "diff", "--cached", ...plain),
    git(root, "log", "--format=", ...plain, "--diff-merges=first-parent", ...unpushed),
  ].flatMap((output) => output.toString("latin1").split("\ndiff --git "));
  const leaks = patches.flatMap((patch) => {
    const [header = "", ...added] = patch.split("\n").filter((line) => line.startsWith("+"));
    const file = header.slice("+++ ".length).trimEnd();
    return tracesIn(added.join("\n")).map((what) => `${file}: holds ${what}`);
  });
  return [...new Set(leaks)];
}

function git(root: string, ...args: string[]): Buffer {
  const { success, stdout } = new Deno.Command("git", { args, cwd: root }).outputSync();
  if (!success) throw new InputError(`${root} is not in a git work tree`);
  return Buffer.from(stdout);
}

const GUARD = "held-out-tools/guard.ts";
const GUARD_COMMAND = `deno run -q --allow-read --allow-env --allow-run=git ${GUARD}`;

/** In a clone, has git run the guard before each push, and says what changed or is left to do. */
export function guardPushes(root: string): string | undefined {
  if (!exists(join(root, ".git")) || !exists(join(root, GUARD))) return;
  const pathOf = (...flags: string[]): string =>
    resolve(root, git(root, "rev-parse", ...flags).toString().trim());
  const hook = pathOf("--git-path", "hooks/pre-push");
  if (exists(hook) && Deno.readTextFileSync(hook).includes(GUARD)) return;
  // Hooks that are kept elsewhere may serve other repositories.
  if (exists(hook) || hook !== join(pathOf("--git-common-dir"), "hooks", "pre-push")) {
    return `warning: pushes are not guarded until ${hook} runs: ${GUARD_COMMAND}`;
  }
  // A git client may have no deno on its PATH, and npx leaves none there.
  const script = `#!/bin/sh
PATH="$PATH":'${dirname(Deno.execPath()).replaceAll("'", "'\\''")}'
command -v deno >/dev/null && exec ${GUARD_COMMAND}
echo "The leak guard needs deno. Put it on the PATH, or run: npx -y -p deno git push" >&2; exit 1
`;
  writeAtomically(hook, script, { mode: 0o755 });
  return `Wrote ${hook}, so that git runs the leak guard before each push`;
}

const { rounds: ROUNDS, ...FIXED_FILES } = VAULT_FILES;

/**
 * Refuses a folder unless it is a rehearsal and nothing more: the public secret, the set that this
 * secret draws, a ledger of that set, and answers to its prompts.
 *
 * @param files The folder's tracked files, relative to it.
 * @param key Default: the one in use.
 * @throws {UnavailableError} If all holds that can be checked without the pinned data.
 */
async function assertRehearsal(
  folder: string,
  files: readonly string[],
  key?: AnswerKey,
): Promise<void> {
  const stray = files.find((file) =>
    !isAnswerFile(file) && !Object.values<string>(FIXED_FILES).includes(file)
  );
  if (stray) throw new CheckError(`${stray} is no part of a rehearsal`);
  const untracked = [VAULT_FILES.secret, VAULT_FILES.set].find((file) => !files.includes(file));
  if (untracked) throw new CheckError(`nothing proves it a rehearsal without its ${untracked}`);
  // A real vault does not open inside a work tree.
  const vault = openVault(folder);
  if (!vault.set.ensaio) throw new CheckError("its secret is not the rehearsal's");
  readLedger(vault);

  const paths = files.filter(isAnswerFile).map((file) => join(vault.folder, file));
  const answers = readRedacted(vault.folder, () => [...streamRawAnswers(paths)]);
  const ids = new Set(vault.set.itens.map(({ id }) => id));
  const foreign = answers.find(({ answer }) =>
    !ids.has(answer.item_id) || answer.itens_versao !== markOf(true)
  );
  if (foreign) throw new CheckError(`${foreign.place} is not about the rehearsal's set`);

  const { itens } = await drawAgain(vault, key).catch((error: unknown) => {
    // The guard runs with no permission to download what the cache lacks.
    throw error instanceof Deno.errors.NotCapable ? new UnavailableError(error.message) : error;
  });
  const prompts = new Map(itens.map(({ id, parafrases }) => [id, parafrases]));
  const reworded = answers.find(({ answer }) =>
    prompts.get(answer.item_id)?.[answer.parafrase] !== answer.prompt
  );
  if (reworded) throw new CheckError(`${reworded.place} is not one of the rehearsal's prompts`);
}

async function drawAgain(vault: Vault, key?: AnswerKey): Promise<Bank> {
  key ??= await loadAnswerKey();
  const mirrored = await loadBank(publicBankReference(vault), key);
  const others = await publishedBanksBesides(mirrored, key, true);
  const drawn = drawSet(REHEARSAL_SECRET, key, mirrored, others);
  // The evaluator has no part in the draw. Opening the vault has checked its commitment.
  const { itens, plano } = vault.set;
  const isSame = isDeepStrictEqual(drawn.itens, itens) &&
    isDeepStrictEqual({ ...drawn.plano, avaliador_versao: plano.avaliador_versao }, plano);
  if (isSame) return privateBank(drawn, key, mirrored);
  throw new CheckError("its set is not the one that the public secret draws");
}

function isAnswerFile(file: string): boolean {
  const [first, , name = "", ...deeper] = file.split("/");
  return first === ROUNDS && isRawAnswerFile(name) && deeper.length === 0;
}

async function main(): Promise<number> {
  const leaks = await findLeaks(Deno.cwd());
  const remedy = 'Untrack these, take them out of every commit, and see "After a leak" in';
  if (leaks.length === 0) print("No private held-out data is tracked");
  else progress(`${leaks.join("\n")}\n${remedy} docs/held-out.md`);
  return Number(leaks.length > 0);
}

if (import.meta.main) Deno.exit(await exitCodeOf(main));
