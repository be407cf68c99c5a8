import { describe, expect, it } from "vitest";
import { openCondition } from "../grounding/open_condition.ts";
import { download } from "../sources/obtain.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { createTrialRound } from "../testing/trial_round.ts";
import { PROVIDERS } from "./definition.ts";
import { functionTarget } from "./function_target.ts";

const NEW_CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=teste " +
  "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";

describe("a certificate that is not trusted", () => {
  it("stops every kind of target at its first call, and names the remedy", async () => {
    const { stdout } = new Deno.Command("openssl", { args: NEW_CERTIFICATE.split(" ") })
      .outputSync();
    const pem = new TextDecoder().decode(stdout);
    const options = { hostname: "127.0.0.1", port: 0, cert: pem, key: pem, onListen() {} };
    await using server = Deno.serve(options, () => new Response("Sim."));
    const baseUrl = `https://127.0.0.1:${server.addr.port}/v1`;
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    const http = { provedor: "http", baseUrl, corpo: ["{{prompt}}", "{{sessao}}"] };
    const models = [
      ...PROVIDERS.map((name) => api.model(name, { baseUrl })),
      { ...http, id: "produto" },
      { ...http, id: "com-sessao", sessao: { baseUrl } },
      functionTarget("funcao", async () => await (await fetch(baseUrl)).text()),
    ];
    const events = [];
    const outcomes = await trial.run({ models, onEvent: ({ type }) => events.push(type) });
    expect(outcomes.map(({ failure }) => failure.message))
      .toEqual(models.map(() => expect.stringContaining("DENO_CERT")));
    expect(events).not.toContain("retry");
    await expect(openCondition({ mode: "grounded", source: baseUrl, key: trial.options.key }))
      .rejects.toThrow("DENO_CERT");
    await expect(download(baseUrl)).rejects
      .toMatchObject({ isTransient: false, message: expect.stringContaining("DENO_CERT") });
  });
});
