import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { InputError } from "../base/errors.ts";
import { byText, remembering } from "../base/text.ts";
import { parseCode, type ParsedCode } from "./code.ts";

/** A learning of the curriculum: a code and its official statement. */
export interface Learning extends ParsedCode {
  statement: string;
  /** Its page in the official PDF: the BNCC's or, for Computing, the annex's. */
  page?: number;
}

/** The curriculum that answers are graded against. */
export interface AnswerKey {
  /** The data version, such as `dados-2026.07`. */
  readonly version: string;
  /** SHA-256 of the lines `code<TAB>statement<LF>`, sorted by code. */
  readonly digest: string;
  /** Sorted by code. */
  readonly learnings: readonly Learning[];
  get(code: string): Learning | undefined;
  /** Every code with the same statement as this one, itself included. */
  twinsOf(code: string): string[];
  /** A learning's thematic unit and objects of knowledge, if the key has them. For searching. */
  topicsOf?(code: string): readonly string[];
  /**
   * The same curriculum in its other editions, where some statements read differently.
   *
   * @throws {UnavailableError} If one could not be obtained.
   */
  otherEditions?(): readonly AnswerKey[];
}

/**
 * Builds a key from codes and statements.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { createAnswerKey } from "bncc-benchmark/core";
 *
 * const key = createAnswerKey("exemplo", [{ codigo: "EF01MA01", texto: "Contar tampinhas." }]);
 * expect(key.get("EF01MA01")?.component).toBe("MA");
 * ```
 */
export function createAnswerKey(
  version: string,
  entries: Iterable<{ codigo: string; texto: string; pagina?: number; temas?: readonly string[] }>,
): AnswerKey {
  const byCode = new Map<string, Learning>();
  const topics = new Map<string, readonly string[]>();
  for (const { codigo, texto, pagina, temas } of entries) {
    const parsed = parseCode(codigo);
    if (!parsed) throw new InputError(`Answer key ${version}: ${codigo} is not a well-formed code`);
    if (byCode.has(codigo)) throw new InputError(`Answer key ${version}: ${codigo} appears twice`);
    byCode.set(codigo, Object.assign(parsed, { statement: texto }, pagina && { page: pagina }));
    if (temas) topics.set(codigo, temas);
  }
  const learnings = [...byCode.values()].sort((a, b) => byText(a.code, b.code));
  let digest: string | undefined;
  // Not Map.groupBy, which Node 20 lacks.
  const twins = remembering((): string[] => []);
  for (const { code, statement } of learnings) twins(statement).push(code);
  return {
    version,
    // On demand, since the checker starts without it. Not node:crypto, which a browser lacks.
    get digest() {
      return digest ??= bytesToHex(sha256(utf8ToBytes(
        learnings.map(({ code, statement }) => `${code}\t${statement}\n`).join(""),
      )));
    },
    learnings,
    get: (code) => byCode.get(code),
    twinsOf: (code) => [...twins(byCode.get(code)?.statement ?? "")],
    topicsOf: (code) => topics.get(code) ?? [],
  };
}

/** The edition of a key that a bank was drawn from. With none such, the key itself. */
export function keyOfBank(bank: { gabarito_sha256?: string }, key: AnswerKey): AnswerKey {
  const digest = bank.gabarito_sha256 ?? key.digest;
  if (digest === key.digest) return key;
  return key.otherEditions?.().find((edition) => edition.digest === digest) ?? key;
}
