import process from "node:process";

/** A running program, with piped stdin and stdout. */
export interface Child {
  process: Deno.ChildProcess;
  /** Kills it and whatever it started, and waits until it is gone. */
  end(): Promise<void>;
}

const HAS_GROUPS = Deno.build.os !== "windows";

/** How to kill each child that is still running, should this process exit first. */
const running = new Set<() => void>();
const killAll = (): void => running.forEach((kill) => kill());

/**
 * Starts a program with no shell between. It leads a process group of its own, since a launcher
 * such as `npx` or `sh` would otherwise leave the real program behind.
 */
export function startChild(
  [program = "", ...args]: readonly string[],
  options: Pick<Deno.CommandOptions, "env" | "clearEnv" | "stderr">,
): Child {
  const child = new Deno.Command(program, {
    ...options,
    args,
    stdin: "piped",
    stdout: "piped",
    detached: HAS_GROUPS,
  }).spawn();
  const kill = (): void => {
    try {
      if (HAS_GROUPS) process.kill(-child.pid, "SIGKILL");
      else child.kill("SIGKILL");
    } catch {
      // It has ended by itself.
    }
  };
  running.add(kill);
  addEventListener("unload", killAll);
  return {
    process: child,
    async end() {
      if (running.delete(kill)) kill();
      await child.status;
    },
  };
}
