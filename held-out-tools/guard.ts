// Fails if git tracks anything private. Run it at the root of a work tree:
// deno run -A held-out-tools/guard.ts
import { Buffer } from "node:buffer";
import { join, posix } from "node:path";
import { BenchmarkError, InputError, UnavailableError } from "../lib/base/errors.ts";
import { statOf } from "../lib/base/files.ts";
import { exitCodeOf, print, progress } from "../lib/cli/output.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { HeldOutReportSchema } from "../lib/records/held_out.ts";
import { markOf } from "./private_set.ts";
import { assertRehearsal } from "./rehearsal_proof.ts";
import { REHEARSAL_SECRET } from "./secret.ts";
import { VAULT_FILES } from "./vault.ts";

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

/** What must not be tracked in a work tree, one line each. No line quotes a file. */
export async function findLeaks(root: string, key?: AnswerKey): Promise<string[]> {
  const files = trackedFiles(root);
  const leaks = files.flatMap((file) => {
    const path = join(root, file);
    if (!statOf(path)?.isFile) return [];
    const text = Buffer.from(Deno.readFileSync(path)).toString("latin1");
    const faults = [...TRACES].filter(([, trace]) => trace.test(text)).map(([what]) => what);
    if (RESULT_FILE.test(file) && !isAllowlisted(text)) faults.push("more than the allowlist");
    return faults.map((what) => `${file}: holds ${what}`);
  });

  const vaults = new Set(files.flatMap((file) => {
    const part = VAULT_PART.exec(file);
    return part ? [file.slice(0, part.index)] : [];
  }));
  for (const prefix of vaults) {
    const own = files.filter((file) => file.startsWith(prefix)).map((f) => f.slice(prefix.length));
    const fault = await faultOfVault(join(root, prefix), own, key);
    if (fault) {
      leaks.push(`${posix.normalize(prefix)}: a vault, and no provable rehearsal: ${fault}`);
    }
  }
  return leaks;
}

async function faultOfVault(
  folder: string,
  files: string[],
  key?: AnswerKey,
): Promise<string | undefined> {
  try {
    await assertRehearsal(folder, files, key);
  } catch (error) {
    if (!(error instanceof BenchmarkError)) throw error;
    if (!(error instanceof UnavailableError)) return error.message;
    if (Deno.env.get("BNCC_EXIGIR_DADOS")) {
      throw new UnavailableError(`${folder}: cannot be drawn again without the data. Run dados`);
    }
    progress(
      `${folder}: the secret is public and the commitment holds, but without the pinned data ` +
        "the set was not drawn again",
    );
  }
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

function trackedFiles(root: string): string[] {
  const git = new Deno.Command("git", { args: ["ls-files", "-z"], cwd: root }).outputSync();
  if (!git.success) throw new InputError(`${root} is not in a git work tree`);
  return new TextDecoder().decode(git.stdout).split("\0").filter(Boolean);
}

async function main(): Promise<number> {
  const leaks = await findLeaks(Deno.cwd());
  if (leaks.length === 0) print("No private held-out data is tracked");
  else progress(`${leaks.join("\n")}\nUntrack these, and see "After a leak" in docs/held-out.md`);
  return Number(leaks.length > 0);
}

if (import.meta.main) Deno.exit(await exitCodeOf(main));
