// What Chat Completions and Responses share: the vendor, the SDK and the Batch API.
import type OpenAI from "openai";
import { z } from "zod";
import { parsedIfJson } from "../base/json.ts";
import {
  type BatchApi,
  type BatchResult,
  bearer,
  type Client,
  CLOCK_SKEW_MS,
  sdkOptions,
  type Vendor,
} from "./api.ts";
import { classify } from "./classify.ts";

export const OPENAI: Vendor = {
  url: () => "https://api.openai.com/v1",
  urlName: "OPENAI_BASE_URL",
  keyName: "OPENAI_API_KEY",
};

/** They have no Batch API, or one that is not known to work as OpenAI's does. */
const HOSTS_WITHOUT_BATCHES = [
  "openrouter.ai",
  "chat.maritaca.ai",
  "api.deepseek.com",
  "generativelanguage.googleapis.com",
  "api.x.ai",
  "api.moonshot.ai",
  "api.meta.ai",
];

type Route = "/chat/completions" | "/responses";

const FINAL_STATUSES = ["completed", "failed", "expired", "cancelled"];

const ResultLineSchema = z.object({
  custom_id: z.string(),
  response: z.object({ status_code: z.number(), body: z.unknown() }).nullish(),
  error: z.looseObject({ code: z.string().nullish() }).nullish(),
});

/** OpenAI, or any service that imitates it. */
export async function openAiClient(
  url: string,
  key: string | undefined,
  route: Route,
): Promise<Client> {
  const { default: Sdk } = await import("openai");
  const sdk = new Sdk({ ...sdkOptions(url, bearer(key)), organization: null, project: null });
  return {
    // The typed helpers assume a well-formed reply, and a 200 is not always one.
    send: (body, signal) => sdk.post(route, { body, signal }),
    batches: HOSTS_WITHOUT_BATCHES.includes(new URL(url).host) ? undefined : batchApi(sdk, route),
  };
}

function batchApi(sdk: OpenAI, route: Route): BatchApi {
  const endpoint = `/v1${route}` as const;
  return {
    async submit(label, requests, signal) {
      const lines = requests.map(({ id, body }) =>
        JSON.stringify({ custom_id: id, method: "POST", url: endpoint, body }) + "\n"
      );
      const file = new File(lines, `${label}.jsonl`);
      const upload = await sdk.files.create({ file, purpose: "batch" }, { signal });
      const batch = await sdk.batches.create(
        { input_file_id: upload.id, endpoint, completion_window: "24h", metadata: { label } },
        { signal },
      );
      return batch.id;
    },

    async find({ label, since }, signal) {
      for await (const batch of sdk.batches.list({ limit: 100 }, { signal })) {
        if (batch.metadata?.label === label) return { id: batch.id, isCertain: true };
        if (batch.created_at * 1000 < since - CLOCK_SKEW_MS) break;
      }
      return { isCertain: true };
    },

    async check(id, signal) {
      const batch = await sdk.batches.retrieve(id, { signal });
      const { status, errors, request_counts: counts } = batch;
      if (!FINAL_STATUSES.includes(status)) return { status };
      const results: BatchResult[] = [];
      for (const file of [batch.output_file_id, batch.error_file_id]) {
        if (!file) continue;
        const text = await (await sdk.files.content(file, { signal })).text();
        results.push(...text.split("\n").flatMap(resultOf));
      }
      if (status === "failed") {
        return { status, results, failure: classify(errors?.data?.[0] ?? status, 400) };
      }
      // In a batch that was cut short, the counts tell only how many requests succeeded.
      const failed = results.filter((result) => "failure" in result).length;
      const unfinished = counts && counts.total - counts.completed - failed;
      return { status, results, neverRan: status === "completed" ? 0 : unfinished };
    },
  };
}

/** A torn line gives no result, and is missed when the results are counted. */
function resultOf(line: string): BatchResult[] {
  const parsed = ResultLineSchema.safeParse(parsedIfJson(line));
  if (!parsed.success) return [];
  const { custom_id: id, response, error } = parsed.data;
  if (response?.status_code === 200) return [{ id, body: response.body }];
  if (response) return [{ id, failure: classify(response.body, response.status_code) }];
  const neverRan = error?.code === "batch_expired" || error?.code === "batch_cancelled";
  return neverRan ? [] : [{ id, failure: classify(error) }];
}
