import { describe, expect, it } from "vitest";
import { classify } from "./errors.ts";

describe("classify", () => {
  const cases = [
    ["throttled", 429, { message: "Rate limit reached for requests" }],
    ["throttled", 429, [{ error: { message: "Check your plan", details: ["RequestsPerMinute"] } }]],
    ["throttled", 402, { metadata: { limit_source: "openrouter_in_flight_budget" } }],
    ["throttled", 400, { message: "ServiceQuotaExceededException" }],
    ["throttled", undefined, { error: { type: "rate_limit_error" } }],
    ["no_credit", 429, { type: "insufficient_quota" }],
    ["no_credit", 429, { code: "project_spend_limit_exceeded" }],
    ["no_credit", 429, { error: { details: { error_code: "enforced_spend_limit_reached" } } }],
    ["no_credit", 429, [{ error: { details: [{ quotaId: "RequestsPerDayPerProject" }] } }]],
    ["no_credit", 400, { error: { message: "Your credit balance is too low" } }],
    ["no_credit", 403, { message: "Key limit exceeded" }],
    ["no_credit", undefined, { code: 402, message: "Pay up" }],
    ["no_credit", 429, { message: "Rate limit exceeded: free-models-per-day" }],
    ["throttled", 429, { message: "Rate limit exceeded: free-models-per-min" }],
    ["no_credit", 429, [{ error: { message: "Your prepayment credits are depleted." } }]],
    ["no_credit", 429, { type: "exceeded_current_quota_error" }],
    ["no_credit", 429, { message: "Limit of requests per day reached" }],
    ["no_credit", 429, { code: "billing_not_active" }],
    ["no_credit", 400, { message: "Billing hard limit has been reached" }],
    ["bad_key", 429, { message: "Your account org-1<ak-2> is suspended, check your plan" }],
    ["bad_key", 429, { message: "Your account is not active" }],
    ["throttled", 429, { message: "This key is temporarily blocked: too many requests" }],
    ["bad_key", 403, { message: "Your account has been flagged for review" }],
    ["bad_key", 400, { message: "This organization was disabled under our content policy" }],
    ["no_model", 403, { message: "Flagged: see our content policy" }],
    ["no_model", 400, { code: "AccessDenied.Unpurchased" }],
    ["content_filter", 403, { metadata: { reasons: ["x"], flagged_input: "insufficient credit" } }],
    ["content_filter", 400, { code: "content_filter", message: "Within your usage limit" }],
    ["content_filter", 400, { message: "Your prompt was flagged" }],
    ["bad_key", 401, "Unauthorized"],
    ["bad_key", 400, [{ error: { message: "API key not valid" } }]],
    ["no_model", 404, { message: "No such model" }],
    ["no_model", 403, "<html>Blocked by the school's content filter</html>"],
    ["content_filter", 403, { metadata: { error_type: "refusal" } }],
    ["context_overflow", 400, { code: "context_length_exceeded" }],
    ["context_overflow", 400, { error: { message: "prompt is too long: 9 tokens > 8" } }],
    ["rejected", 422, { detail: "Bad field" }],
    ["transient", 408, {}],
    ["transient", 503, { message: "No host satisfies the route" }],
    ["transient", undefined, { message: "Something broke" }],
  ];
  for (const [kind, status, body] of cases) {
    it(`takes ${status ?? "a 200 with"} ${JSON.stringify(body)} for ${kind}`, () => {
      expect(classify(body, status).kind).toBe(kind);
    });
  }

  it("finds the message inside any wrapping", () => {
    expect(classify([{ error: { message: "Nope" } }], 400).message).toBe("HTTP 400: Nope");
  });

  it("shows the cause that OpenRouter wraps, and acts on it", () => {
    const cause = "temperature is not supported";
    for (const raw of [cause, JSON.stringify({ error: { message: cause } }), { message: cause }]) {
      expect(classify({ message: "Provider returned error", metadata: { raw } }, 400))
        .toMatchObject({
          message: `HTTP 400: Provider returned error: ${cause}`,
          refusedField: "temperature",
        });
    }
  });

  it("reads Retry-After as milliseconds, seconds or a date", () => {
    const wait = (headers) => classify({}, 429, new Headers(headers)).retryAfterMs;
    expect(wait({ "retry-after-ms": "20", "retry-after": "1" })).toBe(20);
    expect(wait({ "retry-after": "90" })).toBe(90_000);
    const inAnHour = new Date(Date.now() + 3600_000).toUTCString();
    expect(wait({ "retry-after": inAnHour })).toBeGreaterThan(3000_000);
    expect(wait({ "retry-after": "soon" })).toBeUndefined();
  });
});
