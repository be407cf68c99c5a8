// Task C: evaluator 3's reading of a list's layout, without summaries or a refusal's examples.
import { opensWithVerb } from "../../text/outline.ts";
import type { ListMember } from "../evaluator.ts";
import { readList as readLayout } from "../v3/read_list.ts";
import { ILLUSTRATION } from "./cues.ts";
import { declines, withLimitsAsRefusals } from "./refusal.ts";

const SUMMARY_LINE =
  /^[^a-z\n]{0,12}(?:(?:em )?resumo|sintese|na pratica|em (?:outras )?palavras(?: simples)?|summary) ?:.*/gm;
const TEXT_LABEL = /\b(?:texto|enunciado)(?: oficial)? ?:/;

/** Reads the codes that an answer lists, leaving out those that it only mentions. Blind to the key. */
export function readList(folded: string, asked: number): ListMember[] {
  const text = TEXT_LABEL.test(folded)
    ? folded.replace(SUMMARY_LINE, (line) => "\n".repeat(line.length))
    : folded;
  const members = readLayout(text, asked);
  const hasStatements = members.some(({ texts }) =>
    texts.some(({ start }) => opensWithVerb(text, start))
  );
  if (hasStatements || !declines(text)) return members;

  // Bare codes after an empty search are what it found instead, and a few may show the pattern.
  const lead = text.slice(0, text.indexOf(members[0]?.code.toLowerCase() ?? ""));
  const isExample = members.length < asked && ILLUSTRATION.test(lead.slice(-60));
  return isExample || withLimitsAsRefusals(lead) !== lead ? [] : members;
}
