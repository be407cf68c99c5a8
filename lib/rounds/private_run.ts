// Whether a round was asked together with a private set, which must be scored before the seal.
import { byText } from "../base/text.ts";
import type { Execution, Manifest } from "../records/manifest.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { Bank } from "../tasks/all.ts";

type Arrival = Pick<RawAnswer, "item_id" | "modelo" | "modo" | "timestamp">;

/** Fewer answers than this may look shuffled by chance. */
const LEAST_ANSWERS = 30;

/**
 * What shows that a private set was asked, if anything does.
 *
 * @param readAnswers Called only for runs of 0.1.0, whose manifest does not say.
 */
export function signOfPrivateSet(
  { execucoes }: Manifest,
  bank: Bank,
  readAnswers: () => readonly Arrival[],
): string | undefined {
  if (execucoes.some((run) => run.conjunto_privado)) return "its manifest records it";
  const unknown = execucoes.filter(mayBePrivate);
  if (unknown.length === 0) return undefined;
  const byModel = Map.groupBy(readAnswers().filter(({ modo }) => modo === "seco"), (a) => a.modelo);
  const positions = new Map(bank.itens.map(({ id }, position) => [id, position]));
  const wasShuffled = (run: Execution, model: string): boolean => {
    const next = execucoes.slice(execucoes.indexOf(run) + 1)
      .find(({ modo, modelos }) => modo === "seco" && modelos.some(({ id }) => id === model));
    const arrivals = (byModel.get(model) ?? [])
      .filter(({ timestamp = "" }) =>
        timestamp >= run.executado_em && (!next || timestamp < next.executado_em)
      )
      .sort((a, b) => byText(a.timestamp!, b.timestamp!));
    const atOnce = Number(run.flags?.concorrencia ?? 0);
    return isShuffled(arrivals.map(({ item_id }) => positions.get(item_id) ?? 0), bank, atOnce);
  };
  return unknown.some((run) => run.modelos.some(({ id }) => wasShuffled(run, id)))
    ? "its questions were asked in a random order, as only held-out executar asks them"
    : undefined;
}

/** A run of this project's that does not say, with the only flags that `held-out executar` takes. */
function mayBePrivate({ id, conjunto_privado, modo, flags }: Execution): boolean {
  return id !== undefined && conjunto_privado === undefined && modo === "seco" &&
    flags?.limite === null && !flags.lote && !flags.fatia;
}

/**
 * A plain run follows the bank, give or take the calls made at once. In a shuffled one, seven steps
 * in ten are longer than a sixth of the bank.
 */
function isShuffled(positions: readonly number[], { itens }: Bank, atOnce: number): boolean {
  const far = Math.max(itens.length / 6, atOnce / 3);
  const jumps = positions.slice(1).filter((one, at) => Math.abs(one - positions[at]!) > far);
  return positions.length >= LEAST_ANSWERS && jumps.length > positions.length / 2;
}
