import { messageOf } from "./errors.ts";

/** As `fetch` words it, and then as Node's `https` does. */
const UNTRUSTED =
  /invalid peer certificate: \w+|self[- ]signed certificate|unable to (verify the first|get local issuer) certificate/;

/** What to say if a call failed for the server's certificate, which no retry mends. */
export function certificateFault(error: unknown): string | undefined {
  const [fault] = UNTRUSTED.exec(messageOf(error)) ?? [];
  if (!fault) {
    return error instanceof Error && error.cause ? certificateFault(error.cause) : undefined;
  }
  return `The server's certificate is not trusted (${fault}). If a private CA signed it, set ` +
    "DENO_CERT to that CA's PEM file, in the environment and not in .env";
}
