// Setting two rounds side by side: only on the same questions, by one evaluator, under one triage.
import { InputError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { counted } from "../base/text.ts";
import { nameForDigest } from "../items/identity.ts";
import type { Outcome } from "../records/outcome.ts";
import { entrantName, questionName, type TriageCategory } from "../records/vocabulary.ts";
import type { RoundResults } from "./results.ts";

/** Refuses two rounds on other questions or keys: by digest where both have one, else by name. */
function assertSameBank(a: RoundResults, b: RoundResults): void {
  const both = `${a.round} and ${b.round}`;
  const [ours, theirs] = [a.bankIdentity, b.bankIdentity];
  const nameOf = ({ bankVersion, bankIdentity }: RoundResults): string =>
    bankIdentity ? nameForDigest(bankVersion, bankIdentity.perguntas_sha256) : bankVersion;
  const [first, second] = [nameOf(a), nameOf(b)];
  if (ours && theirs ? ours.perguntas_sha256 !== theirs.perguntas_sha256 : first !== second) {
    const names = first === second ? `two versions of ${first}` : `${first} and ${second}`;
    throw new InputError(`${both} used different banks: ${names}`);
  }
  if (ours && theirs && ours.gabarito_sha256 !== theirs.gabarito_sha256) {
    throw new InputError(`${both} were scored with different answer keys. Score them with one`);
  }
}

/**
 * Two rounds under one triage, which decides the false codes that count in the Nota. A code has the
 * category that either round gives it, and is `limpo` only if neither found it printed.
 *
 * @throws {InputError} If their banks, keys or evaluators differ.
 */
export function withOneTriage(a: RoundResults, b: RoundResults): [RoundResults, RoundResults] {
  assertSameBank(a, b);
  if (a.evaluator !== b.evaluator || a.revision !== b.revision) {
    throw new InputError(
      `${a.round} and ${b.round} were scored by different evaluators. Score them with the same`,
    );
  }
  const settled = settleTriage(a, b);
  const digests = new Set([a, b].map(({ bankIdentity }) => bankIdentity?.triagem_sha256));
  if (settled.size === 0 && digests.size === 1) return [a, b];
  const triagem_sha256 = sha256([...digests].sort().join());
  const retriaged = (results: RoundResults): RoundResults => ({
    ...results,
    bankIdentity: results.bankIdentity && { ...results.bankIdentity, triagem_sha256 },
    outcomes: results.outcomes.map((outcome) => {
      const category = settled.get(outcome.item_id);
      return category ? { ...outcome, antivexame_categoria: category } : outcome;
    }),
  });
  return [retriaged(a), retriaged(b)];
}

/** What to tell a reader if {@linkcode withOneTriage} changes either round. */
export function triageNote(a: RoundResults, b: RoundResults): string | undefined {
  const { size } = settleTriage(a, b);
  if (size === 0) return undefined;
  return `${a.round} and ${b.round} differ in the triage of ${counted(size, "false code")}. ` +
    "Both are shown under one triage, in which a code that either found printed is not limpo, " +
    "so a Nota may differ from that of its round alone";
}

/** The category of each item on which two rounds disagree. Their order does not matter. */
function settleTriage(a: RoundResults, b: RoundResults): Map<string, TriageCategory> {
  const itemsOf = ({ outcomes }: RoundResults): Map<string, Outcome> =>
    new Map(outcomes.map((outcome) => [outcome.item_id, outcome]));
  const others = itemsOf(b);
  const settled = new Map<string, TriageCategory>();
  for (const [id, ours] of itemsOf(a)) {
    const theirs = others.get(id) ?? ours;
    // The digest covers prompts alone, and an item's kind also decides where it counts.
    if (ours.tarefa !== theirs.tarefa || ours.tipo !== theirs.tipo) {
      throw new InputError(
        `${a.round} and ${b.round} used different banks: item ${id} is ` +
          `${ours.tarefa}:${ours.tipo} in one and ${theirs.tarefa}:${theirs.tipo} in the other`,
      );
    }
    if (ours.antivexame_categoria === theirs.antivexame_categoria) continue;
    const given = [ours.antivexame_categoria, theirs.antivexame_categoria].sort();
    settled.set(id, given.find((category) => category && category !== "limpo") ?? "limpo");
  }
  return settled;
}

const questionOf = ({ modo, item_id, parafrase }: Outcome): string =>
  `${modo}/${questionName(item_id, parafrase)}`;

/** The outcomes on questions that `others` also answer in the same mode, and the rest. */
export function splitBy(
  outcomes: readonly Outcome[],
  others: readonly Outcome[],
): { shared: Outcome[]; alone: Outcome[] } {
  const asked = new Set(others.map(questionOf));
  const { shared = [], alone = [] } = Object.groupBy(
    outcomes,
    (outcome) => asked.has(questionOf(outcome)) ? "shared" : "alone",
  );
  return { shared, alone };
}

/**
 * One round's models together with another's, which are cut down to the questions that the first
 * asked, under one triage. An id that both rounds have takes the other round's name as a suffix.
 */
export function placeBeside(own: RoundResults, other: RoundResults): RoundResults {
  [own, other] = withOneTriage(own, other);
  const { shared, alone: cut } = splitBy(other.outcomes, own.outcomes);
  if (shared.length === 0) {
    throw new InputError(`${own.round} and ${other.round} share no question`);
  }
  const taken = new Set(own.outcomes.map(({ modelo }) => modelo));
  const rename = (id: string): string => taken.has(id) ? `${id}@${other.round}` : id;
  const names = Array.from(
    other.names ?? [],
    ([id, name]) =>
      [
        rename(id),
        taken.has(id) ? { ...name, nome: `${name.nome ?? id} (${other.round})` } : name,
      ] as const,
  );
  const lost = Map.groupBy(cut, entrantName);
  // Costs and a judge's totals are of all of a model's answers, and do not hold for a part.
  const usage = other.usage?.filter((entry) => !lost.has(entrantName(entry))) ?? [];
  const tallies = [...other.judgeTallies ?? []]
    .filter(([id]) => !cut.some(({ modelo }) => modelo === id))
    .map(([id, tally]) => [rename(id), tally] as const);
  const asked = Map.groupBy(new Set(own.outcomes.map(questionOf)), (name) => name.split("/")[0]);
  const plans = other.plans?.map((plan) => {
    const left = plan.perguntas - (lost.get(entrantName(plan))?.length ?? 0);
    const perguntas = Math.min(left, asked.get(plan.modo)?.length ?? 0);
    return { ...plan, id: rename(plan.id), perguntas };
  }).filter(({ perguntas }) => perguntas > 0);
  return {
    ...own,
    plans: [...own.plans ?? [], ...plans ?? []],
    outcomes: own.outcomes.concat(shared.map((o) => ({ ...o, modelo: rename(o.modelo) }))),
    usage: [...own.usage ?? [], ...usage.map((entry) => ({ ...entry, id: rename(entry.id) }))],
    flagged: [...own.flagged ?? [], ...other.flagged?.map(rename) ?? []],
    names: new Map([...own.names ?? [], ...names]),
    judgeTallies: new Map([...own.judgeTallies ?? [], ...tallies]),
  };
}
