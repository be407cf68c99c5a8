import { Buffer } from "node:buffer";
import { unescape } from "node:querystring";
import type { Clock } from "../run/clock.ts";
import { type Channel, createChannel, isRateLimited } from "./channel.ts";
import { publicUrl } from "./source_address.ts";

export interface HttpOptions {
  /** Whether to pace from the first request. Default: for bncc.dev alone. */
  paced?: boolean;
  clock?: Clock;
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
export function createHttpLink(address: URL, options: HttpOptions): HttpLink {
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
      if (response.status === 429) channel.throttle(response.headers.get("retry-after"));
      version = response.headers.get("x-bncc-data-version") ?? version;
      return response;
    },
  };
}
