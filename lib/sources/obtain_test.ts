import { describe, expect, it } from "vitest";
import { CheckError, UnavailableError } from "../base/errors.ts";
import { exists, writeAtomically } from "../base/files.ts";
import { gitBlobId, sha256 } from "../base/hash.ts";
import { createWorkspace, NO_NETWORK } from "../testing/workspace.ts";
import { obtain } from "./obtain.ts";

const CONTENT = "pipas\n";
const pin = { repository: "dono/dados", commit: "abc", path: "a/b.json", sha256: sha256(CONTENT) };

function serve(respond) {
  const paths = [];
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => respond(paths.push(new URL(request.url).pathname)),
  );
  const baseUrl = `http://127.0.0.1:${server.addr.port}`;
  return { paths, baseUrl, [Symbol.asyncDispose]: () => server.shutdown() };
}

describe("obtaining a pinned file", () => {
  it("downloads once, past a server error, and then uses the cache", async () => {
    using space = createWorkspace();
    await using host = serve((call) => new Response(CONTENT, { status: call === 1 ? 503 : 200 }));
    const options = { cache: space.path("cache"), mirror: "", baseUrl: host.baseUrl };
    expect(Deno.readTextFileSync(await obtain(pin, options))).toBe(CONTENT);
    await obtain(pin, options);
    expect(host.paths).toEqual(Array(2).fill("/dono/dados/abc/a/b.json"));
  });

  it("uses the mirror in place, and refuses a wrong copy by name", async () => {
    using space = createWorkspace();
    const copy = space.path("espelho", "dados", "a", "b.json");
    const options = {
      cache: space.path("cache"),
      mirror: space.path("espelho"),
      baseUrl: NO_NETWORK,
    };
    writeAtomically(copy, CONTENT);
    expect(await obtain(pin, options)).toBe(copy);
    writeAtomically(copy, "sinos\n");
    await expect(obtain(pin, options)).rejects.toThrow(`${copy}: wrong hash`);
  });

  it("stores nothing from a wrong or missing download", async () => {
    using space = createWorkspace();
    await using host = serve((call) => new Response("sinos", { status: call === 1 ? 200 : 404 }));
    const options = { cache: space.path("cache"), mirror: "", baseUrl: host.baseUrl };
    await expect(obtain(pin, options)).rejects.toBeInstanceOf(CheckError);
    await expect(obtain(pin, options)).rejects.toBeInstanceOf(UnavailableError);
    expect(host.paths).toHaveLength(2);
    expect(exists(options.cache)).toBe(false);
  });

  it("checks a file that is known only by its git blob id", async () => {
    const empty = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
    expect(gitBlobId(new Uint8Array())).toBe(empty);
    using space = createWorkspace();
    await using host = serve(() => new Response(CONTENT));
    const options = { cache: space.path("cache"), mirror: "", baseUrl: host.baseUrl };
    await expect(obtain({ ...pin, sha256: undefined, gitBlob: empty }, options))
      .rejects.toThrow(/wrong hash/);
  });
});
