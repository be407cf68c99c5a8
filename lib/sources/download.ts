import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UnavailableError } from "../base/errors.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";

const ATTEMPTS = 3;
const PAUSE_MS = 250;
const SILENCE_MS = 20_000;

/** The server answered, and its answer will not change on another try. */
class Refusal extends Error {}

/** The body at a URL. A dropped connection, a 429 or a 5xx gets two more tries. */
export async function download(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  for (let attempt = 1;; attempt++) {
    try {
      return await fetchBody(url, signal);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof Deno.errors.NotCapable) {
        throw new UnavailableError(`This command may not download ${url}. Run \`dados\` first`);
      }
      if (error instanceof Refusal || attempt === ATTEMPTS) {
        throw new UnavailableError(
          `Could not download ${url}: ${messageOf(error)}. ` +
            "Check the network, or point BNCC_ESPELHO at a mirror",
        );
      }
      await sleep(PAUSE_MS * attempt, undefined, { signal });
    }
  }
}

async function fetchBody(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  // The timer restarts with each chunk: a slow link may take as long as it needs.
  const silence = new AbortController();
  const giveUp = (): void => silence.abort(new Refusal(`no data for ${SILENCE_MS / 1000} s`));
  let timer = setTimeout(giveUp, SILENCE_MS);
  try {
    const response = await fetch(url, {
      signal: signal ? AbortSignal.any([signal, silence.signal]) : silence.signal,
    });
    if (!response.ok) {
      await response.body?.cancel();
      const isTransient = response.status === 429 || response.status >= 500;
      throw new (isTransient ? Error : Refusal)(`HTTP ${response.status}`);
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
      chunks.push(chunk);
      size += chunk.length;
      if (size > LIMITS.wholeFileBytes) {
        throw new Refusal(`over the limit of ${mebibytes(LIMITS.wholeFileBytes)}`);
      }
    }
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(timer);
  }
}
