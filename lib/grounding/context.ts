import { CheckError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { parseCode } from "../curriculum/code.ts";
import { COMPONENT_NAMES, learningsInScope, STAGE_NAMES } from "../curriculum/scope.ts";
import type { ContextRecord, ContextScope, RawAnswer } from "../records/raw_answer.ts";
import { answerName } from "../records/vocabulary.ts";
import { type Condition, inOneCall } from "../run/condition.ts";
import { type Item, taskOf } from "../tasks/all.ts";

/** Stored prompts are rebuilt from `listOf`: new wording needs a new number, beside the old one. */
const LIST_FORMAT = 1;

/** The condition `contexto`: the whole list of the item's scope, then the question. */
export function contextCondition(key: AnswerKey): Condition {
  const edition = { formato: LIST_FORMAT, dataset_versao: key.version };
  return {
    mode: "contexto",
    mechanism: "contexto:lista-do-escopo",
    identity: { ...edition, gabarito_sha256: key.digest },
    ...inOneCall(({ item, prompt }) => {
      const escopo = contextScope(item, key);
      const list = listOf(escopo, key);
      const contexto: ContextRecord = { escopo, ...edition, sha256: sha256(list) };
      return { text: list + prompt, fields: { contexto } };
    }),
  };
}

/**
 * The exact message that a stored answer replied to, with its list if it had one.
 *
 * @throws {CheckError} If the record has no prompt, or this key gives another list.
 */
export function rebuildPrompt(answer: RawAnswer, key: AnswerKey): string {
  const { prompt, contexto } = answer;
  if (prompt === undefined) throw new CheckError(`${answerName(answer)} has no stored prompt`);
  if (!contexto) return prompt;
  const list = listOf(contexto.escopo, key);
  if (sha256(list) === contexto.sha256) return list + prompt;
  throw new CheckError(
    `${answerName(answer)}: its list (${contexto.dataset_versao}, format ${contexto.formato}) ` +
      `is not the one that ${key.version} gives. Load the answer key that the round was run on`,
  );
}

/** The stage, subject, and year or age group that an item is about. A span gives its first year. */
function contextScope(item: Item, key: AnswerKey): ContextScope {
  const about = taskOf(item).about(item);
  if (typeof about !== "string") return about;
  // A misprinted number, as in EF05CO011, still has a readable series.
  const code = parseCode(about) ?? parseCode(about.slice(0, -1));
  const { etapa, modulo, componente } = item.estrato;
  const subject = { etapa, modulo, ...(componente !== undefined && { componente }) };
  const [ano] = code?.years ?? [];
  const narrow = {
    ...subject,
    ...(ano !== undefined && { ano }),
    ...(code?.ageGroup !== undefined && { faixa: code.ageGroup }),
  };
  // An empty list would tell the model that the code is false.
  return learningsOf(narrow, key).length > 0 ? narrow : subject;
}

function learningsOf(scope: ContextScope, key: AnswerKey): Learning[] {
  return learningsInScope(key, scope)
    .filter(({ ageGroup }) => scope.faixa === undefined || ageGroup === scope.faixa);
}

function listOf(scope: ContextScope, key: AnswerKey): string {
  const component = scope.componente ?? (scope.modulo === "computacao-2022" ? "CO" : "");
  const title = [
    STAGE_NAMES[scope.etapa],
    COMPONENT_NAMES[scope.etapa][component],
    scope.ano && `${scope.ano}º ano`,
    scope.faixa && `grupo etário ${scope.faixa}`,
  ].filter(Boolean).join("; ");
  const lines = learningsOf(scope, key).map(({ code, statement }) => `${code}: ${statement}`);
  return `Lista completa das aprendizagens da BNCC (${title}):\n\n${lines.join("\n")}\n\n---\n\n`;
}
