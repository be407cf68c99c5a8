import Anthropic from "@anthropic-ai/sdk";
import { classify } from "./classify.ts";
import {
  type BatchApi,
  type BatchResult,
  bearer,
  type Client,
  CLOCK_SKEW_MS,
  sdkOptions,
} from "./client.ts";

/** The SDK's own, newer version refuses any temperature, and the protocol asks for 0. */
const API_VERSION = "2023-06-01";
const BEDROCK_VERSION = "bedrock-2023-05-31";

/** Anthropic's API, or any service that speaks it. */
export function anthropicClient(url: string, credentials: Record<string, string>): Client {
  const sdk = createSdk(url, { "anthropic-version": API_VERSION, ...credentials });
  return {
    send: (body, signal) => sdk.post("/v1/messages", { body, signal }),
    batches: batchApi(sdk),
  };
}

/** Claude on Bedrock: InvokeModel, unless the address is that of Bedrock's own Messages route. */
export function bedrockClient(url: string, key: string | undefined): Client {
  if (url.endsWith("/anthropic")) return anthropicClient(url, key ? { "x-api-key": key } : {});
  const sdk = createSdk(url, bearer(key));
  return {
    send: ({ model, ...body }, signal) =>
      sdk.post(`/model/${encodeURIComponent(String(model))}/invoke`, {
        body: { anthropic_version: BEDROCK_VERSION, ...body },
        signal,
      }),
    batches: batchApi(sdk),
  };
}

function createSdk(url: string, headers: Record<string, string>): Anthropic {
  return new Anthropic({ ...sdkOptions(url, headers), openTelemetry: false });
}

function batchApi({ messages: { batches } }: Anthropic): BatchApi {
  return {
    async submit(_label, requests, signal) {
      const entries = requests.map(({ id, body }) => ({
        custom_id: id,
        params: body as unknown as Anthropic.Messages.BatchCreateParams.Request["params"],
      }));
      return (await batches.create({ requests: entries }, { signal })).id;
    },

    // A batch here carries no label, so one of the right size is known only by its results.
    async find({ label, size, since }, signal) {
      let isCertain = true;
      for await (const batch of batches.list({ limit: 100 }, { signal })) {
        if (Date.parse(batch.created_at) < since - CLOCK_SKEW_MS) break;
        const requests = Object.values(batch.request_counts).reduce((a, b) => a + b, 0);
        if (requests !== size) continue;
        if (batch.processing_status !== "ended") isCertain = false;
        else if (batch.results_url) {
          for await (const { custom_id } of await batches.results(batch.id, {}, { signal })) {
            if (custom_id.startsWith(label)) return { id: batch.id, isCertain: true };
            break;
          }
        }
      }
      return { isCertain };
    },

    async check(id, signal) {
      const { processing_status: status } = await batches.retrieve(id, {}, { signal });
      if (status !== "ended") return { status };
      const results: BatchResult[] = [];
      for await (const { custom_id, result } of await batches.results(id, {}, { signal })) {
        if (result.type === "succeeded") results.push({ id: custom_id, body: result.message });
        if (result.type === "errored") {
          results.push({ id: custom_id, failure: classify(result.error) });
        }
      }
      return { status, results };
    },
  };
}
