import { startLab } from "../../jupyter/environment.ts";
import { defineCommand } from "../command.ts";
import { switchFlag, wholeNumber } from "../flags.ts";
import { interruption } from "../interruption.ts";
import { progress } from "../output.ts";

export default defineCommand({
  name: "lab",
  summary: "Opens the notebooks in JupyterLab",
  example: "--porta 8899",
  flags: {
    porta: {
      value: "PORT",
      help: "The port, on 127.0.0.1 (default: 8888, or the next free one)",
      schema: wholeNumber(1).refine((port) => port < 65536, "expected at most 65535").optional(),
    },
    "sem-navegador": switchFlag("Print the address, and open no browser"),
    "allow-root": switchFlag("Let Jupyter run as root, as in a container"),
  },
  async run(flags) {
    using cleanup = new DisposableStack();
    const signal = interruption(cleanup);
    try {
      const args = [
        ...flags.porta ? [`--port=${flags.porta}`] : [],
        ...flags["sem-navegador"] ? ["--no-browser"] : [],
        ...flags["allow-root"] ? ["--allow-root"] : [],
      ];
      const lab = await startLab(args, { onProgress: progress, signal });
      const { success } = await lab.status;
      return signal.aborted ? 130 : success ? 0 : 1;
    } catch (error) {
      if (signal.aborted) return 130;
      throw error;
    }
  },
});
