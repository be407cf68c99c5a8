// Adds a user's file of answers to a round.
import { basename } from "node:path";
import { InputError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { sha256OfFile } from "../base/hash.ts";
import { clip, counted } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type BankReference, loadBank, NAMED_BANKS, OWN_BANKS } from "../items/bank_file.ts";
import { bankDigest } from "../items/identity.ts";
import { selectItems, shuffledQuestions } from "../items/select.ts";
import type { Execution } from "../records/manifest.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import {
  answerName,
  entrantName,
  type Mode,
  questionName,
  wordingsIn,
} from "../records/vocabulary.ts";
import type { SourceOptions } from "../sources/obtain.ts";
import type { Bank } from "../tasks/all.ts";
import { type AnswerLog, mendLastLine, openAnswerLog } from "./answer_log.ts";
import {
  assertUnsealed,
  listRawAnswerFiles,
  type PlacedAnswer,
  rawAnswerFile,
  type RoundFolder,
  streamRawAnswers,
  updateManifest,
} from "./folder.ts";
import {
  asksEveryRow,
  type ImportedRow,
  isSameReply,
  readImportedRows,
  recordsOf,
} from "./import_records.ts";
import { bankOfLastRun, resolveBank, roundBankReference } from "./round_bank.ts";

/** Whose answers a file holds, and to which bank. */
export interface ImportOptions extends SourceOptions {
  /** Whose answers these are. Default: each row's `modelo`. */
  model?: string;
  /** What the model could consult. Default: each row's `modo`, else `seco`. */
  mode?: Mode;
  /** Default: the round's, else the one that the rows' `itens_versao` or prompts show. */
  bank?: BankReference;
}

/** What an import added. */
export interface ImportSummary {
  /** The `versao` of the bank that the answers were matched to. */
  bank: string;
  /** How many questions that bank has, in its default wordings or as many as the file has. */
  questions: number;
  /** Questions left blank in the file, which stay unanswered. */
  blank: number;
  /** Per model and mode: the answers that were new, and those that the round now has. */
  models: { model: string; mode: Mode; added: number; total: number }[];
  /** What in the file was left out, or could have been read otherwise, each with its line. */
  warnings: string[];
}

/** What one model's file gains. */
interface Addition {
  model: string;
  mode: Mode;
  file: string;
  log: AnswerLog;
  fresh: RawAnswer[];
  /** The questions that it has an answer to, now or from before. */
  answered: Set<string>;
}

/**
 * Adds answers collected elsewhere to a round, from CSV, .xlsx or JSON. The whole file is checked
 * before anything is written, and answers that the round already has are skipped.
 *
 * @throws {InputError} If nothing tells the bank, or if a row is unknown, ambiguous or differs from
 * a stored answer.
 */
export async function importAnswers(
  round: RoundFolder,
  path: string,
  key: AnswerKey,
  options: ImportOptions = {},
): Promise<ImportSummary> {
  assertUnsealed(round);
  const sheet = await readImportedRows(path);
  const reference = options.bank ?? roundBankReference(round) ?? bankNamedIn(sheet.rows) ??
    bankOfLastRun(round) ?? await bankThatAsks(sheet.rows, key, options);
  if (reference === undefined) {
    throw new InputError(
      `${path}: nothing shows which bank these answers are to, and banks share their item ids. ` +
        "Pass --itens v1|v2|v3|FILE",
    );
  }
  const { bank, keep } = await resolveBank(round, key, { ...options, reference, toAnswer: true });
  const { answers, blank, failed, itemIds, blanksOf } = recordsOf(sheet, bank, options);
  const warnings = [
    ...sheet.warnings,
    ...failed.slice(0, 1).map(({ cells, place }) =>
      `${place}: finish_reason is ${cells.finish_reason}, a failed call, so this row is left out ` +
      `(${counted(failed.length, "row")} like it). Ask again, and import the new reply`
    ),
  ];
  if (answers.length === 0) {
    const problem = `${path}: holds no answer. Fill in resposta, and save the file`;
    throw new InputError([problem, ...warnings].join("\n"));
  }

  using locks = new DisposableStack();
  const byModel = Map.groupBy(answers, ({ answer }) => entrantName(answer));
  const additions = Array.from(byModel.values(), (group) => additionOf(round, group, locks));
  const changed = additions.filter(({ fresh }) => fresh.length > 0);
  if (changed.length > 0) {
    keep();
    const [limite, sha256] = [limitCovering(itemIds, bank), sha256OfFile(path)];
    store(round, changed, ({ model, mode, fresh, answered }) => ({
      executado_em: new Date().toISOString(),
      modo: mode,
      flags: { limite, parafrases: wordingsIn(fresh) },
      importacao: { arquivo: basename(path), sha256 },
      dataset_versao: bank.dataset_versao,
      itens_versao: bank.versao,
      itens_sha256: bankDigest(bank),
      perguntas_do_banco: shuffledQuestions(bank).length,
      modelos: [{
        id: model,
        perguntas: answered.union(blanksOf(model, mode)).size,
        resultado: { registros: answered.size, importados: fresh.length, custo_usd: null },
      }],
    }));
  }
  const cut = answers.filter(({ answer }) => answer.finish_reason !== "fim");
  const wordings = wordingsIn(answers.map(({ answer }) => answer));
  const paraphrases = Math.max(bank.parafrases_padrao ?? Infinity, wordings);
  return {
    bank: bank.versao,
    questions: shuffledQuestions(bank, { paraphrases }).length,
    blank,
    models: additions.map(({ model, mode, fresh, answered }) => (
      { model, mode, added: fresh.length, total: answered.size }
    )),
    warnings: [
      ...warnings,
      ...Map.groupBy(cut, ({ answer }) => answer.finish_reason).values().map(invalidWarning),
    ],
  };
}

function invalidWarning(alike: readonly PlacedAnswer[]): string {
  const { answer, place } = alike[0]!;
  const remedy = answer.finish_reason === "desconhecido"
    ? ". If you know that they are whole, write stop there and import into a new round"
    : "";
  return `${place}: finish_reason is ${answer.finish_reason_bruto}, so this answer counts as ` +
    `invalid (${counted(alike.length, "row")} like it)${remedy}`;
}

/** Locks a model's file and compares. What is stored must be imported too, and must agree. */
function additionOf(
  round: RoundFolder,
  incoming: readonly PlacedAnswer[],
  locks: DisposableStack,
): Addition {
  const { modelo: model, modo: mode } = incoming[0]!.answer;
  const file = rawAnswerFile(round, model, mode);
  if (exists(file)) mendLastLine(file);
  const log = locks.use(openAnswerLog(file));
  // Some file systems cannot tell names apart by case, and a run in slices has several files.
  const stem = file.toLowerCase().replace(/\.jsonl$/, "");
  const files = listRawAnswerFiles(round).filter((path) => path.toLowerCase().startsWith(stem));
  const stored = new Map<string, PlacedAnswer>();
  for (const { answer, place } of streamRawAnswers(files)) {
    if (answer.modelo.toLowerCase() !== model.toLowerCase() || answer.modo !== mode) continue;
    if (answer.modelo !== model) {
      throw new InputError(`${place}: ${model} is spelled ${answer.modelo} here. Use one spelling`);
    }
    if (!answer.importado) {
      throw new InputError(`${place}: ${model}'s answers were not imported. Use another --modelo`);
    }
    stored.set(answerName(answer), { answer, place });
  }
  const fresh = incoming.flatMap(({ answer, place }) => {
    const earlier = stored.get(answerName(answer));
    if (!earlier) return [answer];
    if (isSameReply(earlier.answer, answer)) return [];
    throw new InputError(
      `${place}: ${answerName(answer)} has a different answer at ${earlier.place}. ` +
        `To replace it, delete that line. To keep both, choose another --modelo`,
    );
  });
  const answered = new Set(
    [...stored.values(), ...incoming]
      .map(({ answer }) => questionName(answer.item_id, answer.parafrase)),
  );
  return { model, mode, file, log, fresh, answered };
}

/** Stores every addition or, should the disk or the manifest fail, none. */
function store(
  round: RoundFolder,
  additions: readonly Addition[],
  entryOf: (addition: Addition) => Execution,
): void {
  try {
    for (const { log, fresh } of additions) {
      for (const answer of fresh) log.append(answer);
      log.flush();
    }
    updateManifest(round, ({ execucoes }) => execucoes.push(...additions.map(entryOf)));
  } catch (error) {
    for (const { file, log } of additions) Deno.truncateSync(file, log.initialSize);
    throw error;
  }
}

/** The smallest `--limite` that has all these items: what the model must answer to be complete. */
function limitCovering(itemIds: ReadonlySet<string>, bank: Bank): number | null {
  const all = bank.itens.length;
  const limit = selectItems(bank, all).findLastIndex(({ id }) => itemIds.has(id)) + 1;
  return limit < all ? limit : null;
}

/** The first name is enough, since every row is later held to the bank. */
function bankNamedIn(rows: readonly ImportedRow[]): string | undefined {
  const row = rows.find(({ cells }) => cells.itens_versao !== undefined);
  const name = row?.cells.itens_versao;
  if (!row || name === undefined) return undefined;
  if (NAMED_BANKS.includes(name.toLowerCase())) return name.toLowerCase();
  throw new InputError(
    `${row.place}: itens_versao is ${clip(name, 60)}, which is no bank known by name. ` +
      "Pass that bank's file as --itens",
  );
}

/** The one named bank that has every row's prompt. v2 and v3 have some prompts in common. */
async function bankThatAsks(
  rows: readonly ImportedRow[],
  key: AnswerKey,
  options: SourceOptions,
): Promise<string | undefined> {
  if (rows.length === 0 || rows.some(({ cells }) => cells.prompt === undefined)) return undefined;
  const asks = async (name: string): Promise<boolean> =>
    asksEveryRow(await loadBank(name, key, options), rows);
  try {
    const fitting: string[] = [];
    for (const name of OWN_BANKS) if (await asks(name)) fitting.push(name);
    // v1 shares no prompt with those, and may need a download.
    if (fitting.length === 0 && await asks("v1")) return "v1";
    return fitting.length === 1 ? fitting[0] : undefined;
  } catch (error) {
    // A bank that is out of reach, or of another key, can be neither chosen nor ruled out.
    if (error instanceof InputError || error instanceof UnavailableError) return undefined;
    throw error;
  }
}
