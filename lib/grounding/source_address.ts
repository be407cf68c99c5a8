import { InputError } from "../base/errors.ts";

/** Where the tools of `grounded` come from. */
export type SourceAddress =
  | { kind: "built-in" }
  | { kind: "http"; url: URL }
  | { kind: "stdio"; command: string; args: string[] }
  | { kind: "rest"; url: URL };

const BNCC_API = "https://api.bncc.dev";
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
/** Any other path may be a secret: some hosts put the token there. */
const PLAIN_PATH = /^(\/(mcp|api|v\d+))*\/?$/;

/** Reads the text of `--fonte`. Errors never repeat it, since it may hold a credential. */
export function parseSourceAddress(text = "embutida"): SourceAddress {
  if (text === "embutida") return { kind: "built-in" };
  if (text === "rest") return { kind: "rest", url: new URL(BNCC_API) };
  if (text.startsWith("rest:")) return { kind: "rest", url: parseUrl(text.slice("rest:".length)) };
  if (/^https?:/i.test(text)) return { kind: "http", url: parseUrl(text) };
  if (text.startsWith("stdio:")) {
    const [command, ...args] = splitCommand(text.slice("stdio:".length));
    if (command) return { kind: "stdio", command, args };
  }
  throw new InputError(
    '--fonte: expected embutida, the http(s) URL of an MCP server, "stdio:COMMAND ARGS", ' +
      "rest or rest:URL",
  );
}

/** A URL as records and messages show it: no user, query, unusual path or loopback port. */
export function publicUrl(url: URL): string {
  const host = LOOPBACK.includes(url.hostname) ? url.hostname : url.host;
  const path = PLAIN_PATH.test(url.pathname) ? url.pathname.replace(/\/$/, "") : "/…";
  return `${url.protocol}//${host}${path}`;
}

function parseUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new InputError("--fonte: not a valid http(s) URL");
}

/** Splits at spaces outside quotes. Nothing is expanded, and a backslash is only a backslash. */
function splitCommand(line: string): string[] {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(line.replace(QUOTED, ""))) {
    throw new InputError("--fonte: the command has a quote that is never closed");
  }
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(QUOTED, "$1$2"));
}
