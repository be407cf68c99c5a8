import { sha256 } from "../base/hash.ts";
import { withoutAccents } from "../base/text.ts";
import type { ToolDefinition } from "../providers/target.ts";

const LONGEST_NAME = 64;
const MARK_LENGTH = 8;

/** What every model API takes: ASCII letters, digits, `_` and `-`, and no digit or `-` first. */
function plainName(name: string): string {
  return withoutAccents(name).replace(/[^\w-]/g, "_")
    .replace(/^(?![a-z_])/i, "_");
}

/**
 * A source's tools by the names under which they are offered. MCP allows names that the model APIs
 * refuse; one that they accept is never changed.
 */
export function byOfferedName(tools: readonly ToolDefinition[]): Map<string, ToolDefinition> {
  const distinct = new Map(tools.map((tool) => [tool.name, tool]));
  const alike = Map.groupBy(distinct.keys(), plainName);
  return new Map(Array.from(distinct, ([name, tool]) => {
    const plain = plainName(name);
    const isFree = plain === name || alike.get(plain)?.length === 1;
    if (isFree && plain.length <= LONGEST_NAME) return [plain, tool];
    const mark = `_${sha256(name).slice(0, MARK_LENGTH)}`;
    return [plain.slice(0, LONGEST_NAME - mark.length) + mark, tool];
  }));
}
