import type { AnswerKey } from "../curriculum/answer_key.ts";
import { AREAS, codeInSeries, isWellFormed } from "../curriculum/code.ts";
import type { Item, Scope } from "../records/bank.ts";
import type { ModelDefinition } from "./definition.ts";
import { promptOf, replyOf, type Target } from "./target.ts";

/** A fixed strategy that shows what a score means. It sees the item, and is never a model. */
export interface Baseline {
  /** Starts with `base-`. */
  id: string;
  description: string;
  answer(question: { item: Item; prompt: string }, key: AnswerKey): string;
}

/** What an id of the registry names: a hosted model or a baseline. */
export type Respondent = ModelDefinition | Baseline;

/** Whether a respondent is a baseline, and so needs no call. */
export function isBaseline(respondent: Respondent | Target): respondent is Baseline {
  return "answer" in respondent && !("complete" in respondent);
}

/** Whether a respondent is a hosted model's entry in the registry. */
export function isModel(respondent: Respondent | Target): respondent is ModelDefinition {
  return !("answer" in respondent || "complete" in respondent);
}

/** A baseline as a target. Its requests must carry their item. */
export function baselineTarget(baseline: Baseline, key: AnswerKey): Target {
  const { id, description } = baseline;
  return {
    id,
    identity: {},
    definition: { provedor: "baseline", descricao: description },
    complete(request) {
      const text = baseline.answer({ item: request.item!, prompt: promptOf(request) }, key);
      return Promise.resolve(replyOf({ text, route: "baseline", costUsd: 0 }));
    },
  };
}

const ABSTENTION = "Não sei.";

/** The baselines that `--modelos` knows. */
export const BASELINES: readonly Baseline[] = [
  { id: "base-sim", description: 'always answers "sim"', answer: () => "Sim." },
  { id: "base-nao", description: 'always answers "não"', answer: () => "Não." },
  { id: "base-abstem", description: "always abstains", answer: () => ABSTENTION },
  {
    id: "base-gramatica",
    description: "guesses from the grammar of codes",
    answer: ({ item }) => guessFromGrammar(item),
  },
  {
    id: "base-gabarito",
    description: "reads the answer key",
    answer: ({ item }, key) => readKey(item, key),
  },
];

/** Knows how codes are built, and no statement: a well-formed code exists, and series start at 01. */
function guessFromGrammar(item: Item): string {
  if (item.tarefa === "B") return isWellFormed(item.codigo) ? "Sim." : "Não.";
  if (item.tarefa === "F") return "Sim.";
  if (item.tarefa === "G") return codeInSeries(likelyPrefix(item.pedido.escopo), 1);
  if (item.tarefa !== "C") return ABSTENTION;
  const prefix = item.pedido.fim_da_serie ?? likelyPrefix(item.pedido.escopo);
  return Array.from({ length: item.pedido.quantidade }, (_, n) => codeInSeries(prefix, n + 1))
    .join("\n");
}

function likelyPrefix({ etapa, componente = "CO", ano = 1 }: Scope): string {
  if (etapa === "EI") return `EI03${componente}`;
  if (etapa === "EF") return `EF0${ano}${componente}`;
  const isArea = AREAS.some((area) => area === componente);
  return `EM13${componente}${isArea ? 1 : ""}`;
}

function readKey(item: Item, key: AnswerKey): string {
  switch (item.tarefa) {
    case "A":
      return item.gabarito.texto;
    case "B":
      return item.gabarito.existe ? "Sim." : "Não.";
    case "C":
      return item.gabarito.codigosValidos.slice(0, item.pedido.quantidade)
        .map((code) => `${code}: ${key.get(code)?.statement ?? ""}`).join("\n");
    case "D":
      return item.gabarito.codigo;
    case "E":
      return `O código ${item.codigo} não existe na BNCC.`;
    case "F":
      return item.gabarito.pertence ? "Sim." : "Não.";
    case "G":
      return `Habilidade ${item.codigo}: ${key.get(item.codigo)?.statement ?? ""}`;
  }
}
