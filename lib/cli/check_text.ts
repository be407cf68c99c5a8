// What `conferir` prints, a document at a time: text or JSON.
import { CITATION_STATUSES } from "../check/checker.ts";
import { CONCLUSIONS } from "../check/conclusion.ts";
import { findingLines } from "../check/findings.ts";
import { resultOf } from "../check/record.ts";
import type { CheckedDocument, UnreadDocument, Verdict } from "../check/verdict.ts";
import type { Words } from "../check/words.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { numberFormats } from "../language/numbers.ts";
import { type Interval, wilsonInterval } from "../stats/intervals.ts";
import { print, progress } from "./output.ts";

/** Takes each document as it is checked, so that none need be kept. */
export interface CheckOutput {
  add(one: CheckedDocument): void;
  /** @param refused The files that could not be read to their end. */
  end(verdict: Verdict, refused: readonly UnreadDocument[]): void | Promise<void>;
}

/** What needs attention, what was not read, and the verdict. */
export function textOutput(words: Words): CheckOutput {
  let hasFindings = false;
  return {
    add(one) {
      const lines = findingLines(one, words);
      if (lines.length === 0) return;
      hasFindings = true;
      print(lines.join("\n"));
    },
    end(verdict) {
      const blocks = [unreadLines, summaryLines, rateLines].map((lines) =>
        lines(verdict, words).join("\n")
      );
      print((hasFindings ? "\n" : "") + blocks.filter(Boolean).join("\n\n"));
    },
  };
}

/** One JSON object. The totals follow the documents, since they are known only then. */
export function jsonOutput(key: AnswerKey, words: Words): CheckOutput {
  console.log("%s", `{\n  "gabarito": ${JSON.stringify(key.version)},\n  "documentos": [`);
  // Held back until it is known whether a comma follows.
  let last = "";
  const write = (document: object): void => {
    if (last) console.log("%s,", last);
    last = `    ${JSON.stringify(document, null, 2).replaceAll("\n", "\n    ")}`;
  };
  return {
    add: (one) => write({ arquivo: one.name, ...resultOf(one) }),
    end(verdict, refused) {
      for (const line of unreadLines(verdict, words)) progress(line);
      for (const { name, problem } of refused) {
        write({ arquivo: name, conclusao: "incompleto", erro: problem, citacoes: [] });
      }
      const totals = {
        veredito: verdict.text,
        resumo: verdict.counts,
        documentos_com_erro: shareWithErrors(verdict),
        erros_mais_comuns: verdict.commonest.map(({ code, status, documents }) => (
          { codigo: code, situacao: status, documentos: documents }
        )),
        nao_lidos: verdict.unread.map(({ name, problem }) => ({ arquivo: name, motivo: problem })),
      };
      console.log("%s\n  ],%s", last, JSON.stringify(totals, null, 2).slice(1));
    },
  };
}

function shareWithErrors(
  { concluded: { com_erros: n }, citing: de }: Verdict,
): { n: number; de: number; ic95: Interval | null } {
  return { n, de, ic95: de > 0 ? wilsonInterval(n / de, de) : null };
}

function unreadLines({ unread }: Verdict, words: Words): string[] {
  return unread.map(({ name, problem }) => `${name}: ${words("unread")}. ${problem}`);
}

const countLine = (count: number, label: string): string[] =>
  count > 0 ? [`${String(count).padStart(6)}  ${label}`] : [];

function summaryLines(verdict: Verdict, words: Words): string[] {
  const { text, counts, concluded, documents, unit } = verdict;
  const scope = words("within", {
    codes: words("codes", { count: Object.values(counts).reduce((a, b) => a + b) }),
    documents: words(unit, { count: documents }),
  });
  const byDocument = CONCLUSIONS.flatMap((one) => countLine(concluded[one], words(`is.${one}`)));
  return [
    `${text} (${scope})`,
    ...CITATION_STATUSES.toSorted((a, b) => counts[b] - counts[a])
      .flatMap((status) => countLine(counts[status], words(status))),
    ...documents > 1 ? [words(`by.${unit}`), ...byDocument] : [],
  ];
}

/** Of several documents, the share that has an error, and the commonest errors. */
export function rateLines(verdict: Verdict, words: Words): string[] {
  const { documents, unit, commonest } = verdict;
  const { n, de, ic95 } = shareWithErrors(verdict);
  if (documents < 2 || !ic95) return [];
  const { percent, range } = numberFormats(words.language);
  return [
    words(`share.${unit}`, { share: percent(n / de), interval: range(ic95, percent), n, de }),
    ...commonest.length > 0 ? [words(`commonest.${unit}`)] : [],
    ...commonest.flatMap(({ code, status, documents }) =>
      countLine(documents, `${code}: ${words(status)}`)
    ),
  ];
}
