// From raw answers to the allowlisted report. Nothing here writes.
import { CheckError, InputError } from "../lib/base/errors.ts";
import { type AnswerKey, keyOfBank } from "../lib/curriculum/answer_key.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../lib/records/held_out.ts";
import type { RawAnswer } from "../lib/records/raw_answer.ts";
import { EVALUATOR_REVISION, OUR_EVALUATOR, type Verdict } from "../lib/records/verdict.ts";
import { listRawAnswerFiles, type RoundFolder, streamRawAnswers } from "../lib/rounds/folder.ts";
import { loadRoundBank } from "../lib/rounds/round_bank.ts";
import { createScorer } from "../lib/rounds/grading.ts";
import { mean } from "../lib/stats/summary.ts";
import type { Bank } from "../lib/tasks/all.ts";
import { sortedBy } from "./draw.ts";
import { hasPeers, measureGaps, rounded, type Scores, wholePoints } from "./gap.ts";
import { type Ledger, publicationOf, readLedger, type Sending } from "./ledger.ts";
import { assertLargeEnough, controlAnswers, type Plan, privateBank } from "./private_set.ts";
import { privateRound, readRedacted, type Vault } from "./vault.ts";
import { findStratum, type HeldOutStratum, scoresByStratum, STRATA } from "./strata.ts";

export interface SidesOptions {
  vault: Vault;
  round: RoundFolder;
  key: AnswerKey;
  /** Models to leave out. Default: those that the round's publication left out, if it has one. */
  without?: readonly string[];
}

/** What a report says that no evaluator has a part in. */
type ReportFacts = Omit<
  HeldOutReport,
  "avaliador_versao" | "avaliador_revisao" | "gap_medio" | "modelos"
>;

/** A round's complete answers to both sides, not yet scored. */
export interface Sides {
  facts: ReportFacts;
  /** The report's models, in its order: the roster, then the controls. */
  ids: string[];
  /** By model id. Controls have none. */
  snapshots: Record<string, string[]>;
  roster: RosterModel[];
  banks: Record<"public" | "private", Bank>;
}

/** @throws {CheckError} If a model of the roster lacks an answer. */
export async function readSides(options: SidesOptions): Promise<Sides> {
  const { vault, vault: { set }, round, key } = options;
  assertLargeEnough(set);
  const ledger = readLedger(vault);
  const sendings = ledger.sendings.filter(({ rodada }) => rodada === round.name);
  const lastSending = sendings.at(-1);
  if (!lastSending) {
    throw new InputError(
      `This vault was never run in round ${round.name}. Check --rodada, or run held-out executar`,
    );
  }
  const mirrored = await loadRoundBank(round, key);
  const banks = { public: mirrored, private: privateBank(set, key, mirrored) };
  const everyone = readRoster(sendings, {
    public: { round, bank: banks.public },
    private: { round: privateRound(vault, round), bank: banks.private },
  });
  const roster = chooseRoster(everyone, ledger, options);
  assertComplete(roster);

  const ids = [...roster, ...set.plano.controles].map(({ id }) => id);
  const suspeito = ids.find((id) => id === sendings[0]?.suspeito);
  const facts: ReportFacts = {
    formato: 1,
    rodada: round.name,
    ensaio: set.ensaio,
    data: lastSending.em.slice(0, 10),
    compromisso: set.compromisso,
    itens: set.itens.length,
    testes: hasPeers(ids.length) ? "ambos" : "simples",
    ...(suspeito && { suspeito }),
  };
  const snapshots = Object.fromEntries(roster.map((one) => [one.id, one.snapshots]));
  return { facts, ids, snapshots, roster, banks };
}

/** Scores both sides with today's evaluator, whichever the vault's plan names, and compares them. */
export function compareSides(
  { facts, ids, roster, banks }: Sides,
  { vault: { set }, key }: SidesOptions,
): HeldOutReport {
  const scoresOf = (side: "public" | "private"): Map<HeldOutStratum, Scores> => {
    const bank = banks[side];
    const answers = [
      ...roster.flatMap((entrant) => entrant[side]),
      ...set.plano.controles.flatMap((control) =>
        controlAnswers(control, bank, keyOfBank(bank, key), side)
      ),
    ];
    const score = createScorer(keyOfBank(bank, key));
    const items = new Map(bank.itens.map((item) => [item.id, item]));
    const verdicts = answers.map((answer) => score(answer, items.get(answer.item_id)!));
    return scoresByStratum(verdicts.filter((verdict) => isPlanned(verdict, set.plano)), ids);
  };
  const [seen, unseen] = [scoresOf("public"), scoresOf("private")];
  const suspect = ids.findIndex((id) => id === facts.suspeito);
  const gaps = measureGaps(
    set.plano.estratos.filter(({ privados }) => privados > 0).map(({ nome, peso }) => {
      const stratum = STRATA.find(({ name }) => name === nome)!;
      return { weight: peso, public: seen.get(stratum)!, private: unseen.get(stratum)! };
    }),
    suspect,
  );
  const modelos = gaps.map((gap, index) => ({ id: ids[index], ...rounded(gap) }));
  return HeldOutReportSchema.parse({
    ...facts,
    avaliador_versao: OUR_EVALUATOR,
    avaliador_revisao: EVALUATOR_REVISION,
    gap_medio: meanGap(modelos),
    modelos,
  });
}

/** The mean of the rounded gaps, so that it reveals nothing more than they do. */
export function meanGap(models: readonly { gap: number }[]): number {
  return wholePoints(mean(models.map(({ gap }) => gap)));
}

function isPlanned(verdict: Verdict, { estratos }: Plan): boolean {
  const name = findStratum(verdict)?.name;
  return estratos.some(({ nome, etapas }) =>
    nome === name && etapas.includes(verdict.estrato.etapa)
  );
}

/** A model may be left out only if it is incomplete or already published, never for its result. */
function chooseRoster(
  everyone: RosterModel[],
  ledger: Ledger,
  options: SidesOptions,
): RosterModel[] {
  const { round, without } = options;
  const published = publicationOf(ledger, round);
  if (published && !without) {
    return everyone.filter(({ id }) => Object.hasOwn(published.snapshots, id));
  }
  const earlierSnapshots = ledger.publications.filter((one) => one !== published)
    .flatMap(({ snapshots }) => Object.values(snapshots).flat());
  for (const id of without ?? []) {
    const entrant = everyone.find((one) => one.id === id);
    if (!entrant) throw new InputError(`--sem: ${id} is not in the roster of ${round.name}`);
    if (entrant.isComplete && !entrant.snapshots.some((one) => earlierSnapshots.includes(one))) {
      throw new CheckError(
        `--sem: ${id} has finished and is unpublished, and the roster was fixed before the run`,
      );
    }
  }
  const roster = everyone.filter(({ id }) => !without?.includes(id));
  if (roster.length === 0) throw new InputError("--sem leaves no model to score");
  return roster;
}

/** One side of the comparison: its questions, and the folder of their answers. */
interface QuestionSet {
  round: RoundFolder;
  bank: Bank;
}

interface RosterModel {
  id: string;
  /** Its name at the API with each route that answered: all that tells snapshots apart. */
  snapshots: string[];
  isComplete: boolean;
  public: RawAnswer[];
  private: RawAnswer[];
}

/** The models of a round, as the ledger fixed them before they were asked, with their answers. */
function readRoster(
  sendings: readonly Sending[],
  sides: Record<"public" | "private", QuestionSet>,
): RosterModel[] {
  const paraphrases = sendings.at(-1)?.parafrases ?? 0;
  const recipients = new Map(sendings.flatMap(({ modelos }) => modelos.map((m) => [m.id, m])));
  const answersOf = (side: QuestionSet): Map<string, RawAnswer[]> =>
    Map.groupBy(
      readRedacted(side.round.folder, () => readSide(side, paraphrases, recipients)),
      ({ modelo }) => modelo,
    );
  const [seen, unseen] = [answersOf(sides.public), answersOf(sides.private)];
  const questions = [sides.public, sides.private].flatMap(({ bank }) => bank.itens)
    .reduce((total, { parafrases }) => total + Math.min(paraphrases, parafrases.length), 0);

  return sortedBy([...recipients.values()], ({ id }) => id).map(({ id, modelo }) => {
    const own = { public: seen.get(id) ?? [], private: unseen.get(id) ?? [] };
    const routes = new Set(own.private.map(({ versao_modelo }) => versao_modelo ?? modelo));
    const snapshots = [...routes].sort().map((route) => `${modelo} as ${route}`);
    const isComplete = own.public.length + own.private.length === questions;
    return { id, snapshots, isComplete, ...own };
  });
}

/** Refuses a model that lacks answers, since its gap would be over only a part of the set. */
function assertComplete(roster: readonly RosterModel[]): void {
  const ids = roster.filter(({ isComplete }) => !isComplete).map(({ id }) => id);
  if (ids.length === 0) return;
  throw new CheckError(
    `The run is incomplete for ${ids.join(", ")}. Run the same held-out executar again or, ` +
      "for a model that can never finish, add --sem ID",
  );
}

/** The answers that count. The round may hold more: other models, modes and wordings. */
function readSide(
  { round, bank }: QuestionSet,
  paraphrases: number,
  roster: ReadonlyMap<string, unknown>,
): RawAnswer[] {
  const prompts = new Map(bank.itens.map(({ id, parafrases }) => [id, parafrases]));
  const answers: RawAnswer[] = [];
  for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
    const { modelo, modo, item_id, parafrase } = answer;
    if (modo !== "seco" || parafrase >= paraphrases || !roster.has(modelo)) continue;
    const prompt = prompts.get(item_id)?.[parafrase];
    if (prompt === undefined || prompt !== answer.prompt) {
      throw new InputError(`${place}: answers a question that is not in the bank`);
    }
    answers.push(answer);
  }
  return answers;
}
