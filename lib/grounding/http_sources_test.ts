import { describe, expect, it } from "vitest";
import { SourceOutageError } from "../run/condition.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { startSourceStandIn } from "../testing/source_stand_in.ts";
import { HttpLink } from "./link.ts";
import { httpEndpoint, openMcpSource } from "./mcp_source.ts";
import { openRestSource } from "./rest_source.ts";

const key = inventedKey();
const statement = key.get("EF03MA02").statement;
const lookUp = (source, codigo = "EF03MA02") => source.call("bncc_lookup", { codigo });
const status = (status, headers) => new Response("<html>", { status, headers });

function linkTo(address, { clock, paced = false }) {
  return Object.assign(new HttpLink(new URL(`${address}?t=segredo`), clock), { isPaced: paced });
}
const OPENERS = {
  MCP: (origin, options) => openMcpSource(httpEndpoint(linkTo(`${origin}/mcp`, options))),
  REST: (origin, options) => openRestSource(linkTo(origin, options), key),
};

/** A stand-in, a source on it, and a clock that only sleeping moves. */
async function setUp(kind, { paced = false, prepare = () => {}, login = "" } = {}) {
  const server = startSourceStandIn(key);
  let time = 0;
  const clock = { now: () => time, sleep: (ms) => Promise.resolve(void (time += ms)) };
  prepare(server, clock);
  const source = await OPENERS[kind](server.origin.replace("//", `//${login}`), { paced, clock });
  const dispose = () => Promise.resolve(source.close?.()).then(server[Symbol.asyncDispose]);
  return { server, source, clock, [Symbol.asyncDispose]: dispose };
}

/** bncc.dev's limit: 60 requests in any minute, then a 429 that names no wait. */
function limitRequests(refusals) {
  const times = [];
  return (server, clock) => {
    server.intercept = (request) => {
      if (request.method === "GET" && request.url.includes("/mcp")) return status(405);
      times.push(clock.now());
      if (times.filter((time) => time > clock.now() - 60_000).length <= 60) return undefined;
      refusals.push(clock.now());
      return Response.json({ erro: "limite", dica: "espere" }, { status: 429 });
    };
  };
}

for (const kind of Object.keys(OPENERS)) {
  describe(`${kind} over HTTP`, () => {
    it("gives 'no such code' as an answer, at the first try", async () => {
      await using trial = await setUp(kind);
      let requests = 0;
      trial.server.intercept = (request, body) =>
        void (requests += (request.url + body).includes("EF03MA99"));
      expect((await lookUp(trial.source, "EF03MA99")).isError).toBe(true);
      expect(requests).toBe(1);
    });

    it("reads a code as the BNCC prints it", async () => {
      await using trial = await setUp(kind);
      expect((await lookUp(trial.source, "(EF03MA02)")).text).toContain(statement);
    });

    it("hides a passing failure", async () => {
      await using trial = await setUp(kind);
      const failures = [status(503), status(200), status(404)];
      trial.server.intercept = (request, body) =>
        (request.url + body).includes("EF03MA02") ? failures.shift() : undefined;
      expect((await lookUp(trial.source)).text).toContain(statement);
      expect(failures).toEqual([]);
    });

    it("reports a lasting one as an outage, and works again after it", async () => {
      await using trial = await setUp(kind);
      trial.server.intercept = () => status(502);
      await expect(lookUp(trial.source)).rejects.toThrow(/failed 5 times \(HTTP 502\)/);
      await expect(trial.source.ready()).rejects.toThrow(SourceOutageError);
      trial.server.intercept = undefined;
      await trial.source.ready();
      expect((await lookUp(trial.source)).text).toContain(statement);
    });

    it("has the data version in its identity, and stops if it changes", async () => {
      await using trial = await setUp(kind);
      expect(trial.source.dataVersion).toBe(key.version);
      trial.server.dataVersion = "inventado-2";
      await expect(lookUp(trial.source)).rejects.toThrow(/changed its tools or data/);
      await expect(trial.source.ready()).rejects.toThrow(/changed its tools or data/);
    });

    it("stays under 60 requests a minute when paced", async () => {
      const refusals = [];
      await using trial = await setUp(kind, { paced: true, prepare: limitRequests(refusals) });
      for (let call = 0; call < 70; call++) await lookUp(trial.source);
      expect(refusals).toEqual([]);
      expect(trial.clock.now()).toBeLessThan(90_000);
    });

    it("waits out a 429, then paces itself", async () => {
      const refusals = [];
      await using trial = await setUp(kind, { prepare: limitRequests(refusals) });
      for (let call = 0; call < 130; call++) {
        expect((await lookUp(trial.source)).isError).toBe(false);
      }
      expect(refusals).toEqual([0, 20_000, 40_000]);
    });

    it("obeys Retry-After", async () => {
      await using trial = await setUp(kind);
      const failures = [status(429, { "retry-after": "7" })];
      trial.server.intercept = (request, body) =>
        (request.url + body).includes("EF03MA02") ? failures.shift() : undefined;
      await lookUp(trial.source);
      expect(trial.clock.now()).toBe(7000);
    });

    it("sends the URL's credentials, and keeps them out of records and errors", async () => {
      const prepare = (server) => {
        server.intercept = ({ headers, url }) =>
          headers.get("authorization") === `Basic ${btoa("eu:segredo@")}` &&
            url.includes("t=segredo")
            ? undefined
            : status(401);
      };
      await using trial = await setUp(kind, { prepare, login: "eu:segredo%40@" });
      trial.server.intercept = ({ url }) => new Response(`cannot serve ${url}`, { status: 500 });
      const { message } = await lookUp(trial.source).catch((error) => error);
      expect(message).toContain("HTTP 500");
      expect(JSON.stringify([trial.source, message])).not.toContain("segredo");
    });
  });
}

describe("an MCP source", () => {
  const refusingWith = (code) => (_, body) => {
    if (!body.includes("tools/call")) return undefined;
    return Response.json({
      jsonrpc: "2.0",
      id: JSON.parse(body).id,
      error: { code, message: "x" },
    });
  };

  it("shows refused arguments to the model, but not the server's own fault", async () => {
    await using trial = await setUp("MCP");
    expect((await trial.source.call("bncc_lookup", { code: 1 })).isError).toBe(true);
    trial.server.intercept = refusingWith(-32602);
    expect((await lookUp(trial.source)).isError).toBe(true);
    trial.server.intercept = refusingWith(-32603);
    await expect(lookUp(trial.source)).rejects.toThrow(SourceOutageError);
  });

  it("lets the other calls finish when one fails", async () => {
    await using trial = await setUp("MCP");
    let calls = 0;
    trial.server.intercept = (_, body) =>
      body.includes("tools/call") && ++calls === 1 ? status(500) : undefined;
    await Promise.all(Array.from({ length: 20 }, () => lookUp(trial.source)));
    expect(calls).toBe(21);
  });
});

describe("a REST source", () => {
  it("does not take a route that denies everything for evidence", async () => {
    await using trial = await setUp("REST");
    trial.server.intercept = () => Response.json({ erro: "rota" }, { status: 404 });
    await expect(lookUp(trial.source)).rejects.toThrow(/does not know/);
    await expect(OPENERS.REST(trial.server.origin, { clock: trial.clock }))
      .rejects.toThrow(SourceOutageError);
  });

  it("never puts anything but a code in the path", async () => {
    await using trial = await setUp("REST");
    trial.server.intercept = () => status(500);
    for (const codigo of ["..", "EF03MA02 EF03MA03", "a/b", "a?b", "", 7]) {
      expect((await lookUp(trial.source, codigo)).text).toContain("Informe");
    }
  });
});

describe("a link", () => {
  it("is named without whatever could be a credential or belong to one machine", () => {
    const shown = (url) => new HttpLink(new URL(url)).name;
    expect(shown("https://eu:senha@a.example/mcp?token=x#y")).toBe("https://a.example/mcp");
    expect(shown("https://a.example:8443/s/segredo/mcp")).toBe("https://a.example:8443/…");
    expect(shown("http://127.0.0.1:4321/mcp/")).toBe("http://127.0.0.1/mcp");
  });

  it("is paced from the start for bncc.dev's hosts alone", () => {
    const hosts = ["mcp.bncc.dev", "api.bncc.dev", "a.example", "127.0.0.1"];
    expect(hosts.map((host) => new HttpLink(new URL(`https://${host}`)).isPaced))
      .toEqual([true, true, false, false]);
  });
});
