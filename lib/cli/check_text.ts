// What `conferir` prints, a document at a time: text or JSON.
import {
  type CheckedDocument,
  CONCLUSIONS,
  coverageText,
  type Plan,
  planCounts,
  planOf,
  planVerdict,
  type UnreadDocument,
  type Verdict,
  worstFirst,
} from "../check/verdict.ts";
import { findingLines, resultOf } from "../check/record.ts";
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

/**
 * What needs attention, what was not read, and the verdict.
 *
 * @param isListed Whether it opens with a line for each document, and so waits for the last.
 */
export function textOutput(words: Words, isListed: boolean): CheckOutput {
  const held: (Plan & { findings: string })[] = [];
  let hasPrinted = false;
  return {
    add(one) {
      const findings = findingLines(one, words).join("\n");
      if (isListed) held.push({ ...planOf(one, words), findings });
      else if (findings) {
        hasPrinted = true;
        print(findings);
      }
    },
    end(verdict, refused) {
      const plans = isListed ? worstFirst(held, refused) : [];
      const blocks = [
        ...plans.length > 1 ? [verdict.headline, planLines(plans, words).join("\n")] : [],
        ...plans.map(({ findings }) => findings),
        ...[unreadLines, coverageLines, summaryLines, rateLines]
          .map((lines) => lines(verdict, words).join("\n")),
      ];
      print((hasPrinted ? "\n" : "") + blocks.filter(Boolean).join("\n\n"));
    },
  };
}

function planLines(plans: readonly Plan[], words: Words): string[] {
  const verdicts = plans.map((plan) => planVerdict(plan, words));
  const width = Math.max(...Array.from(new Set(verdicts), ({ length }) => length));
  return plans.map((plan, at) => {
    const counts = planCounts(plan, words);
    return `${verdicts[at]!.padEnd(width)}  ${plan.name}${counts && `  (${counts})`}`;
  });
}

const CODES_IN_LINE = 9;

function coverageLines({ coverage, unread }: Verdict, words: Words): string[] {
  if (!coverage) return [];
  const codes = coverage.missing.map(({ code }) => code);
  const lines = [coverageText(coverage, words)];
  if (codes.length === 0) return lines;
  const doubt = unread.length > 0 ? ` ${words("uncitedUnsure")}` : "";
  lines.push(`${words("uncited", { count: codes.length })}.${doubt}`);
  while (codes.length > 0) lines.push(`    ${codes.splice(0, CODES_IN_LINE).join(" ")}`);
  return lines;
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
        cobertura: verdict.coverage && {
          citadas: verdict.coverage.cited.map(({ code }) => code),
          faltam: verdict.coverage.missing.map(({ code }) => code),
        },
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
  const { headline, detail, tallies, concluded, documents, unit } = verdict;
  const scope = words("within", {
    codes: words("codes", { count: tallies.reduce((sum, [, count]) => sum + count, 0) }),
    documents: words(unit, { count: documents }),
  });
  const byDocument = CONCLUSIONS.flatMap((one) => countLine(concluded[one], words(`is.${one}`)));
  return [
    `${headline} (${scope})`,
    ...detail ? [detail] : [],
    ...tallies.flatMap(([kind, count]) => countLine(count, words(kind))),
    ...documents > 1 ? [words(`by.${unit}`), ...byDocument] : [],
  ];
}

/** Of several documents, the share that has an error, and the commonest errors. */
export function rateLines(verdict: Verdict, words: Words): string[] {
  const { documents, unit, commonest, unread, bare } = verdict;
  const { n, de, ic95 } = shareWithErrors(verdict);
  if (documents < 2 || !ic95) return [];
  const { percent, range } = numberFormats(words.language);
  return [
    words(`share.${unit}`, { share: percent(n / de), interval: range(ic95, percent), n, de }),
    ...unread.length + bare > 0 ? [words("shareUnsure")] : [],
    ...commonest.length > 0 ? [words(`commonest.${unit}`)] : [],
    ...commonest.flatMap(({ code, status, documents }) =>
      countLine(documents, `${code}: ${words(status)}`)
    ),
  ];
}
