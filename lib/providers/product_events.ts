// Takes the framing off a streamed reply: server-sent events, JSON lines, or the Vercel AI SDK's.
import { createParser } from "eventsource-parser";
import { parsedIfJson } from "../base/json.ts";
import { ProviderError } from "./errors.ts";
import { UnreadableReply } from "./product_reply.ts";

/** One event of a stream. */
export interface StreamEvent {
  /** What the framing calls it, if anything. */
  name?: string;
  /** An object, or else a piece of text. */
  data: unknown;
  /** The framing itself says that `data` is text, whatever path the entry gives. */
  isText?: boolean;
}

const SSE_START =
  /^\s*((message:\s+)?data:|event:|(id|retry):.*\s+(data|event|id|retry):|:.*\s+(:|data:|event:))/;
const SSE_FIELD = /^(data:|event:|:)/m;
const EVENT_WITHOUT_DATA = /(?<=^|\n\r?\n)event:.*(?=\r?\n\r?\n)/g;
/** Hand-written servers may end each event with one line break. */
const OBJECT_WITHOUT_BLANK_LINE = /^data: ?\{".*\}\r?\n(?=data: ?(\{"|\[DONE\]))/gm;
/** Up to version 4, the AI SDK wrote a code, a colon and JSON on each line. */
const AI_SDK_START = /^([03g]:"|[28]:\[|[9bdefh]:\{")/;
const AI_SDK_NAMES: Record<string, string> = { 3: "error", f: "start-step", d: "finish" };
const OBJECT_START = /^\s*\{\s*"/;

/** The failure of a stream that stopped early. Another try may bring all of it. */
export function cutStream(): ProviderError {
  return new ProviderError("transient", "The stream was cut before its end");
}

/** A reply's events, if it is a stream. Servers mislabel streams, so the body decides first. */
export function eventsOf(reply: string, type: string): StreamEvent[] | undefined {
  const isSse = type.includes("event-stream");
  const isLines = /nd-?json|jsonl|json-?lines/.test(type);
  if (reply.trim() === "" && (isSse || isLines)) throw cutStream();
  if (SSE_START.test(reply) || (isSse && SSE_FIELD.test(reply))) return serverSentEvents(reply);
  const lines = reply.split(/\r?\n/).filter((line) => line.trim() !== "");
  const [first = ""] = lines;
  if (AI_SDK_START.test(first)) return lines.map(aiSdkEvent);
  const startsWithObject = OBJECT_START.test(first) && parsedIfJson(first) !== first;
  const hasMore = lines.length > 1 || Object(parsedIfJson(first)).done === false;
  if (isLines || (startsWithObject && (isSse || hasMore))) {
    return lines.map((line) => ({ data: wholeJson(line) }));
  }
}

function serverSentEvents(reply: string): StreamEvent[] {
  const events: { event?: string; data: string }[] = [];
  const parser = createParser({
    onEvent: (event) => events.push(event),
    onError({ field, value }) {
      // Flowise opens each event with `message:`, which holds nothing.
      if (field === "message" && !value) return;
      // A browser drops such a line, and with it part of the answer.
      throw /[\r\n]$/.test(reply)
        ? new UnreadableReply("The stream has a line that belongs to no event.")
        : cutStream();
    },
  });
  // Some servers leave out the last blank line, and send an `error` or `end` with no data.
  const parted = reply.replace(OBJECT_WITHOUT_BLANK_LINE, "$&\n");
  parser.feed(`${parted}\n\n`.replace(EVENT_WITHOUT_DATA, "$&\ndata:"));
  const last = events.at(-1)?.data;
  if (last === undefined || !/([\r\n}]|\[DONE\])$/.test(reply)) throw cutStream();
  if (AI_SDK_START.test(events[0]!.data)) {
    return events.map(({ data }) => data === "[DONE]" ? { data } : aiSdkEvent(data.trim()));
  }
  // A piece such as `5` or `"Sim"` is plain text, unless every piece is quoted.
  const isQuoted = events.every(({ event = "message", data }) =>
    /^(".*"|\{.*\}|\[DONE\]|)$/s.test(data) || (event !== "message" && event !== events[0]!.event)
  );
  return events.map(({ event: name, data }) => ({
    name,
    data: OBJECT_START.test(data) || /^(\{\}|\[\s*\{\s*".*)$/s.test(data)
      ? wholeJson(data)
      : isQuoted && data.startsWith('"')
      ? parsedIfJson(data)
      : data,
  }));
}

function aiSdkEvent(line: string): StreamEvent {
  const [code, data] = [line.charAt(0), wholeJson(line.slice(2))];
  return code === "0" ? { data, isText: true } : { name: AI_SDK_NAMES[code] ?? "metadata", data };
}

function wholeJson(text: string): unknown {
  const value = parsedIfJson(text);
  if (value === text) throw cutStream();
  return value;
}
