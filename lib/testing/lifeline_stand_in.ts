/** A launcher whose own child hangs, with a connection that shows whether that child lives. */
export interface Lifeline extends Disposable {
  command: string[];
  started: Promise<unknown>;
  ended: Promise<unknown>;
}

/** Declare it with `using`. */
export function startLifeline(): Lifeline {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const hang =
    `const link = await Deno.connect({ hostname: "127.0.0.1", port: ${listener.addr.port} });
    await link.read(new Uint8Array(1));`;
  const launch = `await new Deno.Command(Deno.execPath(), {
    args: ["eval", "--no-config", ${JSON.stringify(hang)}],
  }).spawn().status;`;
  const started = listener.accept();
  return {
    command: [Deno.execPath(), "eval", "--no-config", launch],
    started,
    ended: started.then((link) => new Response(link.readable).text()),
    [Symbol.dispose]: () => listener.close(),
  };
}
