import { Command as Parser, CommanderError, InvalidArgumentError, Option } from "commander";
import type { z } from "zod";
import config from "../../deno.json" with { type: "json" };
import { InputError } from "../base/errors.ts";
import { expandHome } from "../base/files.ts";
import { validate } from "../base/json.ts";
import { exitCodeOf, print, warnOfIdleFlag } from "./output.ts";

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

type Flags = Record<string, Flag<unknown>>;

export interface Command<F extends Flags = Flags> {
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

/** A command that is another program, and reads its own arguments. */
export interface Delegate {
  summary: string;
  start(args: readonly string[]): Promise<number>;
}

/** Gives a command's `run` the types of its flags. */
export function defineCommand<F extends Flags>(command: Command<F>): Command {
  return command;
}

interface Program {
  name: string;
  /** The commands' names, under their headings in the help. */
  commands: Record<string, string[]>;
  load(name: string): Command | Promise<Command | Delegate>;
  example: string;
}

/** Runs the command that `line` names, and returns its exit code. */
export function runProgram(program: Program, line: readonly string[]): Promise<number> {
  return exitCodeOf(async () => {
    const [chosen, ...rest] = withoutDashes(line);
    const args = withoutDashes(rest);
    const root = rootParser(program);
    const isListing = [undefined, "--help", "-h"].includes(chosen);
    let work: (() => ReturnType<Command["run"]>) | undefined;
    for (const [heading, names] of Object.entries(program.commands)) {
      for (const name of names) {
        const parser = root.command(name).helpGroup(`${heading}:`);
        if (name !== chosen && !isListing) continue;
        const command = await program.load(name);
        parser.description(command.summary);
        if (isListing) continue;
        if ("start" in command) return await command.start(args);
        declare(command, parser, args);
        work = () => command.run(valuesOf(command, parser), parser.args);
      }
    }
    try {
      root.parse(chosen === undefined ? [] : [chosen, ...args], { from: "user" });
    } catch (error) {
      if (!(error instanceof CommanderError)) throw error;
      if (error.exitCode === 0) return 0;
      if (chosen === undefined) return 2;
      const fault = error.message.replace(/^error: |\.$/g, "").replace("\n", " ");
      throw new InputError(`${fault}. See ${program.name}${work ? ` ${chosen}` : ""} --help`);
    }
    if (!work) throw new InputError(`Give a command. See ${program.name} --help`);
    return await work() ?? 0;
  });
}

/** npm users type `--` before the flags, and `deno task` passes it on. */
function withoutDashes(args: readonly string[]): readonly string[] {
  return args.slice(args[0] === "--" ? 1 : 0);
}

function rootParser({ name, example }: Program): Parser {
  const write = (text: string): void => print(text.trimEnd());
  return new Parser(name)
    .usage("<command> [flags]")
    .version(config.version, "--version", "Print the version")
    .helpOption("-h, --help", "Print this help")
    .helpCommand(false)
    .addHelpText("after", `\nEach command has --help.\n\nExample: deno task ${example}`)
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({
      helpWidth: 100,
      subcommandTerm: (command) => command.name(),
      optionTerm: ({ flags }) => flags.replace(/<(.*)>/, "$1"),
    })
    .configureOutput({
      writeOut: write,
      writeErr: write,
      outputError: () => {},
      // To find out, commander would read variables that most tasks may not.
      getOutHasColors: () => false,
      getErrHasColors: () => false,
    });
}

function declare(command: Command, parser: Parser, args: readonly string[]): void {
  const { name, example, operands, flags } = command;
  parser.usage(`[flags]${operands ? ` ${operands}` : ""}   (in a checkout: deno task ${name})`)
    .addHelpText("after", `\nExample: deno task ${name} ${example}`);
  if (operands) parser.argument("[operands...]");
  for (const [name, flag] of Object.entries(flags)) parser.addOption(optionOf(name, flag, args));
}

function valuesOf(command: Command, parser: Parser): FlagValues<Flags> {
  return Object.fromEntries(
    Object.entries(command.flags).map(([name, flag]) => {
      const given = parser.getOptionValue(new Option(`--${name}`).attributeName());
      // Not commander's own check, which would come first and hide a misspelt flag.
      if (given === undefined && !flag.schema.safeParse(undefined).success) {
        throw new InputError(`--${name} ${flag.value} is required. See ${command.name} --help`);
      }
      return [name, flagValue(name, flag, given)];
    }),
  );
}

function optionOf(name: string, flag: Flag<unknown>, args: readonly string[]): Option {
  if (!flag.value) return new Option(`--${name}`, flag.help);
  return new Option(`--${name} <${flag.value}>`, flag.help)
    .argParser((text, earlier: string[] = []) => {
      // Or `--saida --json` would write a file called "--json".
      if (/^-./.test(text) && !args.includes(`--${name}=${text}`)) {
        throw new InvalidArgumentError(`If that is its value, write --${name}=${text}`);
      }
      return [...earlier, text];
    });
}

/** The last of the texts given for a flag is the one that counts. */
function flagValue(name: string, flag: Flag<unknown>, given?: true | string[]): unknown {
  if (!Array.isArray(given)) return validate(flag.schema, given, `--${name}`);
  const last = given.at(-1)!;
  for (const text of given) {
    if (text !== last) warnOfIdleFlag(`${name} ${text}`, `before another --${name}`);
  }
  return validate(flag.schema, withHome(flag, last), `--${name}`);
}

function withHome(flag: Flag<unknown>, text: string): string {
  if (!/DIR|FILE/.test(flag.value ?? "")) return text;
  return text.startsWith("@") ? `@${expandHome(text.slice(1))}` : expandHome(text);
}
