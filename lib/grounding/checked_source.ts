// MCP says "no such code" and "the database is down" alike, with `isError`. This tells them apart.
import { z } from "zod";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { STAGES } from "../records/vocabulary.ts";
import { type Link, TransportFailure } from "./link.ts";
import type { ToolAnswer, ToolSource } from "./tool_loop.ts";
import { writtenCodes } from "./written_codes.ts";

type Arguments = Record<string, unknown>;

const ParametersSchema = z.object({
  required: z.array(z.string()).catch([]),
  properties: z.record(
    z.string(),
    z.object({ type: z.unknown().optional(), enum: z.array(z.unknown()).optional() }).catch({}),
  ).catch({}),
});

const codesIn = (value: unknown): string[] => writtenCodes(JSON.stringify(value) ?? "");

/**
 * A source whose errors reach the model as answers only from a tool that is seen to work. After an
 * error, the tool is given the last call that it answered or, before any, real codes. If a call
 * that must succeed fails too, that is an outage. If no call is sure to, the error is `isDoubtful`.
 */
export function checkedSource(source: ToolSource, key: AnswerKey, link: Link): ToolSource {
  // One for each stage, as a source or a tool may cover only one.
  const realCodes = STAGES.flatMap((stage) =>
    key.learnings.find((one) => one.stage === stage)?.code ?? []
  );
  const lastAnswered = new Map<string, Arguments>();
  let failedCall: [string, Arguments] | undefined;

  async function send(name: string, args: Arguments, signal?: AbortSignal): Promise<ToolAnswer> {
    const answer = await source.call(name, args, signal);
    if (!answer.isError) lastAnswered.set(name, args);
    return answer;
  }

  /** @throws {TransportFailure} If the tool is surely out of order. */
  async function isWorking(name: string, args: Arguments, signal?: AbortSignal): Promise<boolean> {
    const { required, properties } = ParametersSchema
      .parse(source.tools.find((tool) => tool.name === name)?.inputSchema ?? {});
    const coded = Object.keys(properties).filter((field) => codesIn(args[field]).length > 0);
    const trialWith = (code: string): Arguments =>
      Object.fromEntries([...required, ...coded].map((field) => {
        const { type, enum: choices } = properties[field] ?? {};
        if (choices) return [field, choices[0]];
        if (type === "array") return [field, [code]];
        return [field, type === "string" || coded.includes(field) ? code : args[field]];
      }));
    const known = lastAnswered.get(name);
    for (const trial of known ? [known] : realCodes.map(trialWith)) {
      if (!(await send(name, trial, signal)).isError) return true;
    }
    // A search may well find nothing for a real code; only a field for codes must know one.
    if (!known && !coded.some((field) => /c[oó]d/i.test(field))) return false;
    failedCall = [name, args];
    const what = known ? "a call that it answered before" : `real codes: ${realCodes.join(", ")}`;
    throw new TransportFailure(`its tool ${name} gives an error even for ${what}`);
  }

  return {
    ...source,
    async ready(signal) {
      await source.ready(signal);
      const suspect = failedCall;
      if (suspect) await link.persist(() => isWorking(...suspect, signal), signal);
      if (failedCall === suspect) failedCall = undefined;
    },
    call: (name, args, signal) =>
      link.persist(async () => {
        const answer = await send(name, args, signal);
        if (!answer.isError) return answer;
        if (!await isWorking(name, args, signal)) return { ...answer, isDoubtful: true };
        // The tool may have only just come back. A false code's error needs no second look.
        const isExpected = codesIn(args).some((code) => !key.get(code));
        return isExpected ? answer : await send(name, args, signal);
      }, signal),
  };
}
