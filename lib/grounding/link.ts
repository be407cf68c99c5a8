// The way to one source, which every model of a run shares: its pace, retries and credentials.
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

export const REQUEST_TIMEOUT_MS = 60_000;
const ATTEMPTS = 5;
/** bncc.dev allows 60 requests a minute; the margin covers a handshake's burst. */
const PACED_INTERVAL_MS = 60_000 / 54;
/** bncc.dev names no wait. The pauses between the attempts must outlast its one-minute window. */
const THROTTLE_MS = 20_000;
const MAX_THROTTLE_MS = 120_000;

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
/** Any other path may be a secret: some hosts put the token there. */
const PLAIN_PATH = /^(\/(mcp|api|v\d+))*\/?$/;

/** A failure on the way to a source, in words that are safe to print and to store. */
export class TransportFailure extends Error {}

export class HttpFailure extends TransportFailure {
  constructor(readonly status: number) {
    super(`HTTP ${status}`);
  }
}

/** A link to the source that records and messages call `name`. */
export class Link {
  /** The data version that the source's last HTTP response declared, if any. */
  declaredVersion?: string;
  protected isPaced = false;
  protected nextAt = -Infinity;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly name: string, readonly clock: Clock = SYSTEM_CLOCK) {}

  /** Waits until one more request may be sent. */
  turn(signal?: AbortSignal): Promise<void> {
    const { clock } = this;
    const turn = this.#queue.then(async () => {
      signal?.throwIfAborted();
      // A 429 may push the time back during the wait.
      while (clock.now() < this.nextAt) {
        await clock.sleep(Math.ceil(this.nextAt - clock.now()), signal);
      }
      if (this.isPaced) this.nextAt = clock.now() + PACED_INTERVAL_MS;
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** Tries until the source answers. @throws {SourceOutageError} If it never does. */
  persist<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const pauseMs = (error: unknown, failures: number): number | undefined => {
      signal?.throwIfAborted();
      if (error instanceof BenchmarkError || error instanceof Deno.errors.NotCapable) return;
      const untrusted = certificateFault(error);
      if (untrusted) throw this.outage(`failed. ${untrusted}`);
      if (failures < ATTEMPTS) return backoffMs(failures);
      // A library's own message may quote the whole URL or command.
      const cause = error instanceof TransportFailure ? error.message : "no connection";
      const remedy = "Check it, then run the same command again";
      throw this.outage(`failed ${ATTEMPTS} times (${cause}). ${remedy}`);
    };
    return retry(attempt, { pauseMs, signal, clock: this.clock });
  }

  outage(what: string): SourceOutageError {
    return new SourceOutageError(`The source ${this.name} ${what}`);
  }

  /** Answers from before and after such a change must not be mixed in one round. */
  changed(): SourceOutageError {
    return this.outage(
      "changed its tools or data during the run. Restore it, or start a new round",
    );
  }
}

export class HttpLink extends Link {
  /** The address without its user and password, which travel as a header. */
  readonly url: URL;
  readonly #login: string;

  constructor(address: URL, clock?: Clock) {
    const { protocol, hostname, host, pathname, username, password } = address;
    // Its name has no user, query, unusual path or loopback port.
    const path = PLAIN_PATH.test(pathname) ? pathname.replace(/\/$/, "") : "/…";
    super(`${protocol}//${LOOPBACK.includes(hostname) ? hostname : host}${path}`, clock);
    this.url = Object.assign(new URL(address), { username: "", password: "" });
    this.#login = unescape(`${username}:${password}`);
    // Any other host is paced from its first 429 on.
    this.isPaced = /(^|\.)bncc\.dev$/.test(hostname);
  }

  readonly fetch = async (url: string | URL, init?: RequestInit): Promise<Response> => {
    const headers = new Headers(init?.headers);
    if (this.#login !== ":") {
      headers.set("authorization", `Basic ${Buffer.from(this.#login).toString("base64")}`);
    }
    const response = await fetch(url, { ...init, headers });
    if (response.status === 429) {
      const waitMs = Math.min(retryAfterMs(response.headers) ?? THROTTLE_MS, MAX_THROTTLE_MS);
      this.nextAt = Math.max(this.nextAt, this.clock.now() + waitMs);
      this.isPaced = true;
    }
    this.declaredVersion = response.headers.get("x-bncc-data-version") ?? this.declaredVersion;
    return response;
  };
}
