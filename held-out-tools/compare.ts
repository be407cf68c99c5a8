// From raw answers to the allowlisted report. Nothing here writes.
import { CheckError, InputError } from "../lib/base/errors.ts";
import { type AnswerKey, keyOfBank } from "../lib/curriculum/answer_key.ts";
import type { Bank } from "../lib/records/bank.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../lib/records/held_out.ts";
import { EVALUATOR_REVISION, OUR_EVALUATOR, type Verdict } from "../lib/records/verdict.ts";
import type { RoundFolder } from "../lib/rounds/folder.ts";
import { loadRoundBank } from "../lib/rounds/round_bank.ts";
import { createScorer } from "../lib/rounds/scorer.ts";
import { mean } from "../lib/stats/summary.ts";
import { controlAnswers } from "./controls.ts";
import { hasPeers, measureGaps, rounded, type Scores, wholePoints } from "./gap.ts";
import { type Ledger, publicationOf, readLedger } from "./ledger.ts";
import { assertLargeEnough, type Plan, privateBank } from "./private_set.ts";
import { assertComplete, readRoster, type RosterModel } from "./roster.ts";
import { findStratum, type HeldOutStratum, scoresByStratum, STRATA } from "./strata.ts";
import { privateRound, type Vault } from "./vault.ts";

export interface SidesOptions {
  vault: Vault;
  round: RoundFolder;
  key: AnswerKey;
  /** Models to leave out. Default: those that the round's publication left out, if it has one. */
  without?: readonly string[];
}

/** What a report says that no evaluator has a part in. */
export type ReportFacts = Omit<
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
