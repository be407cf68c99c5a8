import { projectPath } from "../lib/base/files.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import type { RoundFolder } from "../lib/rounds/folder.ts";
import { loadRoundBank, roundBankReference } from "../lib/rounds/round_bank.ts";
import { loadAnswerKey } from "../lib/sources/load_key.ts";

const WAYS_OUT = ["net", "run", "ffi"] as const;

/**
 * Does a command's work where nothing private can leave the machine, and returns its exit code.
 *
 * The public data that the work needs is brought into the cache first, with the vault still shut.
 * A process that may start others then repeats its command in one that is denied the network and
 * subprocesses. Any other process, that one included, gives up what it has and does the work.
 */
export async function offline(
  round: RoundFolder,
  work: (key: AnswerKey) => Promise<void>,
): Promise<number> {
  const key = await loadAnswerKey();
  if (roundBankReference(round) !== undefined) await loadRoundBank(round, key);

  if (Deno.permissions.querySync({ name: "run" }).state !== "granted") {
    for (const name of WAYS_OUT) Deno.permissions.revokeSync({ name });
    await work(key);
    return 0;
  }
  const args = [
    ...["run", "--quiet", "--no-prompt", "--cached-only", "--config", projectPath("deno.json")],
    ...["--allow-read", "--allow-write", "--allow-env"],
    ...WAYS_OUT.map((name) => `--deny-${name}`),
    Deno.mainModule,
    ...Deno.args,
  ];
  const { code } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  return code;
}
