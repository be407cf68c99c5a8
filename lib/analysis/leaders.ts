// How a finding speaks of the models that lead: one, or a group that nothing separates.
import type { Locale } from "../language/labels.ts";
import type { Dictionary } from "../language/translate.ts";
import type { Interval } from "../stats/intervals.ts";

/** One question that a reader comes with, and the round's answer to it. */
export interface Finding {
  title: string;
  /** The short answer: usually the names of some models. */
  headline: string;
  text: string;
  /** The models that the headline names. */
  ids?: string[];
}

// deno-fmt-ignore
export const LEADER_WORDS = {
  inventsLeast: ["Quem menos inventa", "Who invents least"],
  knowsMost: ["Quem mais sabe", "Who knows most"],
  where: ["Onde os líderes inventam", "Where the leaders invent"],
  sameGroup: ["O mesmo grupo", "The same group"],
  invention: ["Taxa de invenção de {rate} (intervalo de 95%: {interval}), com Nota {nota}.", "An invention rate of {rate} (95% interval: {interval}), with a Nota of {nota}."],
  "invention.group": ["Taxas de invenção de {rate} (os intervalos de 95% cobrem {interval}), com Notas de {nota}.", "Invention rates of {rate} (their 95% intervals span {interval}), with Notas of {nota}."],
  knowledge: ["Nota {nota} de 100 (intervalo de 95%: {notaInterval}).", "A Nota of {nota} out of 100 (95% interval: {notaInterval})."],
  "knowledge.group": ["Notas de {nota}, em 100 (os intervalos de 95% cobrem {notaInterval}).", "Notas of {nota} out of 100 (their 95% intervals span {notaInterval})."],
  silentOut: ["Fora da comparação, por deixar de responder metade das perguntas ou mais: {names}.", "Left out of the comparison, for withholding half of the answers or more: {names}."],
  littleComputing: ["Computação é um quinto deste banco. O banco v3, das rodadas novas, tem pouca Computação, e pode ser mais fácil para quem erra nela.", "Computing is a fifth of this bank. Bank v3, which new rounds ask, has little Computing, and so may be easier for models that fail there."],
  more: ["mais {count}", "{count} more"],
} as const satisfies Dictionary;

type LeadersLocale = Locale<keyof typeof LEADER_WORDS>;

interface Leader {
  nota: number | null;
  nota_ic95: Interval | null;
  invencao?: number | null;
  ic95?: { invencao: Interval | null };
}

/** The least and the most of some figures, or one if they read the same. */
export function spanOf(
  values: readonly (number | null | undefined)[],
  write: (value: number) => string,
  { translate }: Locale,
): string {
  const known = values.filter((value) => typeof value === "number");
  if (known.length === 0) return "—";
  const [least, most] = [write(Math.min(...known)), write(Math.max(...known))];
  return least === most
    ? least
    : translate(["{least} a {most}", "{least} to {most}"], { least, most });
}

export function groupFigures(
  about: "invention" | "knowledge",
  group: readonly Leader[],
  locale: LeadersLocale,
): string {
  const { translate, percent, points } = locale;
  return translate(group.length > 1 ? `${about}.group` : about, {
    rate: spanOf(group.map(({ invencao }) => invencao), percent, locale),
    interval: spanOf(group.flatMap(({ ic95 }) => ic95?.invencao), percent, locale),
    nota: spanOf(group.map(({ nota }) => nota), points, locale),
    notaInterval: spanOf(group.flatMap(({ nota_ic95 }) => nota_ic95), points, locale),
  });
}

/** What follows a finding on the modules, for the bank that has much Computing. */
export function bankNote(bank: string, { translate }: LeadersLocale): string {
  return bank === "v1" ? ` ${translate("littleComputing")}` : "";
}

/** A finding that names the same several models as the one before says so, and not their names. */
export function following(
  before: Finding,
  finding: Finding,
  { translate }: LeadersLocale,
): Finding {
  const [these, those] = [finding.ids ?? [], before.ids ?? []];
  const isSame = these.length > 1 && these.toSorted().join() === those.toSorted().join();
  return isSame ? { ...finding, headline: translate("sameGroup") } : finding;
}

/** More names than this would not read as a sentence. */
const MOST_LISTED = 8;

export function listOf(
  models: readonly { nome: string }[],
  { language, translate }: LeadersLocale,
): string {
  const names = models.map(({ nome }) => nome);
  const shown = names.length <= MOST_LISTED ? names : [
    ...names.slice(0, MOST_LISTED - 1),
    translate("more", { count: names.length - MOST_LISTED + 1 }),
  ];
  return new Intl.ListFormat(language).format(shown);
}
