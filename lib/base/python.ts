import { UnavailableError } from "./errors.ts";

// Windows often has only the last two. deno.json lets commands run all three.
const NAMES = ["python3", "python", "py"];

/**
 * The command that starts Python 3 here.
 *
 * @throws {UnavailableError} If there is none.
 */
export async function findPython(): Promise<string> {
  for (const name of NAMES) {
    try {
      const { stdout } = await new Deno.Command(name, { args: ["--version"] }).output();
      if (new TextDecoder().decode(stdout).startsWith("Python 3")) return name;
    } catch {
      // Not installed under this name.
    }
  }
  throw new UnavailableError(`Python 3 was not found as ${NAMES.join(", ")}`);
}
