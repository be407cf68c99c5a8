// What the assistant said in a list of chat messages.
import { z } from "zod";
import { parsedIfJson } from "../base/json.ts";
import { normalizeText } from "../base/text.ts";

const MessageSchema = z.object({
  role: z.string().optional(),
  /** What has this and no role is a tool's call or result, or reasoning. */
  type: z.unknown().optional(),
  content: z.unknown().optional(),
  parts: z.unknown().optional(),
});
const PartSchema = z.object({
  type: z.string().optional(),
  text: z.unknown().optional(),
  thought: z.boolean().optional(),
});

const ASSISTANT = /^(assistant|model|ai)$/i;
const OTHERS = /^(user|human|system|developer|tool|function)$/i;

/**
 * The assistant's turns, if a value is a conversation or holds one as JSON. Any other is one text.
 * It is not whole if it has a message that may be anyone's.
 */
export function turnsIn(
  value: unknown,
): { texts: string[]; isConversation: boolean; isWhole: boolean } {
  const list = typeof value === "string" && /^\s*\[\s*\{/.test(value) ? parsedIfJson(value) : value;
  const messages = Array.isArray(list) ? list.map((one) => MessageSchema.safeParse(one).data) : [];
  if (!messages.some((one) => one?.role)) {
    return { texts: [textOf(value)], isConversation: false, isWhole: true };
  }
  return {
    texts: messages.filter((one) => ASSISTANT.test(one?.role ?? "")).map((one) =>
      [one?.content || one?.parts].flat().map(shownIn).filter(Boolean).join("\n\n")
    ).filter(Boolean),
    isConversation: true,
    isWhole: messages.every((one) =>
      one?.role ? ASSISTANT.test(one.role) || OTHERS.test(one.role) : one?.type
    ),
  };
}

/** What a part shows: neither reasoning nor a tool's call. One of no known kind is read as JSON. */
function shownIn(part: unknown): string {
  const { type, text, thought } = PartSchema.safeParse(part).data ?? {};
  if (thought || /reasoning|thinking|tool|image|audio|file/.test(type ?? "")) return "";
  if (part instanceof Object && ("functionCall" in part || "toolUse" in part)) return "";
  return textOf(text ?? part);
}

function textOf(value: unknown): string {
  return normalizeText(typeof value === "string" ? value : value ? JSON.stringify(value) : "");
}
