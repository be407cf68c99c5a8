// The answer in a stream's events: which of them are its pieces, and whether all of it came.
import { withoutAccents } from "../base/text.ts";
import { meaningOfStop } from "../records/stop_words.ts";
import { classify } from "./classify.ts";
import { ProviderError } from "./errors.ts";
import type { FunctionReply } from "./function_target.ts";
import { cutStream, type StreamEvent } from "./product_events.ts";
import { noTextAt, UnreadableReply, valuesAlong } from "./product_reply.ts";
import type { JsonObject } from "./target.ts";

// No standard names these events. The words are those of the model APIs, the AI SDK, LangChain,
// Dify and AG-UI, with their Portuguese forms. They match in a kind such as `tool-input-delta`.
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
  /(^| )(start-step|text-start|message-start|response\.created|run-started)( |$)/;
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

/** Reads the streams of one product, whose pieces of text are at `path` in each event. */
export function streamReader(given: string | undefined): (events: StreamEvent[]) => FunctionReply {
  // A product that has marked one stream's end marks them all.
  let marksItsEnd = false;
  return (events) => {
    const isAiSdk = events.some(({ data }) => AI_SDK_EVENT.test(String(Object(data).type)));
    const path = given ?? (isAiSdk ? "delta" : undefined);
    const readings = withoutCommentary(events).map((event) => readEvent(event, path));
    const pieces = piecesOf(readings);
    const rest = readings.slice(Math.max(0, readings.lastIndexOf(pieces.at(-1)!)));
    const hasEnded = rest.some(({ isEnd }) => isEnd);
    const promisesEnd = readings.some(({ promisesEnd }) => promisesEnd);
    marksItsEnd ||= hasEnded;
    if (!hasEnded && (marksItsEnd || promisesEnd)) throw cutStream();

    const stop = stopOf(rest.findLast(({ reason }) => reason)?.reason);
    // Where the path is not the user's, it cannot be what is wrong.
    const isEmptyAnswer = stop !== "fim" ||
      events.some(({ name, data }) => (name ?? Object(data).type) === "start-step" && !given);
    // A stray `data: connected` among objects is no answer.
    const isMisread = readings.filter(({ lacksPath }) => lacksPath).length >= pieces.length;
    if (isMisread && !isEmptyAnswer) throw noTextAt(given, events.map(({ data }) => data));
    return { text: joined(pieces.map(({ text = "" }) => text)), stop };
  };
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

/** The events of the one kind that carries the answer. Joining two kinds could add anything to it. */
function piecesOf(readings: readonly Reading[]): Reading[] {
  const withText = readings.filter(({ text }) => text !== undefined);
  let kinds = [...new Set(withText.filter(({ text }) => text).map(({ kind }) => kind))];
  for (
    const isLikelier of [
      (kind: string) => !END.test(kind),
      (kind: string) => kind === "" || PIECE.test(kind),
      (kind: string) => /delta|chunk|token/.test(kind),
    ]
  ) if (kinds.some(isLikelier)) kinds = kinds.filter(isLikelier);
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

function stopOf(reason = "stop"): FunctionReply["stop"] {
  const stop = meaningOfStop(reason);
  if (stop === "fim" || stop === "max_tokens" || stop === "recusa") return stop;
  throw new ProviderError(
    "transient",
    `The stream ended with "${reason}", not with a whole answer`,
  );
}
