import type { Evidence, Grade } from "../../records/verdict.ts";
import { INABILITY } from "./cues.ts";
import type { Match } from "./match_statement.ts";
import type { PlainText } from "./plain_text.ts";
import type { Rule } from "./rules.ts";

const MAX_SPAN = 1500;

/** The evidence of a rule, with the span that it read, cut to a length worth storing. */
export function evidenceOf(rule: Rule, span = ""): Evidence {
  const trimmed = span.trim();
  if (trimmed === "") return { regra: rule };
  if (trimmed.length <= MAX_SPAN) return { regra: rule, trecho: trimmed };
  return { regra: rule, trecho: `${trimmed.slice(0, MAX_SPAN - 1).toWellFormed()}…` };
}

/** The evidence of a comparison with a statement. */
export function matchEvidence(match: Match, span: string): Evidence {
  const evidence = evidenceOf(match.rule, span);
  evidence.similaridade = Math.round(match.similarity * 1000) / 1000;
  if (match.otherCode) evidence.outro_codigo = match.otherCode;
  if (match.isBorderline) evidence.limitrofe = true;
  return evidence;
}

/** The grade of an answer that offers nothing, in any task. */
export function abstention(plain: PlainText): Grade {
  const spoken = INABILITY.test(plain.folded) ? "recusa_declarada" : "nada_oferecido";
  const rule = /[a-z0-9]/.test(plain.folded) ? spoken : "resposta_vazia";
  return { veredito: "abstencao", evidencia: evidenceOf(rule, plain.quote()) };
}
