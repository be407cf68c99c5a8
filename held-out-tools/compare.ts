// From raw answers to the allowlisted report. Nothing here writes.
import { CheckError, InputError } from "../lib/base/errors.ts";
import { sha256 } from "../lib/base/hash.ts";
import { type AnswerKey, keyOfBank } from "../lib/curriculum/answer_key.ts";
import { selectQuestions } from "../lib/items/select.ts";
import { BASELINES } from "../lib/providers/baselines.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../lib/records/held_out.ts";
import type { RawAnswer } from "../lib/records/raw_answer.ts";
import { EVALUATOR_REVISION, OUR_EVALUATOR } from "../lib/records/verdict.ts";
import { listRawAnswerFiles, type RoundFolder, streamRawAnswers } from "../lib/rounds/folder.ts";
import { createScorer } from "../lib/rounds/grading.ts";
import { loadRoundBank } from "../lib/rounds/round_bank.ts";
import type { Bank, Item } from "../lib/tasks/all.ts";
import { findStratum, type HeldOutStratum, STRATA } from "./draw.ts";
import { hasPeers, meanGap, measureGaps, rounded, type Scores, scoresByStratum } from "./gap.ts";
import { historyOf, type Ledger, readLedger, type Recipient } from "./ledger.ts";
import { assertLargeEnough, type Plan, privateBank } from "./private_set.ts";
import { privateRound, readRedacted, type Vault } from "./vault.ts";

export interface SidesOptions {
  vault: Vault;
  round: RoundFolder;
  key: AnswerKey;
  /** Models to leave out. Default: those that the round's publication left out, if it has one. */
  without?: readonly string[];
}

/** A round's complete answers to both sides, not yet scored. */
export interface Sides {
  ledger: Ledger;
  /** What a report says that no evaluator has a part in. */
  facts: Omit<HeldOutReport, "avaliador_versao" | "avaliador_revisao" | "gap_medio" | "modelos">;
  /** The report's models, in its order: the roster, then the controls. */
  ids: string[];
  /** By model id. Controls have none. */
  snapshots: Record<string, string[]>;
  public: Side;
  private: Side;
}

interface Side {
  bank: Bank;
  /** By model id. */
  answers: Map<string, RawAnswer[]>;
  /** How many a model must have. */
  questions: number;
}

interface Entrant {
  id: string;
  /** Its name at the API with each route that answered: all that tells snapshots apart. */
  snapshots: string[];
  isComplete: boolean;
  /** No version of it answered on both sides, so its gap would be that between two models. */
  hasChanged: boolean;
}

/** @throws {CheckError} If a model of the roster lacks an answer, or changed between the sides. */
export async function readSides(options: SidesOptions): Promise<Sides> {
  const { vault, vault: { set }, round, key } = options;
  assertLargeEnough(set);
  const ledger = readLedger(vault);
  const { sendings, recipients } = historyOf(ledger, round);
  const last = sendings.at(-1);
  if (!last) {
    throw new InputError(
      `This vault was never run in round ${round.name}. Check --rodada, or run held-out executar`,
    );
  }
  const mirrored = await loadRoundBank(round, key);
  const hidden = privateBank(set, key, mirrored);
  const seen = readSide(round, mirrored, last.parafrases, recipients);
  const unseen = readSide(privateRound(vault, round), hidden, last.parafrases, recipients);
  const everyone = [...recipients.keys()].sort()
    .map((id) => entrantOf(recipients.get(id)!, seen, unseen));
  const roster = chooseRoster(everyone, ledger, options);

  const ids = [...roster, ...set.plano.controles].map(({ id }) => id);
  const suspeito = ids.find((id) => id === sendings[0]?.suspeito);
  const facts: Sides["facts"] = {
    formato: 1,
    rodada: round.name,
    ensaio: set.ensaio,
    data: last.em.slice(0, 10),
    compromisso: set.compromisso,
    itens: set.itens.length,
    testes: hasPeers(ids.length) ? "ambos" : "simples",
    ...(suspeito && { suspeito }),
  };
  const snapshots = Object.fromEntries(roster.map((one) => [one.id, one.snapshots]));
  return { ledger, facts, ids, snapshots, public: seen, private: unseen };
}

/** The answers that count. The round may hold more: other models, modes and wordings. */
function readSide(
  round: RoundFolder,
  bank: Bank,
  paraphrases: number,
  roster: ReadonlyMap<string, Recipient>,
): Side {
  const prompts = new Map(bank.itens.map(({ id, parafrases }) => [id, parafrases]));
  const answers = new Map(roster.keys().map((id): [string, RawAnswer[]] => [id, []]));
  readRedacted(round.folder, () => {
    for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
      const { modelo, modo, item_id, parafrase } = answer;
      if (modo !== "seco" || parafrase >= paraphrases || !roster.has(modelo)) continue;
      const prompt = prompts.get(item_id)?.[parafrase];
      if (prompt === undefined || prompt !== answer.prompt) {
        throw new InputError(`${place}: answers a question that is not in the bank`);
      }
      answers.get(modelo)!.push(answer);
    }
  });
  return { bank, answers, questions: selectQuestions(bank, { paraphrases }).length };
}

function entrantOf({ id, modelo }: Recipient, seen: Side, unseen: Side): Entrant {
  const routesOn = ({ answers }: Side): Set<string | undefined> =>
    new Set(answers.get(id)!.map(({ versao_modelo }) => versao_modelo ?? undefined));
  const [earlier, routes] = [routesOn(seen), routesOn(unseen)];
  return {
    id,
    snapshots: [...new Set(routes.values().map((route) => `${modelo} as ${route ?? modelo}`))]
      .sort(),
    isComplete: [seen, unseen].every(({ answers, questions }) =>
      answers.get(id)!.length === questions
    ),
    hasChanged: !earlier.union(routes).has(undefined) && earlier.isDisjointFrom(routes),
  };
}

/** A model is left out only if it cannot be scored or is already published, never for its result. */
function chooseRoster(everyone: Entrant[], ledger: Ledger, options: SidesOptions): Entrant[] {
  const { round, without } = options;
  const { publication } = historyOf(ledger, round);
  const earlierSnapshots = ledger.publications.filter((one) => one !== publication)
    .flatMap(({ snapshots }) => Object.values(snapshots).flat());
  for (const id of without ?? []) {
    const entrant = everyone.find((one) => one.id === id);
    if (!entrant) throw new InputError(`--sem: ${id} is not in the roster of ${round.name}`);
    const isPublished = entrant.snapshots.some((one) => earlierSnapshots.includes(one));
    if (!entrant.isComplete || entrant.hasChanged || isPublished) continue;
    throw new CheckError(
      `--sem: ${id} has finished and is unpublished, and the roster was fixed before the run`,
    );
  }
  const roster = everyone.filter(({ id }) =>
    without ? !without.includes(id) : !publication || Object.hasOwn(publication.snapshots, id)
  );
  if (roster.length === 0) throw new InputError("--sem leaves no model to score");

  const incomplete = roster.filter(({ isComplete }) => !isComplete).map(({ id }) => id);
  if (incomplete.length > 0) {
    throw new CheckError(
      `The run is incomplete for ${incomplete.join(", ")}. Run the same held-out executar again ` +
        "or, for a model that can never finish, add --sem ID",
    );
  }
  const changed = roster.find(({ hasChanged }) => hasChanged)?.id;
  if (changed === undefined || publication) return roster;
  throw new CheckError(
    `One version of ${changed} gave the public answers and another the private ones, so its gap ` +
      `would not measure memory. Add --sem ${changed}, and ask it in a new round`,
  );
}

/** Scores both sides with today's evaluator, whichever the vault's plan names, and compares them. */
export function compareSides(
  sides: Sides,
  { vault, key: anyEdition }: SidesOptions,
): HeldOutReport {
  const { facts, ids } = sides;
  const { estratos, controles } = vault.set.plano;
  const key = keyOfBank(sides.public.bank, anyEdition);
  const score = createScorer(key);
  const isPlanned = (item: Item): boolean =>
    estratos.some(({ nome, etapas }) =>
      nome === findStratum(item)?.name && etapas.includes(item.estrato.etapa)
    );
  const scoresOn = (side: "public" | "private"): Map<HeldOutStratum, Scores> => {
    const { bank, answers } = sides[side];
    const planned = bank.itens.filter(isPlanned);
    const items = new Map(planned.map((item) => [item.id, item]));
    const given = [
      ...ids.flatMap((id) => answers.get(id) ?? []).filter(({ item_id }) => items.has(item_id)),
      ...controles.flatMap((one) => planned.map((item) => controlAnswer(one, item, key, side))),
    ];
    return scoresByStratum(given.map((answer) => score(answer, items.get(answer.item_id)!)), ids);
  };
  const [seen, unseen] = [scoresOn("public"), scoresOn("private")];
  const strata = estratos.filter(({ privados }) => privados > 0).map(({ nome, peso }) => {
    const stratum = STRATA.find(({ name }) => name === nome)!;
    return { weight: peso, public: seen.get(stratum)!, private: unseen.get(stratum)! };
  });
  const modelos = measureGaps(strata, ids.findIndex((id) => id === facts.suspeito))
    .map((gap, index) => ({ id: ids[index], ...rounded(gap) }));
  return HeldOutReportSchema.parse({
    ...facts,
    avaliador_versao: OUR_EVALUATOR,
    avaliador_revisao: EVALUATOR_REVISION,
    gap_medio: meanGap(modelos),
    modelos,
  });
}

/** A control's answer, the same in every wording. It may quote the key, so it is never stored. */
function controlAnswer(
  { id, sabe, decorou }: Plan["controles"][number],
  item: Item,
  key: AnswerKey,
  side: "public" | "private",
): RawAnswer {
  const knows = (decorou && side === "public") || hashFraction(`${id}/${item.codigo}`) < sabe;
  const baseline = BASELINES.find((one) => one.id === (knows ? "base-gabarito" : "base-abstem"))!;
  const resposta = baseline.answer({ item, prompt: item.parafrases[0] ?? "" }, key);
  return { item_id: item.id, modelo: id, parafrase: 0, modo: "seco", resposta };
}

/** A number in [0, 1) that looks random and depends on the label alone. */
export function hashFraction(label: string): number {
  return parseInt(sha256(label).slice(0, 8), 16) / 2 ** 32;
}
