import { Buffer } from "node:buffer";
import { unescape } from "node:querystring";
import {
  backoffMs,
  certificateFault,
  type Clock,
  retry,
  retryAfterMs,
  SYSTEM_CLOCK,
} from "../base/retry.ts";
import { BenchmarkError } from "../base/errors.ts";
import { SourceOutageError } from "../run/condition.ts";
import { publicUrl } from "./source_address.ts";

/** A failure on the way to a source, in words that are safe to print and to store. */
export class TransportFailure extends Error {}

/** The source is up, and asks for fewer requests. */
export class RateLimitFailure extends TransportFailure {}

/** The failure that an HTTP status stands for. */
export function httpFailure(status: number): TransportFailure {
  return new (status === 429 ? RateLimitFailure : TransportFailure)(`HTTP ${status}`);
}

/** Paces and retries the requests to one source. It is shared by every model of a run. */
export interface Channel {
  /** Waits until one more request may be sent. */
  turn(signal?: AbortSignal): Promise<void>;
  /** Slows every caller down, after a 429 with these headers. */
  throttle(headers: Headers): void;
  /** Tries until the source answers. @throws {SourceOutageError} If it never does. */
  persist<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T>;
}

export const REQUEST_TIMEOUT_MS = 60_000;
const ATTEMPTS = 5;
/** bncc.dev allows 60 requests a minute; the margin covers a handshake's burst. */
const PACED_INTERVAL_MS = 60_000 / 54;
/** bncc.dev names no wait. The pauses between the attempts must outlast its one-minute window. */
const THROTTLE_MS = 20_000;
const MAX_THROTTLE_MS = 120_000;

/** Whether a host is known to limit requests. Any other is paced from its first 429 on. */
export function isRateLimited({ hostname }: URL): boolean {
  return hostname === "bncc.dev" || hostname.endsWith(".bncc.dev");
}

export interface ChannelOptions {
  /** Whether to pace from the first request. Default: for bncc.dev alone. */
  paced?: boolean;
  clock?: Clock;
}

/** A channel to the source that messages call `name`. */
export function createChannel(
  name: string,
  { paced = false, clock = SYSTEM_CLOCK }: ChannelOptions = {},
): Channel {
  let nextAt = -Infinity;
  let queue: Promise<unknown> = Promise.resolve();
  const takeTurn = async (signal?: AbortSignal): Promise<void> => {
    signal?.throwIfAborted();
    // A 429 may push the time back during the wait.
    while (clock.now() < nextAt) await clock.sleep(Math.ceil(nextAt - clock.now()), signal);
    if (paced) nextAt = clock.now() + PACED_INTERVAL_MS;
  };
  return {
    turn(signal) {
      const turn = queue.then(() => takeTurn(signal));
      queue = turn.catch(() => {});
      return turn;
    },
    throttle(headers) {
      paced = true;
      const asked = retryAfterMs(headers) ?? THROTTLE_MS;
      nextAt = Math.max(nextAt, clock.now() + Math.min(asked, MAX_THROTTLE_MS));
    },
    persist(attempt, signal) {
      const pauseMs = (error: unknown, failures: number): number | undefined => {
        signal?.throwIfAborted();
        if (error instanceof BenchmarkError || error instanceof Deno.errors.NotCapable) return;
        const untrusted = certificateFault(error);
        if (untrusted) throw new SourceOutageError(`The source ${name} failed. ${untrusted}`);
        if (failures < ATTEMPTS) return backoffMs(failures);
        // A library's own message may quote the whole URL or command.
        const cause = error instanceof TransportFailure ? error.message : "no connection";
        throw new SourceOutageError(
          `The source ${name} failed ${ATTEMPTS} times (${cause}). ` +
            "Check it, then run the same command again",
        );
      };
      return retry(attempt, { pauseMs, signal, clock });
    },
  };
}

/** What MCP and REST sources share: credentials, 429s and the data version header. */
export interface HttpLink {
  name: string;
  /** The address without its user and password, which travel as a header. */
  url: URL;
  channel: Channel;
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;
  declaredVersion(): string | undefined;
}

/** A link to the source at an address. */
export function createHttpLink(address: URL, options: ChannelOptions): HttpLink {
  const name = publicUrl(address);
  const channel = createChannel(name, { paced: isRateLimited(address), ...options });
  const url = Object.assign(new URL(address), { username: "", password: "" });
  const login = unescape(`${address.username}:${address.password}`);
  let version: string | undefined;
  return {
    name,
    url,
    channel,
    declaredVersion: () => version,
    async fetch(target, init) {
      const headers = new Headers(init?.headers);
      if (login !== ":") {
        headers.set("authorization", `Basic ${Buffer.from(login).toString("base64")}`);
      }
      const response = await fetch(target, { ...init, headers });
      if (response.status === 429) channel.throttle(response.headers);
      version = response.headers.get("x-bncc-data-version") ?? version;
      return response;
    },
  };
}
