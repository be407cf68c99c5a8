// What must hold of any round, tried on rounds drawn from a fixed seed.
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareModels } from "./aggregate/compare.ts";
import { buildLeaderboard } from "./aggregate/leaderboard.ts";
import { computeStudy } from "./aggregate/study.ts";
import { sha256 } from "./base/hash.ts";
import { PackedOutcomesSchema, packResults, unpackOutcomes } from "./published/cached_verdicts.ts";
import { CITATION_TEXTS, GradeSchema } from "./records/verdict.ts";
import { MODES } from "./records/vocabulary.ts";
import { seededRandom, shuffled } from "./stats/random.ts";
import { startApiStandIn } from "./testing/api_stand_in.ts";
import { everyQuestion, outcomeOf, resultsOf } from "./testing/outcomes.ts";
import { createTrialRound } from "./testing/trial_round.ts";

const seed = 2026;
const MODELS = ["m", "n", "o"];

const nameOf = ({ modelo, modo, item_id, parafrase }) => [modelo, modo, item_id, parafrase].join();
const inOrder = (rows) => rows.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)));

const citation = fc.oneof(
  fc.record({ formaValida: fc.boolean(), existe: fc.constant(false) }),
  fc.record({
    formaValida: fc.constant(true),
    existe: fc.constant(true),
    escopo: fc.constantFrom("dentro", "fora"),
    texto: fc.constantFrom(...CITATION_TEXTS),
  }),
);

describe("the order of a round's rows", () => {
  /** Three models in each mode, who are right, wrong, silent or cut off by lot. */
  function drawOutcomes(random) {
    const answer = (kind, number, place) => {
      const [veredito] = shuffled(["abstencao", "resposta_invalida", ...Array(10)], random);
      const changes = veredito ? { veredito, codigos_citados: undefined } : {};
      return outcomeOf(kind, number, random() < 0.6, { ...place, ...changes });
    };
    return MODELS.flatMap((modelo) =>
      MODES.flatMap((modo) =>
        everyQuestion(
          6,
          (kind, number) =>
            [0, 1].map((parafrase) => answer(kind, number, { modelo, modo, parafrase })),
        )
      )
    );
  }

  const options = { replicates: 200 };
  const FIGURES = {
    leaderboard: (outcomes) => buildLeaderboard(resultsOf(outcomes), options),
    comparison: (outcomes) => compareModels(resultsOf(outcomes), options),
    study: (outcomes) => computeStudy({ round: "r", outcomes }, options),
  };
  for (const [name, figuresOf] of Object.entries(FIGURES)) {
    it(`changes no figure of a ${name}`, () => {
      const property = fc.property(fc.nat(), (lot) => {
        const random = seededRandom(lot);
        const outcomes = drawOutcomes(random);
        expect(figuresOf(shuffled(outcomes, random))).toEqual(figuresOf(outcomes));
      });
      fc.assert(property, { seed, numRuns: 10, endOnFailure: true });
    });
  }
});

describe("unpacking", () => {
  const { veredito, postura, motivo } = GradeSchema.shape;
  const grade = fc.record({
    veredito: fc.constantFrom(...veredito.options),
    postura: fc.constantFrom(...postura.unwrap().options),
    motivo: fc.constantFrom(...motivo.unwrap().options),
  }, { requiredKeys: ["veredito"] });
  const list = fc.record(
    { codigos_citados: fc.array(citation), codigos_pedidos: fc.nat(20) },
    { requiredKeys: ["codigos_citados"] },
  );
  const place = fc.record({
    modelo: fc.constantFrom(...MODELS),
    modo: fc.constantFrom(...MODES),
    parafrase: fc.nat(3),
  });
  const kind = fc.constantFrom("real", "falso", "a", "c", "d");
  const outcome = fc.tuple(kind, fc.nat(2), place, grade, list).map((
    [kind, number, place, grade, list],
  ) => outcomeOf(kind, number, true, { ...place, ...grade, ...kind === "c" && list }));

  it("inverts packing", () => {
    const unknown = { custo_usd: null, rotas: {}, max_tokens: null, medido_em: null };
    const usage = MODELS.flatMap((id) => MODES.map((modo) => ({ id, modo, ...unknown })));
    const rounds = fc.uniqueArray(outcome, { selector: nameOf, maxLength: 60, size: "max" });
    const property = fc.property(rounds, (outcomes) => {
      const stored = JSON.stringify(packResults(resultsOf(outcomes, { usage })));
      const unpacked = unpackOutcomes(PackedOutcomesSchema.parse(JSON.parse(stored)), "r");
      expect(inOrder(unpacked)).toEqual(inOrder(outcomes));
    });
    fc.assert(property, { seed });
  });
});

describe("a run that is interrupted and resumed", () => {
  it("stores what a whole one does, and asks nothing twice", async () => {
    let onCall = () => {};
    await using api = startApiStandIn(({ prompt }) => {
      onCall();
      return `Sim. ${sha256(prompt)}`;
    });
    const storedBy = (trial) =>
      inOrder(trial.answers()).map((answer) => ({ ...answer, timestamp: 0, latencia_ms: 0 }));
    using whole = createTrialRound(api);
    const result = await whole.run();
    const total = api.calls.length;

    const stops = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 });
    const atOnce = fc.integer({ min: 1, max: 4 });
    const property = fc.asyncProperty(stops, atOnce, async (stops, concurrency) => {
      using trial = createTrialRound(api);
      api.calls.length = 0;
      for (const [index, calls] of stops.entries()) {
        const [interrupt, last] = [new AbortController(), api.calls.length + calls];
        onCall = () => api.calls.length === last && interrupt.abort();
        await trial.run({ concurrency, signal: interrupt.signal });
        if (index === 0) expect(trial.answers().length).toBeLessThan(total);
      }
      onCall = () => {};
      expect(await trial.run({ concurrency })).toEqual(result);
      expect(storedBy(trial)).toEqual(storedBy(whole));
      expect(api.calls).toHaveLength(total);
    });
    await fc.assert(property, { seed, numRuns: 12 });
  });
});
