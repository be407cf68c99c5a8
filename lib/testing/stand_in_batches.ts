import { z } from "zod";
import type { ProviderName } from "../providers/definition.ts";
import { demand } from "./stand_in_formats.ts";

type Ending = "completed" | "expired" | "cancelled" | "failed";

/** What the API would answer to one request of a batch. */
type Responder = (api: ProviderName, body: unknown, headers: Headers) => Promise<Response>;

export interface StandInBatch {
  id: string;
  api: ProviderName;
  requests: { id: string; body: unknown }[];
  headers: Headers;
  createdAt: Date;
  metadata?: unknown;
  ending?: Ending;
  /** By request id. A request that never ran has none. */
  results: Map<string, { status: number; body: unknown }>;
}

const customId = z.string().regex(/^[\w-]{1,64}$/);
const ENDPOINTS = {
  "/v1/chat/completions": "openai-compat",
  "/v1/responses": "openai-responses",
} as const;

const LineSchema = z.strictObject({
  custom_id: customId,
  method: z.literal("POST"),
  url: z.string(),
  body: z.unknown(),
});
const OpenAiBatchSchema = z.strictObject({
  input_file_id: z.string(),
  endpoint: z.enum(["/v1/chat/completions", "/v1/responses"]),
  completion_window: z.literal("24h"),
  metadata: z.record(z.string(), z.string()).optional(),
});
const AnthropicBatchSchema = z.strictObject({
  requests: z.array(z.strictObject({ custom_id: customId, params: z.unknown() })).min(1),
});

/** The Batch APIs of OpenAI and Anthropic. A batch runs when a test ends it. */
export class StandInBatches {
  readonly all: StandInBatch[] = [];
  /** While set, a batch is created but its reply is a 502, as when a connection drops. */
  losesReceipts = false;
  /** OpenAI fails a batch of more requests than this. */
  queueLimit = Infinity;
  /** Stands for what can happen to a file of results on its way. */
  damage = (results: string): string => results;
  readonly #files = new Map<string, string>();

  constructor(readonly answer: Responder) {}

  /** Ends every running batch, having answered its first `answered` requests. */
  async end(ending: Ending = "completed", answered = Infinity): Promise<void> {
    for (const batch of this.all.filter(({ ending }) => !ending)) {
      if (batch.requests.length > this.queueLimit) {
        batch.ending = "failed";
        continue;
      }
      for (const { id, body } of batch.requests.slice(0, answered)) {
        const response = await this.answer(batch.api, body, batch.headers);
        batch.results.set(id, { status: response.status, body: await response.json() });
      }
      batch.ending = ending;
    }
  }

  async serveOpenAi(request: Request, path: string): Promise<Response> {
    const [, collection, id] = path.split("/");
    if (collection === "files" && id) return new Response(this.damage(this.#openAiResults(id)));
    if (collection === "files") {
      const form = await request.formData();
      const file = form.get("file");
      demand(form.get("purpose") === "batch" && file instanceof File, "expected a batch file");
      const fileId = `file-${this.#files.size}`;
      this.#files.set(fileId, await file.text());
      return Response.json({ id: fileId });
    }
    if (id) return Response.json(asOpenAi(this.#find(id)));
    if (request.method === "GET") return this.#list((api) => api !== "anthropic", asOpenAi);

    const { input_file_id, endpoint, metadata } = OpenAiBatchSchema.parse(await request.json());
    const lines = (this.#files.get(input_file_id) ?? "").trim().split("\n")
      .map((line) => LineSchema.parse(JSON.parse(line)));
    demand(lines.every(({ url }) => url === endpoint), "each line must use the batch's endpoint");
    const requests = lines.map(({ custom_id, body }) => ({ id: custom_id, body }));
    return this.#create({ api: ENDPOINTS[endpoint], requests, metadata }, request, asOpenAi);
  }

  async serveAnthropic(request: Request, path: string): Promise<Response> {
    const [, , , id, results] = path.split("/");
    // As behind a gateway, `results_url` names an address that does not serve the results.
    const upstream = `${new URL(request.url).origin}/upstream`;
    const view = (batch: StandInBatch): unknown => asAnthropic(batch, upstream);
    if (id && results) return new Response(this.damage(anthropicResults(this.#find(id))));
    if (id) return Response.json(view(this.#find(id)));
    if (request.method === "GET") return this.#list((api) => api === "anthropic", view);
    const requests = AnthropicBatchSchema.parse(await request.json()).requests
      .map(({ custom_id, params }) => ({ id: custom_id, body: params }));
    return this.#create({ api: "anthropic", requests }, request, view);
  }

  #create(
    given: Pick<StandInBatch, "api" | "requests" | "metadata">,
    request: Request,
    view: (batch: StandInBatch) => unknown,
  ): Response {
    const ids = new Set(given.requests.map(({ id }) => id));
    demand(ids.size === given.requests.length, "custom_id must be unique");
    const batch = {
      ...given,
      id: `batch_${this.all.length + 1}`,
      headers: new Headers(request.headers),
      createdAt: new Date(),
      results: new Map(),
    };
    this.all.push(batch);
    return this.losesReceipts ? new Response("", { status: 502 }) : Response.json(view(batch));
  }

  #list(belongs: (api: ProviderName) => boolean, view: (batch: StandInBatch) => unknown): Response {
    const data = this.all.filter(({ api }) => belongs(api)).toReversed().map(view);
    return Response.json({ data, has_more: false });
  }

  #find(id: string): StandInBatch {
    const batch = this.all.find((one) => one.id === id);
    demand(batch, `no batch ${id}`, 404);
    return batch;
  }

  /** `out-<batch>` holds the successes, and `err-<batch>` the rest. */
  #openAiResults(file: string): string {
    const batch = this.#find(file.slice(4));
    return jsonLines(batch.requests.flatMap(({ id }) => {
      const result = batch.results.get(id);
      if ((result?.status === 200) !== file.startsWith("out-")) return [];
      return [{
        custom_id: id,
        response: result ? { status_code: result.status, body: result.body } : null,
        error: result ? null : { code: `batch_${batch.ending}`, message: "It did not run" },
      }];
    }));
  }
}

function asOpenAi({ id, ending, createdAt, metadata, requests, results }: StandInBatch): unknown {
  const completed = [...results.values()].filter(({ status }) => status === 200).length;
  return {
    id,
    status: ending ?? "in_progress",
    created_at: Math.floor(createdAt.getTime() / 1000),
    metadata,
    request_counts: { total: requests.length, completed, failed: results.size - completed },
    ...(ending === "failed"
      ? { errors: { data: [{ code: "token_limit_exceeded", message: "The queue is full" }] } }
      : ending && { output_file_id: `out-${id}`, error_file_id: `err-${id}` }),
  };
}

function asAnthropic({ id, ending, createdAt, requests }: StandInBatch, origin: string): unknown {
  return {
    id,
    processing_status: ending ? "ended" : "in_progress",
    created_at: createdAt.toISOString(),
    request_counts: { [ending ? "succeeded" : "processing"]: requests.length },
    results_url: ending ? `${origin}/v1/messages/batches/${id}/results` : null,
  };
}

function anthropicResults({ requests, results, ending }: StandInBatch): string {
  return jsonLines(requests.map(({ id: custom_id }) => {
    const { status, body } = results.get(custom_id) ?? {};
    if (status === 200) return { custom_id, result: { type: "succeeded", message: body } };
    if (status) return { custom_id, result: { type: "errored", error: body } };
    return { custom_id, result: { type: ending === "expired" ? "expired" : "canceled" } };
  }));
}

/** Reversed, since neither service keeps the order. */
function jsonLines(records: readonly unknown[]): string {
  return records.toReversed().map((record) => JSON.stringify(record) + "\n").join("");
}
