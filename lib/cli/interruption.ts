/** Aborts on Ctrl-C or a request to terminate, which then no longer kill the process. */
export function interruption(cleanup: DisposableStack | AsyncDisposableStack): AbortSignal {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const names: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  for (const name of names) {
    Deno.addSignalListener(name, abort);
    cleanup.defer(() => Deno.removeSignalListener(name, abort));
  }
  return controller.signal;
}
