// A product behind an HTTP API of its own: the requests that an entry describes.
import { Buffer } from "node:buffer";
import { parsedIfJson } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { bearer } from "./api.ts";
import { type ModelDefinition, PLACEHOLDER, placeholdersIn, shownAddress } from "./definition.ts";
import { classify, ProviderError } from "./errors.ts";
import type { Product } from "./function_target.ts";
import { readAll, textOf, withoutSecrets } from "./guard.ts";
import { idAt, readReply, UnreadableReply } from "./product_reply.ts";
import { digestOf, mapTexts, privateValuesIn, withoutValues } from "./secrets.ts";
import { identityFields } from "./target.ts";

const COMES_LATER = "The reply is a 202, and an answer that comes later is not fetched.";
const IS_PAGE = 'The reply is a page: check "baseUrl".';

type Values = Record<string, string | undefined>;
type Call = Pick<ModelDefinition, "baseUrl" | "corpo">;

export function httpProduct(model: ModelDefinition, key: string | undefined): Product {
  const { baseUrl = "", corpo, cabecalhos = {}, caminhoResposta: path, sessao: opening } = model;
  const placesKey = placeholdersIn([baseUrl, corpo, cabecalhos, opening]).includes("chave");
  const given = literalsOf(model);
  // A product that has marked one stream's end marks them all.
  let marksItsEnd = false;

  async function send<T>(
    { baseUrl = "", corpo }: Call,
    values: Values,
    signal: AbortSignal,
    read: (reply: string, type: string) => T,
  ): Promise<T> {
    const body = JSON.stringify(fill(corpo, values));
    const headers = new Headers(placesKey ? {} : bearer(key));
    if (body) headers.set("content-type", "application/json");
    for (const [name, value] of Object.entries(cabecalhos)) {
      // The call that opens a session has no id to send.
      if (!values.sessao && placeholdersIn(value).includes("sessao")) continue;
      headers.set(name, fill(value, values));
    }
    const url = fill(baseUrl, mapTexts(values, encodeURIComponent));
    const method = body ? "POST" : "GET";
    const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
    const bytes = await bodyOf(response);
    try {
      const { ok, status, headers } = response;
      if (!ok) throw classify(parsedIfJson(bytes.toString()), status, headers);
      const reply = textOf(bytes);
      if (status === 202) throw new UnreadableReply(COMES_LATER);
      // Some frameworks call any text HTML, so only the body tells a page.
      if (/^\s*<(!doctype html|html)\b/i.test(reply)) throw new UnreadableReply(IS_PAGE);
      return read(reply, headers.get("content-type") ?? "");
    } catch (error) {
      const sent = [...given, key ?? "", values.sessao ?? ""];
      if (error instanceof ProviderError) throw withoutSecrets(error, sent);
      if (!(error instanceof UnreadableReply)) throw error;
      // What the opening call brings may be a credential that nothing here knows yet.
      const held = values.sessao && (withoutValues(bytes.toString(), sent).trim() || "nothing");
      throw new ProviderError("rejected", error.message + (held ? ` It held: ${held}` : ""));
    }
  }

  async function openSession(values: Values, signal: AbortSignal): Promise<string> {
    if (!opening) return crypto.randomUUID();
    const { caminhoResposta: path, corpo = {} } = opening;
    return await send({ ...opening, corpo }, values, signal, (reply) => idAt(reply, path))
      .catch((error) => {
        if (!(error instanceof ProviderError)) throw error;
        // No question was asked, so this cannot be stored as a refusal to answer.
        const kind = error.kind === "content_filter" ? "rejected" : error.kind;
        throw Object.assign(error, { kind, message: `Opening a session: ${error.message}` });
      });
  }

  const query = new URL(baseUrl).search;
  return {
    given,
    recall(earlier) {
      marksItsEnd ||= earlier.some((one) => one.finish_reason === "fim" && one.finish_reason_bruto);
    },
    identity: {
      baseUrl: shownAddress(baseUrl),
      ...identityFields("http", {
        ...corpo !== undefined && { corpo: digestOf(corpo) },
        caminhoResposta: path,
        ...query && { consulta: digestOf(query) },
        ...opening && { sessao: digestOf(opening) },
      }),
    },
    async answer(prompt, { system, signal }) {
      const values = { prompt, sistema: system, chave: key };
      const sessao = await openSession(values, signal);
      return await send(model, { ...values, sessao }, signal, (body, type) => {
        const reply = readReply(body, type, path, marksItsEnd);
        marksItsEnd ||= reply.rawStop !== undefined;
        return reply;
      });
    },
  };
}

/** Fills the texts of a parsed template in one pass, so that no value is read as JSON or a template. */
function fill<T>(template: T, values: Values): T {
  return mapTexts(template, (text) => text.replace(PLACEHOLDER, (_, name) => values[name] ?? ""));
}

/** All that an entry sends as it was typed, which an error may quote. */
function literalsOf({ baseUrl = "", corpo, cabecalhos = {}, sessao }: ModelDefinition): string[] {
  const queries = [baseUrl, sessao?.baseUrl ?? baseUrl].flatMap((address) => {
    const { search, searchParams } = new URL(address);
    return [search, ...searchParams.values()];
  });
  // A server may quote a token without its scheme, or one cookie of several.
  const ofHeaders = Object.entries(cabecalhos)
    .filter(([name]) => !/^(content-type|accept)/i.test(name))
    .flatMap(([, value]) => [value, ...value.split(/[ ;=]/)]);
  return privateValuesIn([corpo, sessao?.corpo, ofHeaders, queries])
    .flatMap((text) => text.split(/\{\{.*?\}\}/)).map((text) => text.trim());
}

/** Reading by pieces is slower, and is needed only for a body of unknown size. */
async function bodyOf(response: Response): Promise<Buffer> {
  const isSmall = Number(response.headers.get("content-length") ?? Infinity) <= LIMITS.lineBytes;
  if (isSmall) return Buffer.from(await response.arrayBuffer());
  return await readAll(response.body, endsStream);
}

/** A server may hold the connection open after its last event. */
function endsStream(chunk: Uint8Array): boolean {
  return /(^|\n)data: ?\[DONE\]\s+$/.test(Buffer.from(chunk.subarray(-20)).toString());
}
