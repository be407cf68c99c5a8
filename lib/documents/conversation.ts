// What the assistant said in a list of chat messages.
import { z } from "zod";
import { parsedIfJson } from "../base/json.ts";
import { normalizeText } from "../base/text.ts";

/** Where the usual formats say who speaks: OpenAI's and its like, ShareGPT's, exports of chats. */
const SPEAKER = ["role", "from", "sender", "author", "speaker"];
const BODY = ["content", "parts", "text", "value", "message", "refusal"];
/** A turn with one of these may show nothing. */
const CALLS = ["tool_calls", "toolCalls", "function_call"];

const FieldsSchema = z.record(z.string(), z.unknown());
const PartSchema = z.object({
  type: z.string().optional(),
  text: z.unknown().optional(),
  thought: z.boolean().optional(),
});

const ASSISTANT = /^(assistant|model|ai|gpt|bot|chatbot|assistente)$/i;
const OTHERS = /^(user|human|system|developer|tool|function(_call)?|observation|usu[aá]rio)$/i;
/** A list of messages that is not JSON: cut short by a sheet, or as Python prints it. */
const UNPARSED = /^\s*\[\s*\{[^]*["'](role|from)["']\s*:/;

/**
 * The assistant's turns, if a value is a conversation or holds one as JSON. Any other is one text.
 * It is not whole if it has a message that may be anyone's, or whose text was not found.
 */
export function turnsIn(
  value: unknown,
): { texts: string[]; isConversation: boolean; isWhole: boolean } {
  const list = typeof value === "string" && /^\s*[[{]/.test(value) ? parsedIfJson(value) : value;
  if (typeof list === "string" && UNPARSED.test(list)) {
    return { texts: [], isConversation: true, isWhole: false };
  }
  const { messages: inner = list, role } = fieldsOf(list);
  const messages = (Array.isArray(inner) ? inner : role ? [list] : []).map(messageIn);
  if (!messages.some(({ fields, role }) => isKnown(role) || Array.isArray(list) && fields.role)) {
    return { texts: [textOf(value)], isConversation: false, isWhole: true };
  }
  const own = messages.filter(({ role }) => ASSISTANT.test(role)).map(({ fields }) => fields);
  return {
    texts: own.map((fields) =>
      BODY.map((name) => [fields[name]].flat().map(shownIn).filter(Boolean).join("\n\n"))
        .find(Boolean) ?? ""
    ).filter(Boolean),
    isConversation: true,
    // What has a type and no role is a tool's call or result, or reasoning.
    isWhole: messages.every(({ fields, role }) => role ? isKnown(role) : fields.type) &&
      own.every((fields) => [...BODY, ...CALLS].some((name) => name in fields)),
  };
}

const isKnown = (role: string): boolean => ASSISTANT.test(role) || OTHERS.test(role);

function fieldsOf(value: unknown): Record<string, unknown> {
  return value instanceof Object ? FieldsSchema.safeParse(value).data ?? {} : {};
}

function messageIn(value: unknown): { role: string; fields: Record<string, unknown> } {
  const outer = fieldsOf(value);
  // LangChain has the role in `type`, and may keep the rest in `data`.
  const fields = { ...fieldsOf(outer.data), ...outer };
  const named = SPEAKER.map((name) => fields[name]).find((one) => typeof one === "string");
  const typed = typeof fields.type === "string" ? fields.type : "";
  return { role: named ?? (/^(ai|assistant|human|user)$/.test(typed) ? typed : ""), fields };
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
