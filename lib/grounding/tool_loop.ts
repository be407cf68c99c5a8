import { sha256 } from "../base/hash.ts";
import { parsedIfJson } from "../base/json.ts";
import { byText, clip, withoutAccents } from "../base/text.ts";
import type { Reply, ToolCall, ToolDefinition, ToolResult, Turn } from "../providers/target.ts";
import type { ToolCallRecord, ToolOutcome } from "../records/raw_answer.ts";
import type { CallModel, Condition, Exchange } from "../run/condition.ts";

/** Calls to the model per question, as in the published study. */
export const MAX_TURNS = 8;
export const MAX_CALLS_PER_TURN = 32;
export const MAX_RESULT_CHARACTERS = 40_000;
const MAX_RECORDED_CHARACTERS = 4_000;

/** An end-of-turn marker and some white space take fewer tokens than this. */
const TOKENS_OF_SILENCE = 8;

const CALL_AS_TEXT = /<tool_call>|^[\s`[]*(?:json\s*)?\{\s*"name"\s*:/;

/** What a source said. An error here, such as "no such code", is evidence for the model. */
export interface ToolAnswer {
  text: string;
  isError: boolean;
  /** An error from a tool that was never seen to work. An answer that rests on one is invalid. */
  isDoubtful?: boolean;
}

/** Tools that a model may call. Its methods throw `SourceOutageError` if it stays out of reach. */
export interface ToolSource extends Pick<Condition, "wasStoredAs" | "close"> {
  /** Stored as `mecanismo_grounding`, so it holds no credential and no local path. */
  mechanism: string;
  tools: readonly ToolDefinition[];
  /** The name and version of an MCP server. */
  server?: string | null;
  dataVersion: string | null;
  /** After a failure, checks that the source is back, so that no model is paid in vain. */
  ready(signal?: AbortSignal): Promise<void>;
  call(name: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<ToolAnswer>;
}

type Handled = Omit<ToolAnswer, "isError"> & { outcome: ToolOutcome };

/** The condition `grounded`: the model may call the source's tools before it answers. */
export function groundedCondition(source: ToolSource): Condition {
  const { mechanism, server, dataVersion, wasStoredAs, close } = source;
  const tools = source.tools.toSorted((a, b) => byText(a.name, b.name));
  return {
    mode: "grounded",
    mechanism,
    identity: {
      ...server !== undefined && { servidor: server },
      ferramentas: tools.map(({ name }) => name),
      ferramentas_sha256: sha256(JSON.stringify(tools)),
      dataset_versao: dataVersion,
      max_turnos: MAX_TURNS,
    },
    wasStoredAs,
    ask: ({ prompt }, callModel, signal) => converse(prompt, source, callModel, signal),
    close,
  };
}

async function converse(
  prompt: string,
  source: ToolSource,
  callModel: CallModel,
  signal?: AbortSignal,
): Promise<Exchange> {
  await source.ready(signal);
  const offered = byOfferedName(source.tools);
  const tools = Array.from(offered, ([name, tool]) => ({ ...tool, name }));
  const handle = callHandler(source, offered, signal);
  const log: ToolCallRecord[] = [];
  /** The tool of each error that may have been a failure. A later result shows that it works. */
  let doubts: string[] = [];
  const fields = () => (
    { tools_chamadas: log.length, tools_erros: doubts.length, tools_registro: log }
  );
  let turns: Turn[] = [{ role: "user", text: prompt }];
  for (let turn = 1;; turn++) {
    const reply = await callModel(turns, tools);
    const calls = reply.toolCalls.map((call) => (
      { ...call, name: offered.get(call.name)?.name ?? call.name }
    ));
    if (!wantsTools(reply)) {
      const ending = isLostCall(reply) && { finish_reason: "chamada_malformada" };
      return { reply, fields: { ...fields(), ...ending } };
    }
    if (turn === MAX_TURNS) {
      log.push(...calls.map((call) => recordOf(turn, call, "sem_turnos")));
      // Cut short, like an answer out of tokens; but a higher token limit would not help it.
      const cut: Reply = { ...reply, stop: "ferramentas" };
      return { reply: cut, fields: { ...fields(), finish_reason: "max_turnos" } };
    }
    const handled = await Promise.all(
      calls.map(async (call, position) => ({ call, ...await handle(call, position) })),
    );
    const results = handled.map(({ call, outcome, text, isDoubtful }): ToolResult => {
      if (isDoubtful) doubts.push(call.name);
      else if (outcome === "ok") doubts = doubts.filter((name) => name !== call.name);
      const checked = outcome === "erro" && !isDoubtful && { ferramenta_ativa: true };
      log.push({
        ...recordOf(turn, call, outcome),
        ...checked,
        caracteres: text.length,
        sha256: sha256(text),
      });
      return { callId: call.id, text, isError: outcome !== "ok" };
    });
    turns = [...turns, { role: "assistant", reply }, { role: "tool", results }];
  }
}

/** Some servers say "done" beside their calls. The calls of a cut reply may be half written. */
function wantsTools({ toolCalls, stop }: Reply): boolean {
  return toolCalls.length > 0 && (stop === "ferramentas" || stop === "fim");
}

/**
 * Whether a reply that looks final was an attempt to call a tool which the server could not parse.
 * It then comes back as plain text, or, from Ollama, as no text at all for the tokens spent. Scored,
 * either would pass for an honest abstention by a model that chose not to call.
 */
function isLostCall({ stop, text, tokens }: Reply): boolean {
  if (stop !== "fim") return false;
  const written = (tokens?.saida ?? 0) - (tokens?.reasoning ?? 0);
  return text.trim() === "" ? written > TOKENS_OF_SILENCE : CALL_AS_TEXT.test(text);
}

/** Answers the calls of one question. A repeated call is answered again without a new request. */
function callHandler(
  source: ToolSource,
  offered: ReadonlyMap<string, ToolDefinition>,
  signal?: AbortSignal,
): (call: ToolCall, position: number) => Promise<Handled> {
  const names = source.tools.map(({ name }) => name);
  const answers = new Map<string, Promise<ToolAnswer>>();
  return async (call, position) => {
    if (position >= MAX_CALLS_PER_TURN) {
      const text = `Chamada não executada: o limite é de ${MAX_CALLS_PER_TURN} por turno.`;
      return { outcome: "excesso_de_chamadas", text };
    }
    if (!names.includes(call.name)) {
      const available = [...offered.keys()].join(", ");
      const text = `Ferramenta desconhecida. As disponíveis são: ${available}.`;
      return { outcome: "ferramenta_desconhecida", text };
    }
    const args = parseArguments(call.arguments);
    if (!args) {
      const text = "Os argumentos precisam ser um objeto JSON válido. Corrija-os e chame de novo.";
      return { outcome: "json_invalido", text };
    }
    const request = JSON.stringify([call.name, args]);
    const answer = answers.get(request) ?? source.call(call.name, args, signal);
    answers.set(request, answer);
    const { text, isError, isDoubtful } = await answer;
    // Some APIs refuse an empty tool result.
    const shown = clip(text, MAX_RESULT_CHARACTERS, "\n[resultado cortado]") || "(vazio)";
    return { outcome: isError ? "erro" : "ok", text: shown, isDoubtful };
  };
}

function parseArguments(text: string): Record<string, unknown> | undefined {
  const value = parsedIfJson(text.trim() || "{}") ?? {};
  return typeof value === "object" && !Array.isArray(value) ? { ...value } : undefined;
}

function recordOf(turn: number, call: ToolCall, outcome: ToolOutcome): ToolCallRecord {
  return {
    turno: turn,
    nome: clip(call.name, MAX_RECORDED_CHARACTERS),
    argumentos: clip(call.arguments, MAX_RECORDED_CHARACTERS),
    resultado: outcome,
  };
}

const LONGEST_NAME = 64;
const MARK_LENGTH = 8;

/** What every model API takes: ASCII letters, digits, `_` and `-`, and no digit or `-` first. */
function acceptedName(name: string): string {
  return withoutAccents(name).replace(/[^\w-]/g, "_")
    .replace(/^(?![a-z_])/i, "_");
}

/**
 * A source's tools by the names under which they are offered. MCP allows names that the model APIs
 * refuse; one that they accept is never changed.
 */
function byOfferedName(tools: readonly ToolDefinition[]): Map<string, ToolDefinition> {
  const distinct = new Map(tools.map((tool) => [tool.name, tool]));
  const alike = Map.groupBy(distinct.keys(), acceptedName);
  return new Map(Array.from(distinct, ([name, tool]) => {
    const plain = acceptedName(name);
    const isFree = plain === name || alike.get(plain)?.length === 1;
    if (isFree && plain.length <= LONGEST_NAME) return [plain, tool];
    const mark = `_${sha256(name).slice(0, MARK_LENGTH)}`;
    return [plain.slice(0, LONGEST_NAME - mark.length) + mark, tool];
  }));
}
