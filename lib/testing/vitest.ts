// What `deno.json` maps "vitest" to, so that tests written for vitest run under `deno test`.
import * as runner from "node:test";
import {
  type ExpectStatic,
  GLOBAL_EXPECT,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  setState,
} from "@vitest/expect";
import * as chai from "chai";

chai.use(JestExtend);
chai.use(JestChaiExpect);
chai.use(JestAsymmetricMatchers);

export const expect = chai.expect as unknown as ExpectStatic;
Object.defineProperty(globalThis, GLOBAL_EXPECT, { value: expect, configurable: true });
setState({ assertionCalls: 0 }, expect);

// node:test would swallow these: a file that throws halfway, or a failed property that nobody
// awaited, would pass. Kept from it, they reach Deno, which fails the file.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => event.stopImmediatePropagation());
}
// As under vitest. With code 0, it would pass every test that was still to run.
Deno.exit = (code) => chai.assert.fail(`A test called exit(${code})`);

type Body = () => void | Promise<void>;
type Declare = (name: string, body: Body) => void;

function skippable(
  declare: (name: string, options: { skip: boolean }, body: Body) => unknown,
): Declare & { skipIf(skip: boolean): Declare } {
  const skipIf = (skip: boolean): Declare => (name, body) => void declare(name, { skip }, body);
  return Object.assign(skipIf(false), { skipIf });
}

export const describe = skippable(runner.describe);
export const it = skippable(runner.it);
export const { before: beforeAll, after: afterAll } = runner;
