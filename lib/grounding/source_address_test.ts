import { describe, expect, it } from "vitest";
import { InputError } from "../base/errors.ts";
import { isRateLimited } from "./channel.ts";
import { parseSourceAddress, publicUrl } from "./source_address.ts";

describe("parseSourceAddress", () => {
  it("tells the kinds apart", () => {
    const texts = [undefined, "embutida", "http://127.0.0.1:9/mcp", "rest", "stdio:servidor"];
    expect(texts.map((text) => parseSourceAddress(text).kind))
      .toEqual(["built-in", "built-in", "http", "rest", "stdio"]);
  });

  it("splits a command at spaces outside quotes, and expands nothing", () => {
    expect(parseSourceAddress(`stdio:"my server" --name='a "b"' "" $HOME;x C:\\dir`)).toEqual({
      kind: "stdio",
      command: "my server",
      args: ['--name=a "b"', "", "$HOME;x", "C:\\dir"],
    });
  });

  it("refuses anything else", () => {
    for (const text of ["", "servidor", "stdio:", "stdio:a 'b", "http://", "rest:file:///x"]) {
      expect(() => parseSourceAddress(text)).toThrow(InputError);
    }
  });
});

describe("publicUrl", () => {
  it("drops whatever could be a credential or belong to one machine", () => {
    const shown = (url) => publicUrl(new URL(url));
    expect(shown("https://eu:senha@a.example/mcp?token=x#y")).toBe("https://a.example/mcp");
    expect(shown("https://a.example:8443/s/segredo/mcp")).toBe("https://a.example:8443/…");
    expect(shown("http://127.0.0.1:4321/mcp/")).toBe("http://127.0.0.1/mcp");
  });
});

describe("isRateLimited", () => {
  it("knows bncc.dev's hosts", () => {
    const hosts = ["mcp.bncc.dev", "api.bncc.dev", "a.example", "127.0.0.1"];
    expect(hosts.map((host) => isRateLimited(new URL(`https://${host}`))))
      .toEqual([true, true, false, false]);
  });
});
