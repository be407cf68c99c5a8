import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { ToolDefinition } from "../providers/target.ts";
import { HttpFailure, type HttpLink, REQUEST_TIMEOUT_MS, TransportFailure } from "./link.ts";
import type { ToolAnswer, ToolSource } from "./tool_loop.ts";
import { writtenCodes } from "./written_codes.ts";

const LOOKUP: ToolDefinition = {
  name: "bncc_lookup",
  description: "Consulta um código na API da BNCC: dá o texto oficial, ou um erro se não existe.",
  inputSchema: {
    type: "object",
    properties: { codigo: { type: "string", description: "O código da aprendizagem" } },
    required: ["codigo"],
  },
};

/** The statuses with which the API itself says that a code is unknown or malformed. */
const REFUSALS = [400, 404, 422];

/** bncc.dev's `GET /v1/aprendizagens/{code}`, or a copy of it, offered as one tool. */
export async function openRestSource(
  link: HttpLink,
  key: AnswerKey,
  signal?: AbortSignal,
): Promise<ToolSource> {
  // A wrong address answers 404 to everything, which would pass for "no such code".
  const knownCode = key.learnings[0]?.code ?? "";
  const probe = async (signal?: AbortSignal): Promise<void> => {
    if (!(await lookUp(link, knownCode, signal)).isError) return;
    throw new TransportFailure(`it does not know ${knownCode}, which exists`);
  };
  await link.persist(() => probe(signal), signal);
  const version = link.declaredVersion;
  let isSuspect = false;

  const checked = <T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> =>
    link.persist(async () => {
      const result = await work();
      if (link.declaredVersion !== version) throw link.changed();
      return result;
    }, signal).catch((error: unknown) => {
      isSuspect = true;
      throw error;
    });

  return {
    mechanism: `rest-loop:${link.name}`,
    tools: [LOOKUP],
    dataVersion: version ?? null,
    async ready(signal) {
      if (!isSuspect) return;
      await checked(() => probe(signal), signal);
      isSuspect = false;
    },
    async call(_, { codigo }, signal) {
      const text = typeof codigo === "string" ? codigo : "";
      const [code = text.trim().toUpperCase(), another] = writtenCodes(text);
      // The model's text becomes part of a path.
      if (another || !/^[A-Z0-9]{1,40}$/.test(code)) {
        return { text: 'Informe em "codigo" um só código da BNCC.', isError: true };
      }
      return await checked(async () => {
        const answer = await lookUp(link, code, signal);
        // Denying a real code is either a gap in the source's data, or the route going down.
        if (answer.isError && key.get(code)) await probe(signal);
        return answer;
      }, signal);
    },
  };
}

async function lookUp(link: HttpLink, code: string, signal?: AbortSignal): Promise<ToolAnswer> {
  const url = new URL(link.url);
  url.pathname = `${url.pathname.replace(/(\/v1)?\/?$/, "")}/v1/aprendizagens/${code}`;
  await link.turn(signal);
  const response = await link.fetch(url, {
    headers: { accept: "application/json" },
    redirect: "manual",
    signal: AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])]),
  });
  const body = await response.text();
  if (!response.ok && !REFUSALS.includes(response.status)) throw new HttpFailure(response.status);
  try {
    return { text: JSON.stringify(JSON.parse(body)), isError: !response.ok };
  } catch {
    // A proxy's error page, not the API's answer.
    throw new TransportFailure(`HTTP ${response.status} without JSON`);
  }
}
