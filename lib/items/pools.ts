// What a bank draws from: the whole curriculum, or a part of it.
import { InputError } from "../base/errors.ts";
import { type AnswerKey, createAnswerKey } from "../curriculum/answer_key.ts";
import type { ParsedCode } from "../curriculum/code.ts";
import { describePart, isInPart } from "../curriculum/part.ts";
import type { CurriculumPart, Scope } from "../records/bank.ts";
import type { FalseKind } from "../records/vocabulary.ts";
import { listScopes } from "./build_item.ts";
import { falseCodeCandidates } from "./false_codes.ts";

/** The candidates for each kind of item, in a fixed order. */
export interface Pools {
  /** How messages refer to them. */
  name: string;
  /** The real learnings. Whether a code exists is for the whole key to say, never for this one. */
  real: AnswerKey;
  falseCodes(kind: FalseKind): ParsedCode[];
  scopes: Scope[];
}

/** @throws {InputError} If the key has no learning in the part. */
export function poolsOf(key: AnswerKey, part?: CurriculumPart): Pools {
  const falseCodes = (kind: FalseKind): ParsedCode[] => falseCodeCandidates(key, kind);
  if (!part) {
    return { name: `answer key ${key.version}`, real: key, falseCodes, scopes: listScopes(key) };
  }
  const empty = part.find((piece) => !key.learnings.some((code) => isInPart(code, [piece])));
  if (empty) {
    throw new InputError(`Answer key ${key.version} has no learning in ${describePart([empty])}`);
  }
  const entries = key.learnings.filter((learning) => isInPart(learning, part))
    .map(({ code, statement, page }) => ({ codigo: code, texto: statement, pagina: page }));
  return {
    name: describePart(part),
    real: createAnswerKey(key.version, entries),
    falseCodes: (kind) => falseCodes(kind).filter((code) => isInPart(code, part)),
    scopes: listScopes(key, { withPortuguese: true }).filter(({ etapa, componente = "", ano }) =>
      isInPart({ stage: etapa, component: componente, years: ano ? [ano] : [] }, part)
    ),
  };
}
