import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

export default {
  root,
  resolve: {
    alias: [
      { find: /^bncc-benchmark$/, replacement: `${root}lib/mod.ts` },
      { find: /^bncc-benchmark\/(\w+)$/, replacement: `${root}lib/$1.ts` },
    ],
  },
  test: {
    // Enough to show that the suite is written for vitest: hooks, skips, matchers, commands, servers.
    include: [
      "lib/cli/command_test.ts",
      "lib/rounds/import_test.ts",
      "lib/core_test.ts",
      "lib/run/run_round_test.ts",
      // Vitest would pass over a file that is gone.
    ].filter((path) => statSync(root + path)),
    // `deno test` sets no time limit.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
};
