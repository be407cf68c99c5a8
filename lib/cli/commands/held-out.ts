import { projectPath } from "../../base/files.ts";
import type { Delegate } from "../command.ts";
import { interruption } from "../interruption.ts";

// The held-out tool is a program of its own, which the library must not import.
export default {
  summary: "The private set: iniciar, executar, pontuar, verificar",
  async start(args) {
    const config = ["--config", projectPath("deno.json")];
    const tool = projectPath("held-out-tools/main.ts");
    const child = new Deno.Command(Deno.execPath(), {
      args: ["run", "--quiet", "--no-prompt", ...config, "-P=models", tool, ...args],
    }).spawn();
    using cleanup = new DisposableStack();
    interruption(cleanup).addEventListener("abort", () => child.kill("SIGINT"));
    return (await child.status).code;
  },
} satisfies Delegate;
