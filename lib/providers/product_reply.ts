// The answer in what an `http` product sends back: plain text, JSON, or a stream of events.
import { createParser } from "eventsource-parser";
import { parsedIfJson } from "../base/json.ts";
import { withoutAccents } from "../base/text.ts";
import { meaningOfStop } from "../records/stop_words.ts";
import { classify, ProviderError } from "./errors.ts";
import type { FunctionReply } from "./function_target.ts";
import type { JsonObject } from "./target.ts";

/** A reply in which the entry finds no answer. The message quotes nothing of it but field names. */
export class UnreadableReply extends Error {}

/** The answer at the path `given`, in a reply or in each event. A stream's end is its `rawStop`. */
export function readReply(
  reply: string,
  contentType: string,
  given: string | undefined,
  marksItsEnd: boolean,
): FunctionReply {
  const events = eventsOf(reply, contentType);
  if (!events) return { text: textAt(reply, given) };
  const isAiSdk = events.some(({ data }) => AI_SDK_EVENT.test(String(Object(data).type)));
  const path = given ?? (isAiSdk ? "delta" : undefined);
  const readings = withoutCommentary(events).map((event) => readEvent(event, path));
  const pieces = piecesOf(readings);
  const rest = readings.slice(Math.max(0, readings.lastIndexOf(pieces.at(-1)!)));
  const hasEnded = rest.some(({ isEnd }) => isEnd);
  if (!hasEnded && (marksItsEnd || readings.some((one) => one.promisesEnd))) throw cutStream();

  const reason = rest.findLast((one) => one.reason)?.reason ?? "stop";
  const stop = stopOf(reason);
  // Where the path is not the user's, it cannot be what is wrong.
  const isEmptyAnswer = stop !== "fim" ||
    events.some(({ name, data }) => (name ?? Object(data).type) === "start-step" && !given);
  // A stray `data: connected` among objects is no answer.
  const isMisread = readings.filter(({ lacksPath }) => lacksPath).length >= pieces.length;
  if (isMisread && !isEmptyAnswer) throw noTextAt(given, events.map(({ data }) => data));
  return {
    text: joined(pieces.map(({ text = "" }) => text)),
    stop,
    ...hasEnded && { rawStop: reason },
  };
}

/** The text at a path. With no path, the reply itself must be the text. */
function textAt(reply: string, path: string | undefined): string {
  const body = parsedIfJson(reply);
  const found = valuesAlong(body, path).at(-1);
  if (body === reply && /^\s*(\[\s*)?\{\s*"/.test(reply)) {
    throw new UnreadableReply("The reply is JSON that was cut.");
  }
  if (typeof found === "string") return found;
  if (path === undefined && typeof body !== "object") return reply;
  throw noTextAt(path, [body]);
}

/** The id in the reply that opens a session. */
export function idAt(reply: string, path: string | undefined): string {
  const found = valuesAlong(parsedIfJson(reply), path).at(-1);
  const id = Number.isSafeInteger(found) ? String(found) : textAt(reply, path).trim();
  if (id === "") throw new UnreadableReply("The reply holds no id.");
  return id;
}

const PATHS_SHOWN = 6;

/** Says that a path leads to no text in these values, and which paths do. */
function noTextAt(path: string | undefined, values: readonly unknown[]): UnreadableReply {
  const fault = path === undefined
    ? 'The reply is JSON, and the entry has no "caminhoResposta".'
    : `The reply has no text at "caminhoResposta" ${path}.`;
  const paths = [...new Set(values.flatMap((one) => pathsToTexts(one)))].filter(Boolean);
  const shown = paths.slice(0, PATHS_SHOWN).join(", ");
  return new UnreadableReply(shown ? `${fault} It has text at ${shown}.` : fault);
}

function pathsToTexts(value: unknown, path: string[] = []): string[] {
  if (typeof value === "string") return [path.join(".")];
  return Object.entries(value ?? {}).slice(0, PATHS_SHOWN)
    .flatMap(([name, one]) => pathsToTexts(one, [...path, name]));
}

/** The values on the way down a path such as `dados.0.texto`, from `body` to the one that it names. */
function valuesAlong(body: unknown, path = ""): unknown[] {
  const values = [body];
  for (const step of path.replace(/^\$(?=[.[])/, "").match(/[^.[\]]+/g) ?? []) {
    const value = values.at(-1);
    values.push(
      Array.isArray(value) && /^-\d+$/.test(step)
        ? value.at(Number(step))
        : typeof value === "object" && (value as JsonObject | null)?.[step],
    );
  }
  return values;
}

// Taking the framing off a stream: server-sent events, JSON lines, or the Vercel AI SDK's.

interface StreamEvent {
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
function cutStream(): ProviderError {
  return new ProviderError("transient", "The stream was cut before its end");
}

/** A reply's events, if it is a stream. Servers mislabel streams, so the body decides first. */
function eventsOf(reply: string, type: string): StreamEvent[] | undefined {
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

// Which events are the answer's pieces. No standard names them: the words are those of the model
// APIs, the AI SDK, LangChain, Dify and AG-UI, with their Portuguese forms.

/** They match in a kind such as `tool-input-delta`. */
const words = (list: string): RegExp => new RegExp(`(?<![a-z])(${list})(?![a-z])`);
const TOOL = words("tools?|function|mcp|ferramentas?");
const ASIDE = words(
  "reasoning|think(ing)?|thoughts?|analysis|commentary|raciocinio|pensamento|meta(data|dados)?|" +
    "status|progress|ping|heartbeat|keep-?alive|usage|sources?|fontes?|citations?|title|titulo|" +
    "suggestions?|sugestoes|debug|log|audio|user|human|system",
);
const FAILURE = words("error|erro|failed|failure|falha|exception|abort(ed)?|cancell?ed|timeout");
const PIECE = words("delta|chunk|token|stream|text|texto|content|answer|resposta");
const END =
  /(^| )((message|response|stream|workflow|run|chat)[-_.])?(done|end|stop|close|finish(ed)?|complete(d)?|incomplete|final|fim)( |$)/;
/** Events of the protocols that always mark their end. */
const PROMISES_END =
  /(^| )(start-step|text-start|message-start|response\.created|(run|workflow)-started)( |$)/;
const END_MARK = /^\[(DONE|END)\]$/;
const AI_SDK_EVENT = /^(start|finish|start-step|(text|reasoning)-(start|delta))$/;

const KIND_FIELDS = "type event kind event_type eventType tipo evento tipo_evento channel phase"
  .split(" ");
const REASON_FIELDS = [
  "finish_reason",
  "finishReason",
  "stop_reason",
  "done_reason",
  "choices.0.finish_reason",
  "candidates.0.finishReason",
  "delta.stop_reason",
  "response.incomplete_details.reason",
];

/** What one event says. */
interface Reading {
  kind: string;
  /** Absent from an event that is not part of the answer. */
  text?: string;
  /** It is an object that could hold a piece, but no path says where. */
  lacksPath?: boolean;
  reason?: string;
  isEnd: boolean;
  promisesEnd: boolean;
}

/** The Responses API says once, as a message opens, that it is not the answer. */
function withoutCommentary(events: StreamEvent[]): StreamEvent[] {
  const items = events.map(({ data }) => Object(Object(data).item));
  const asides = new Set(items.filter(({ phase }) => phase === "commentary").map(({ id }) => id));
  return events.filter(({ data }) => !asides.has(Object(data).item_id ?? null));
}

/** @throws {ProviderError} If the event is an error. */
function readEvent({ name, data, isText }: StreamEvent, path: string | undefined): Reading {
  const fields: JsonObject = typeof data === "object" ? Object(data) : {};
  const along = isText ? [data] : valuesAlong(data, path);
  const holders = [fields, ...along.slice(1, -1).map((one): JsonObject => Object(one))];
  const kind = kindOf([name, ...holders.flatMap((one) => KIND_FIELDS.map((field) => one[field]))]);
  const about = `${kind} ${kindOf(holders.map(({ role }) => role))}`;
  // A product may recover from a tool's error.
  if (TOOL.test(about)) return { kind, isEnd: false, promisesEnd: false };

  const error = fields.error || fields.erro || fields.errorText;
  const isMarked = typeof data === "string" && /^\[ERROR?\]/.test(data);
  if (error || isMarked || FAILURE.test(`${kind} ${kindOf([fields.status])}`)) {
    const failure = classify(fields.error ? fields : error || fields.response || data || kind);
    failure.message = `The stream reported an error: ${failure.message}`;
    throw failure;
  }
  const reason = REASON_FIELDS.map((field) => valuesAlong(fields, field).at(-1))
    .find((one) => typeof one === "string" && one !== "") as string | undefined;
  const isMark = !isText && typeof data === "string" && END_MARK.test(data);
  const isAside = ASIDE.test(about) || holders.some(({ thought }) => thought === true);
  const isEnd = isMark || reason !== undefined || fields.done === true || END.test(kind);
  // As in `event: end` with `data: ok`.
  const isFiller = isMark || (typeof data === "string" && END.test(kind));
  const promisesEnd = PROMISES_END.test(kind) || fields.done === false ||
    fields.object === "chat.completion.chunk" || Array.isArray(fields.candidates) ||
    valuesAlong(fields, "choices.0.finish_reason").at(-1) === null;
  const text = along.at(-1);
  return {
    kind,
    text: typeof text === "string" && !isAside && !isFiller ? text : undefined,
    lacksPath: !path && typeof data === "object" && !isAside && !isEnd,
    reason,
    isEnd,
    promisesEnd,
  };
}

/** An event's names as one text, in small letters and with hyphens. `message` is SSE's default. */
function kindOf(names: readonly unknown[]): string {
  const texts = names.filter((name) => typeof name === "string" && name !== "message");
  const words = [...new Set(texts)].join(" ").replace(/([a-z])([A-Z])/g, "$1-$2");
  return withoutAccents(words).replaceAll("_", "-").toLowerCase();
}

/** What tells the answer's kind of event from another that has text, surest first. */
const LIKELIER = [
  (kind: string) => !END.test(kind),
  (kind: string) => kind === "" || PIECE.test(kind),
  (kind: string) => /delta|chunk|token/.test(kind),
];

/** The events of the one kind that carries the answer. Joining two kinds could add anything to it. */
function piecesOf(readings: readonly Reading[]): Reading[] {
  const withText = readings.filter(({ text }) => text !== undefined);
  let kinds = [...new Set(withText.filter(({ text }) => text).map(({ kind }) => kind))];
  for (const isLikelier of LIKELIER) if (kinds.some(isLikelier)) kinds = kinds.filter(isLikelier);
  if (kinds.length > 1) {
    const names = kinds.map((kind) => kind || "message").join(", ");
    throw new UnreadableReply(
      `Events of several kinds have text, and any could be the answer: ${names}.`,
    );
  }
  return kinds.length === 0 ? withText : withText.filter(({ kind }) => kind === kinds[0]);
}

/** Some products send all the text so far in each event, or all of it again in the last. */
function joined(texts: readonly string[]): string {
  const pieces = texts.filter(Boolean);
  const [last = "", before] = [pieces.at(-1), pieces.slice(0, -1).join("")];
  const grows = pieces.every((piece, index) => piece.startsWith(pieces[index - 1] ?? ""));
  return grows || last.trim() === before.trim() ? last : before + last;
}

function stopOf(reason: string): FunctionReply["stop"] {
  const stop = meaningOfStop(reason);
  if (stop === "fim" || stop === "max_tokens" || stop === "recusa") return stop;
  throw new ProviderError("transient", `The stream ended with "${reason}", not a whole answer`);
}
