// The files that `conferir` writes: a sheet, a page, commented copies.
import { Buffer } from "node:buffer";
import { dirname, extname, join, relative, resolve, sep } from "node:path";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import {
  readBytes,
  readChunks,
  realPath,
  statOf,
  writeAll,
  writeAtomically,
} from "../base/files.ts";
import { readJsonLines } from "../base/json.ts";
import {
  csvPieces,
  type SheetCell,
  type Tab,
  WORKBOOK_MARK,
  workbookPieces,
} from "../base/sheet_writer.ts";
import { commentedCopy } from "../check/commented_copy.ts";
import {
  type CheckedDocument,
  type Plan,
  planOf,
  planVerdict,
  unreadIn,
  worstFirst,
} from "../check/verdict.ts";
import { resultOf } from "../check/record.ts";
import { type Coverage, needsAttention } from "../check/scope.ts";
import type { Words } from "../check/words.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { problemOf, UnreadableError } from "../documents/document.ts";
import { hasOwnComments } from "../documents/word_comments.ts";
import { isEarlierPage } from "../pages/document.ts";
import { type CheckOutput, rateLines } from "./check_text.ts";
import { assertOutsideSealedRounds, assertReplaceable } from "./destination.ts";
import { progress } from "./output.ts";

const COLUMNS = [
  "arquivo",
  "linha",
  "pagina",
  "aba",
  "celula",
  "codigo",
  "escrito",
  "situacao",
  "trecho",
  "texto_oficial",
  "pagina_oficial",
  "faltam",
  "sobram",
  "outro_codigo",
  "sugestoes",
  "motivo",
  "erro",
  "conclusao",
  "slide",
  "tabela_linha",
  "tabela_coluna",
  "nome_linha",
  "nome_coluna",
  "escopo",
];

/** Refuses a path of another kind, or one that holds anything but an earlier result. */
export function assertCheckOutput(path: string, kinds: string[], overwrite: boolean): void {
  if (!kinds.includes(extname(path).toLowerCase())) {
    throw new InputError(`${path}: expected a file ending in ${kinds.join(" or ")}`);
  }
  assertReplaceable(path, overwrite, () => {
    const [head] = readChunks(path);
    const start = new TextDecoder().decode(head?.subarray(0, 512));
    // An earlier release wrote fewer columns. One that was added may hold someone's notes.
    const header = start.split(/\r?\n/)[0]!.split(";");
    const isOwnCsv = header.includes("erro") && header.every((name, at) => name === COLUMNS[at]);
    return isOwnCsv || start.includes(WORKBOOK_MARK) || isEarlierPage(path);
  });
}

/** A page of more than `most` documents shows only the first so many that need attention. */
export function pageOutput(path: string, key: AnswerKey, words: Words, most: number): CheckOutput {
  const [first, flagged]: [CheckedDocument[], CheckedDocument[]] = [[], []];
  return {
    add(one) {
      if (first.length < most) first.push(one);
      const isFaulty = one.citations.some(needsAttention) || one.document.unread?.length;
      if (flagged.length < most && isFaulty) flagged.push(one);
    },
    async end(verdict, refused) {
      const { checkReport } = await import("../pages/checker/page.ts");
      const isWhole = verdict.documents <= most;
      const all = words(verdict.unit, { count: verdict.documents });
      const remarks = rateLines(verdict, words)
        .concat(isWhole ? [] : words("excerpt", { all, count: flagged.length }));
      const checked = isWhole ? first : flagged;
      writeAtomically(path, checkReport({ key, checked, refused, verdict, remarks }, words));
    },
  };
}

/**
 * Its rows wait in a temporary file, which `cleanup` removes. A workbook opens on a tab of the
 * documents, if there are no more than `most`.
 */
export function sheetOutput(
  path: string,
  words: Words,
  cleanup: DisposableStack,
  most: number,
): CheckOutput {
  const plans: Plan[] = [];
  const waiting = cleanup.adopt(Deno.makeTempFileSync({ prefix: "bncc-rows-" }), Deno.removeSync);
  const file = cleanup.use(Deno.openSync(waiting, { write: true }));
  const keep = (rows: Record<string, unknown>[]): void =>
    writeAll(file, rows.map((row) => `${JSON.stringify(COLUMNS.map((at) => row[at]))}\n`).join(""));
  return {
    add(one) {
      keep(rowsOf(one, words));
      if (plans.length < most) plans.push(planOf(one, words));
    },
    end({ documents, coverage, unread }, refused) {
      for (const { name, problem } of refused) {
        keep([{ arquivo: name, conclusao: "incompleto", erro: problem }]);
      }
      const rows = readJsonLines(z.custom<SheetCell[]>(), waiting).map(({ record }) => record);
      if (/\.csv$/i.test(path)) return writeAtomically(path, csvPieces(COLUMNS, rows));
      const tabs = [
        documents <= most && plansTab(worstFirst(plans, refused), coverage !== undefined, words),
        coverage && coverageTab(coverage, unread.length > 0),
      ].flatMap((tab) => tab || []);
      writeAtomically(path, workbookPieces(COLUMNS, rows, [], tabs));
    },
  };
}

function plansTab(plans: readonly Plan[], hasScope: boolean, words: Words): Tab {
  const counted = [
    "citacoes",
    "para_corrigir",
    "para_rever",
    "fora_do_escopo",
    "codigos_sem_texto",
  ];
  return {
    name: "Planos",
    header: ["arquivo", "veredito", ...counted, "conclusao", "nao_lido"],
    textColumns: ["arquivo"],
    widths: [50, 34, ...counted.map(({ length }) => length + 1), 14, 60],
    rows: plans.map((plan) => {
      const { citations, errors, doubts, outside, bare } = plan.counts;
      // What was not measured is blank, and not 0.
      const counts = [citations, errors, doubts, hasScope ? outside : null, bare]
        .map((count) => plan.isRefused ? null : count);
      const { name, conclusion, problems } = plan;
      return [name, planVerdict(plan, words), ...counts, conclusion, problems.join(" ")];
    }),
  };
}

function coverageTab({ cited, missing }: Coverage, hasUnread: boolean): Tab {
  const lack = hasUnread ? "falta no que foi lido" : "falta";
  return {
    name: "Cobertura",
    header: ["habilidade", "cobertura", "enunciado"],
    textColumns: ["enunciado"],
    widths: [14, 20, 110],
    rows: [
      ...missing.map(({ code, statement }) => [code, lack, statement]),
      ...cited.map(({ code, statement }) => [code, "citada", statement]),
    ],
  };
}

function rowsOf(one: CheckedDocument, words: Words): Record<string, unknown>[] {
  const { conclusao, citacoes } = resultOf(one);
  const rows = [
    ...unreadIn(one, words).map(({ problem }) => ({ erro: problem })),
    ...citacoes.map(({ tabela, ...record }) => ({
      ...record,
      faltam: record.faltam.join(" … "),
      sobram: record.sobram.join(" … "),
      sugestoes: record.sugestoes.join(" "),
      tabela_linha: tabela?.linha,
      tabela_coluna: tabela?.coluna,
      nome_linha: tabela?.nome_linha,
      nome_coluna: tabela?.nome_coluna,
    })),
  ];
  const about = { arquivo: one.name, conclusao };
  return rows.length > 0 ? rows.map((row) => ({ ...about, ...row })) : [about];
}

interface CopyOptions {
  folder: string;
  /** As they were typed. A copy keeps the folders that its plan has under them. */
  paths: readonly string[];
  /** The files found there. */
  files: readonly string[];
  overwrite: boolean;
}

/**
 * Writes a commented copy of each faulty Word file, or none if one would replace someone's file.
 * Its `plans` are the files without the copies that an earlier run left among them.
 */
export function commentsOutput(
  { folder, paths, files, overwrite }: CopyOptions,
  key: AnswerKey,
  words: Words,
): CheckOutput & { plans: string[] } {
  if (statOf(folder)?.isDirectory === false) {
    throw new InputError(`--comentar: ${folder} is a file. Give a folder`);
  }
  const top = commonFolder(paths);
  const copyOf = (name: string): string => join(folder, relative(top, resolve(name)));
  const named = files.filter((name) => name !== "-" && isFile(name));
  const sources = new Map(named.map((name) => [realPath(copyOf(name)), realPath(name)]));
  const [earlier, typed] = [new Set<string>(), new Set(paths)];
  for (const name of named) {
    const source = sources.get(realPath(name));
    if (source === undefined) continue;
    if (source === realPath(name) || typed.has(name) || !hasOwnComments(readBytes(name))) {
      throw new InputError(
        `--comentar: a copy would replace ${name}, which is being checked. Choose another folder`,
      );
    }
    earlier.add(name);
  }

  const faulty: CheckedDocument[] = [];
  return {
    plans: files.filter((name) => !earlier.has(name)),
    add: (one) => void (one.citations.some(needsAttention) && faulty.push(one)),
    async end() {
      const copies = new Map<string, Uint8Array>();
      for (const checked of faulty) {
        const { name } = checked;
        let why = words("notWord");
        const bytes = name !== "-" && isFile(name) &&
          await commentedCopy(readBytes(name), checked, key, words).catch((error: unknown) => {
            if (!(error instanceof UnreadableError)) throw error;
            why = problemOf(error, words.language);
          });
        if (bytes) copies.set(copyOf(name), bytes);
        else progress(`${name}: ${words("noCopy")}. ${why}`);
      }
      for (const [path, bytes] of copies) {
        assertOutsideSealedRounds(path);
        const found = statOf(path);
        const isSame = found?.size === bytes.length && Buffer.compare(readBytes(path), bytes) === 0;
        if (!found || isSame || overwrite) continue;
        throw new InputError(
          `${path} exists, and may hold someone's work, so no copy was written. ` +
            "Choose another --comentar, or replace it with --sobrescrever",
        );
      }
      for (const [path, bytes] of copies) writeAtomically(path, bytes);
      progress(words("commented", { count: copies.size, folder }));
    },
  };
}

/** A file that the system refuses is named by the check, and stops nothing here. */
function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

/** The deepest folder that holds all of some files and folders. */
function commonFolder(paths: readonly string[]): string {
  const folders = paths.filter((path) => path !== "-")
    .map((path) => statOf(path)?.isDirectory ? resolve(path) : dirname(resolve(path)));
  let top = folders[0] ?? "";
  const holds = (one: string): boolean => join(one, sep).startsWith(join(top, sep));
  while (!folders.every(holds) && top !== dirname(top)) top = dirname(top);
  return top;
}
