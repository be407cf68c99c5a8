import { Buffer } from "node:buffer";
import { messageOf, UnavailableError } from "../base/errors.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { backoffMs, certificateFault, retry } from "../base/retry.ts";

const ATTEMPTS = 3;
const SILENCE_MS = 20_000;

/** A download that failed. */
export class DownloadError extends UnavailableError {
  /** Whether another try may succeed. */
  readonly isTransient: boolean;
  /** The HTTP status, if that was the cause. */
  readonly status?: number;

  constructor(url: string, cause: string, facts: { isTransient?: boolean; status?: number } = {}) {
    super(
      `Could not download ${url}: ${cause}. Check the network, or point BNCC_ESPELHO at a mirror`,
    );
    this.isTransient = facts.isTransient ?? false;
    this.status = facts.status;
  }
}

/** The body at a URL. A dropped connection, a 429 or a 5xx gets two more tries. */
export function download(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  return retry(() => fetchBody(url, signal), {
    signal,
    pauseMs: (error, failures) =>
      error instanceof DownloadError && error.isTransient && failures < ATTEMPTS
        ? backoffMs(failures)
        : undefined,
  });
}

async function fetchBody(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  // The timer restarts with each chunk: a slow link may take as long as it needs.
  const silence = new AbortController();
  const giveUp = (): void =>
    silence.abort(new DownloadError(url, `no data for ${SILENCE_MS / 1000} s`));
  let timer = setTimeout(giveUp, SILENCE_MS);
  try {
    const response = await fetch(url, {
      signal: signal ? AbortSignal.any([signal, silence.signal]) : silence.signal,
    });
    if (!response.ok) {
      await response.body?.cancel();
      const { status } = response;
      const isTransient = status === 429 || status >= 500;
      throw new DownloadError(url, `HTTP ${status}`, { isTransient, status });
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
      chunks.push(chunk);
      size += chunk.length;
      if (size > LIMITS.wholeFileBytes) {
        throw new DownloadError(url, `over the limit of ${mebibytes(LIMITS.wholeFileBytes)}`);
      }
    }
    return Buffer.concat(chunks);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof DownloadError) throw error;
    if (error instanceof Deno.errors.NotCapable) {
      throw new UnavailableError(`This command may not download ${url}. Run \`dados\` first`);
    }
    const untrusted = certificateFault(error);
    throw new DownloadError(url, untrusted ?? messageOf(error), { isTransient: !untrusted });
  } finally {
    clearTimeout(timer);
  }
}
