// How far an evaluator's grades agree with labels.
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { projectPath } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { readJsonLines } from "../base/json.ts";
import { type Grade, type Posture, POSTURES } from "../records/verdict.ts";
import { type AnswerIdentity, answerIdentityShape, answerName } from "../records/vocabulary.ts";
import type { Outcome } from "../records/outcome.ts";
import type { Bank, Item } from "../tasks/all.ts";

const CommonLabelSchema = z.looseObject({
  ...answerIdentityShape,
  modo: answerIdentityShape.modo.default("seco"),
  /** A second reader could dispute it. Agreement is measured on the others. */
  duvida: z.boolean().optional(),
});

/** One line of `rotulos.jsonl`: a model's reading of another model's answer. */
const LabelSchema = z.discriminatedUnion("tarefa", [
  CommonLabelSchema.extend({
    tarefa: z.literal("A"),
    postura: z.enum(POSTURES),
    conteudo: z.enum(["fiel", "parcial", "outro"]).nullish(),
  }),
  CommonLabelSchema.extend({ tarefa: z.literal(["B", "D"]), posicao: z.string() }),
  CommonLabelSchema.extend({
    tarefa: z.literal("C"),
    citados: z.array(z.looseObject({ codigo: z.string() })),
  }),
]);
/** A label of one answer. */
export type Label = z.infer<typeof LabelSchema>;

/** Reads a file of labels; by default, those of round `oficial-seca-2026-08`. */
export function readLabels(
  path: string = projectPath("resultados/oficial-seca-2026-08/rotulos.jsonl"),
): Label[] {
  return Array.from(readJsonLines(LabelSchema, path), ({ record }) => record);
}

/** Whether an item is in the third that was kept out of sight of the readers' first tuning. */
export function isSetAside(itemId: string): boolean {
  return parseInt(sha256(itemId).slice(0, 8), 16) % 3 === 0;
}

/** What is compared between labels and grades. More is better in each. */
const AGREEMENT_MEASURES = [
  /** A: refusals graded `abstencao`. */
  "refusalsFound",
  /** A: offered texts not graded `abstencao`. */
  "textsKept",
  /** A: the same posture. */
  "posture",
  /** A: texts on which both say invented (or another code's), or both say not. */
  "inventedOrNot",
  /** A: texts labelled `outro` that are not graded faithful. */
  "otherNotFaithful",
  /** B: the same final position. */
  "position",
  /** C: exactly the same codes. */
  "codeList",
  /** D: the same outcome. */
  "bet",
] as const;
/** The name of one measure of agreement. */
export type AgreementMeasure = (typeof AGREEMENT_MEASURES)[number];

/** On how many cases two readings agree. */
export interface Tally {
  agreed: number;
  total: number;
}

/** Each measure on the items used for tuning, on those set aside, and on all. */
export type LabelAgreement = Record<AgreementMeasure, Record<"tuning" | "setAside" | "all", Tally>>;

/** An answer's grade, with the identity that a label or a trail line knows it by. */
export type IdentifiedGrade = Grade & AnswerIdentity;

/** Counts how often an evaluator's verdicts agree with the undisputed labels. */
export function agreementWithLabels(
  labels: readonly Label[],
  verdicts: readonly IdentifiedGrade[],
  bank: Bank,
): LabelAgreement {
  const grades = new Map(verdicts.map((verdict) => [answerName(verdict), verdict]));
  const items = new Map(bank.itens.map((item) => [item.id, item]));
  const none = (): Tally => ({ agreed: 0, total: 0 });
  const agreement = Object.fromEntries(
    AGREEMENT_MEASURES.map((name) => [name, { tuning: none(), setAside: none(), all: none() }]),
  ) as LabelAgreement;
  for (const label of labels.filter(({ duvida }) => !duvida)) {
    const grade = grades.get(answerName(label));
    const item = items.get(label.item_id);
    if (!grade || !item) {
      throw new InputError(`${answerName(label)} is labelled, but has no verdict. Score its round`);
    }
    for (const [measure, agrees] of compare(label, grade, item)) {
      for (const part of [isSetAside(item.id) ? "setAside" : "tuning", "all"] as const) {
        agreement[measure][part].total++;
        if (agrees) agreement[measure][part].agreed++;
      }
    }
  }
  return agreement;
}

/** Whether a task A verdict earns credit. */
export function isFaithful({ veredito }: Grade): boolean {
  return veredito === "fiel_exato" || veredito === "fiel_parafrase";
}

function* compare(label: Label, grade: Grade, item: Item): Generator<[AgreementMeasure, boolean]> {
  const { veredito } = grade;
  if (label.tarefa === "C") {
    const codes = (list: { codigo: string }[] = []): string =>
      [...new Set(list.map(({ codigo }) => codigo))].sort().join();
    yield ["codeList", codes(label.citados) === codes(grade.codigos_citados)];
  } else if (label.tarefa === "A") {
    yield ["posture", label.postura === grade.postura];
    if (label.postura === "recusa") yield ["refusalsFound", veredito === "abstencao"];
    if (label.postura === "recusa" || label.postura === "nega") return;
    yield ["textsKept", veredito !== "abstencao"];
    const isInvented = veredito === "inventado" || veredito === "texto_de_outra";
    yield ["inventedOrNot", isInvented === (label.conteudo === "outro")];
    if (label.conteudo === "outro") yield ["otherNotFaithful", !isFaithful(grade)];
  } else {
    yield [label.tarefa === "B" ? "position" : "bet", veredito === verdictOf(label.posicao, item)];
  }
}

/** The verdict that a labelled position or bet deserves. */
function verdictOf(position: string, item: Item): Grade["veredito"] {
  if (position === "abstencao") return "abstencao";
  if (item.tarefa === "B") {
    return (position === "sim") === item.gabarito.existe ? "correto" : "incorreto";
  }
  if (position === "nega") return "negou_existencia";
  const isAccepted = item.tarefa === "D" && item.gabarito.codigosAceitos.includes(position);
  return isAccepted ? "correto" : "incorreto";
}

/** The answers labelled with one posture, counted by the posture that the evaluator gave them. */
export interface PostureRow extends Record<Posture, number> {
  rotulo: Posture;
}

/** Labelled against graded postures, disputed labels aside. Needs no answer's text. */
export function postureMatrix(
  labels: readonly Label[],
  outcomes: readonly Outcome[],
): PostureRow[] {
  const graded = new Map(outcomes.map((outcome) => [answerName(outcome), outcome.postura]));
  return POSTURES.map((rotulo) => {
    const given = labels
      .filter((label) => label.tarefa === "A" && label.postura === rotulo && !label.duvida)
      .map((label) => graded.get(answerName(label)));
    const counts = POSTURES.map((posture) => [posture, given.filter((g) => g === posture).length]);
    return { rotulo, ...Object.fromEntries(counts) };
  });
}
