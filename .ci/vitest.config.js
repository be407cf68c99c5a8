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
  // `deno test` sets no time limit, and many tests start whole commands.
  test: {
    include: ["{lib,held-out-tools}/**/*_test.ts"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
};
