import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import type { z } from "zod";
import { InputError, messageOf } from "../base/errors.ts";
import { expandHome } from "../base/home.ts";
import { validate } from "../base/json.ts";
import { warnOfIdleFlag } from "./output.ts";

/** A flag. One without a `value` is a switch. */
export interface Flag<T> {
  /** The value's name in the help, such as `DIR`. */
  value?: string;
  help: string;
  /** Receives the flag's text, `true` for a switch, or `undefined` when it is absent. */
  schema: z.ZodType<T>;
}

/** The parsed value of each of some flags. */
export type FlagValues<F> = { [Name in keyof F]: F[Name] extends Flag<infer T> ? T : never };

/** What {@linkcode defineCommand} takes. */
export interface CommandDefinition<F extends Record<string, Flag<unknown>>> {
  name: string;
  summary: string;
  /** The arguments of a typical call, without the command's name. */
  example: string;
  /** The name in the help of the arguments that are not flags. Without it, they are refused. */
  operands?: string;
  flags: F;
  /** Returns the exit code, or nothing for 0. */
  run(flags: FlagValues<F>, operands: string[]): Promise<number | void> | number | void;
}

export interface Command {
  summary: string;
  /** Parses the arguments, does the work, and returns the exit code. */
  run(args: readonly string[]): Promise<number>;
}

/** Makes a command with typed flags and `--help`. */
export function defineCommand<F extends Record<string, Flag<unknown>>>(
  definition: CommandDefinition<F>,
): Command {
  return {
    summary: definition.summary,
    async run(args) {
      const { given, operands } = parse(definition, args);
      if (given.help) {
        console.log(helpText(definition));
        return 0;
      }
      const values = Object.entries(definition.flags).map(([name, flag]) => {
        if (given[name] === undefined && !flag.schema.safeParse(undefined).success) {
          throw new InputError(
            `--${name} ${flag.value} is required. See ${definition.name} --help`,
          );
        }
        return [name, validate(flag.schema, withHome(flag, given[name]), `--${name}`)];
      });
      return await definition.run(Object.fromEntries(values) as FlagValues<F>, operands) ?? 0;
    },
  };
}

function withHome(flag: Flag<unknown>, given: unknown): unknown {
  const takesPath = /DIR|FILE/.test(flag.value ?? "");
  if (!takesPath || typeof given !== "string") return given;
  return given.startsWith("@") ? `@${expandHome(given.slice(1))}` : expandHome(given);
}

function parse<F extends Record<string, Flag<unknown>>>(
  { name: command, flags, operands }: CommandDefinition<F>,
  args: readonly string[],
): { given: Record<string, unknown>; operands: string[] } {
  const options: ParseArgsOptionsConfig = { help: { type: "boolean", short: "h" } };
  for (const [name, flag] of Object.entries(flags)) {
    options[name] = { type: flag.value ? "string" : "boolean" };
  }
  try {
    // npm users type `--` before the flags, and `deno task` passes it on.
    const flagged = args.slice(args[0] === "--" ? 1 : 0);
    const allowPositionals = operands !== undefined;
    const { values, positionals, tokens } = parseArgs({
      args: flagged,
      options,
      allowPositionals,
      tokens: true,
    });
    for (const token of tokens) {
      if (token.kind !== "option" || (token.value ?? true) === values[token.name]) continue;
      warnOfIdleFlag(`${token.name} ${token.value}`, `before another --${token.name}`);
    }
    return { given: values, operands: positionals };
  } catch (error) {
    throw new InputError(`${messageOf(error).split(/\.\s/)[0]}. See ${command} --help`);
  }
}

function helpText<F extends Record<string, Flag<unknown>>>(command: CommandDefinition<F>): string {
  const rows = Object.entries(command.flags)
    .map(([name, flag]) => [`--${name} ${flag.value ?? ""}`, flag.help] as const);
  const width = Math.max(0, ...rows.map(([usage]) => usage.length));
  const call = [command.name, "[flags]", command.operands].filter(Boolean).join(" ");
  return [
    command.summary,
    "",
    `Usage: bncc-benchmark ${call}   (in a checkout: deno task ${command.name})`,
    "",
    ...rows.map(([usage, help]) => `  ${usage.padEnd(width)}  ${help}`),
    "",
    `Example: deno task ${command.name} ${command.example}`.trimEnd(),
  ].join("\n");
}
