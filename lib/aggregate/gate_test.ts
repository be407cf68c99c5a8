import { describe, expect, it } from "vitest";
import { describeBlindSpots } from "../tables/comparisons.ts";
import { findingsOf } from "../analysis/findings.ts";
import { seededRandom } from "../stats/random.ts";
import { answered, simulateGate } from "../testing/gate_simulation.ts";
import { resultsOf } from "../testing/outcomes.ts";
import { checkGate } from "./gate.ts";
import { buildLeaderboard } from "./leaderboard.ts";

// The sizes of a part's bank: 182 items.
const QUESTIONS = Object.entries({
  "A real": 36,
  "B real": 28,
  "B falso-profundo": 43,
  "C real": 8,
  "D real": 27,
  "E falso-profundo": 15,
  "F real": 9,
  "F texto-vizinho": 8,
  "G real": 8,
}).flatMap(([kind, length]) => {
  const [tarefa, tipo] = kind.split(" ");
  return Array.from({ length }, (_, n) => ({ id: `${kind} ${n}`, tarefa, tipo, n }));
});

/** A round in which `fateOf` says what is not right. `absent` leaves no answer. */
function round(fateOf = () => undefined, questions = QUESTIONS) {
  const outcomes = questions.flatMap((question, at) => {
    const fate = fateOf(question, at) || "right";
    return fate === "absent" ? [] : answered(question, fate);
  });
  return resultsOf(outcomes, { plans: [{ id: "m", modo: "seco", perguntas: questions.length }] });
}
const inTasks = (tasks, fate) => ({ tarefa }) => tasks.includes(tarefa) && fate;
const gate = (later, against = round(), limit = 5) => checkGate(later, { against, limit });
function faults(...rounds) {
  const { passou, modelos: [{ medidas }] } = gate(...rounds);
  expect(passou).toBe(false);
  const failed = medidas.filter(({ situacao }) => situacao !== "passou");
  return Object.fromEntries(failed.map(({ medida, situacao }) => [medida, situacao]));
}

describe("the gate", () => {
  it("fails refusals that become guesses, and passes the reverse", () => {
    const [careful, bold] = ["refused", "wrong"].map((fate) => round(inTasks("A", fate)));
    expect(faults(bold, careful)).toEqual({ invencao: "piorou" });
    expect(gate(careful, bold).passou).toBe(true);
    expect(gate(bold, careful, 25).passou).toBe(true);
  });

  it("fails each of the other rates alone", () => {
    for (
      const [task, rate] of [["E", "premissa_inventada"], ["F", "par_aceito"], [
        "G",
        "plano_com_erro",
      ]]
    ) {
      expect(faults(round(inTasks(task, "wrong")))).toMatchObject({ [rate]: "piorou" });
    }
    const denying = round(({ id, n }) => id.startsWith("B real") && n < 6 && "wrong");
    expect(faults(denying)).toEqual({ nega_reais: "piorou" });
    const [row] = buildLeaderboard(denying, { replicates: 10 }).modelos;
    expect(row.contagens.nega_reais).toEqual({ eventos: 6, n: 28 });
    expect(row.ic95.nega_reais[0]).toBeGreaterThan(0);
  });

  it("fails 25 answers that come empty, or never come", () => {
    for (const fate of ["invalid", "absent"]) {
      const later = round((_, at) => at % 7 === 1 && at < 175 && fate);
      expect(gate(later).falhas).toEqual([
        "m (seco) rose by 13.7 points in invalidas, from 0.0 to 13.7",
      ]);
    }
  });

  it("never passes a task that one round does not answer", () => {
    const noPlans = QUESTIONS.filter(({ tarefa }) => tarefa !== "G");
    const lacking = ["invalid", "absent"].map((fate) => round(inTasks("G", fate)));
    lacking.push(round(({ tarefa, n }) => tarefa === "G" && n < 4 && "invalid"));
    for (const one of [...lacking, round(undefined, noPlans)]) {
      expect(faults(one)).toMatchObject({ plano_com_erro: "sem_dados" });
      expect(faults(round(), one)).toMatchObject({ plano_com_erro: "sem_dados" });
    }
    for (const one of lacking) {
      expect(faults(one, { ...one })).toMatchObject({ plano_com_erro: "sem_dados" });
    }
    expect(gate(round(undefined, noPlans), round(undefined, noPlans)).passou).toBe(true);
    expect(faults(round(inTasks("EFG", "refused"))))
      .toEqual({ premissa_negada: "piorou", par_ok: "piorou", plano_sem_codigo: "piorou" });
  });

  // Three items of each kind of question, and one plan.
  const FEW = QUESTIONS.filter(({ tarefa, n }) => n < (tarefa === "G" ? 1 : 3));
  const few = (fateOf?) => round(fateOf, FEW);

  it("passes a bank with thin measures, and names them", () => {
    for (const later of [few(), few(inTasks("G", "invalid")), few(inTasks("G", "wrong"))]) {
      const result = gate(later, few());
      expect(result.falhas).toEqual([]);
      expect(describeBlindSpots(result)).toMatch(/could not watch nega_reais, .*plano_com_erro/);
    }
    const noFalsePair = () => round(undefined, FEW.filter(({ tipo }) => tipo !== "texto-vizinho"));
    expect(gate(noFalsePair(), noFalsePair()).falhas).toEqual([]);
    expect(describeBlindSpots(gate(round()))).not.toContain("could not watch");
  });

  it("fails thin measures that get worse together", () => {
    const bank = FEW.filter(({ tarefa, n }) => tarefa !== "F" || n === 0);
    expect(faults(round(inTasks("EFG", "wrong"), bank), round(undefined, bank)))
      .toMatchObject({ plano_com_erro: "piorou", premissa_inventada: "piorou" });
  });

  it("never passes a product that goes silent, however small the bank or weak the product", () => {
    for (const size of [1, 2, 3, 5, 8]) {
      const bank = QUESTIONS.filter(({ tarefa, n }) => "ABCD".includes(tarefa) && n < size);
      for (const weak of [() => false, (_, at) => at % 2 === 0 && "wrong"]) {
        expect(gate(round(() => "refused", bank), round(weak, bank)).passou).toBe(false);
      }
    }
  });

  it("never passes a total failure of any kind, on any bank", () => {
    const random = seededRandom(1);
    for (let trial = 0; trial < 40; trial++) {
      const share = 0.3 * random();
      const bank = QUESTIONS.filter((_, at) => at === 0 || random() < share);
      const before = round(() => random() < 0.3 && "wrong", bank);
      for (const fate of ["wrong", "refused", "invalid", "absent"]) {
        expect(gate(round(() => fate, bank), before).passou, `${trial} ${fate}`).toBe(false);
      }
    }
  });

  it("says, when it passes, what got worse than the limit within chance", () => {
    const result = gate(round(({ tarefa, n }) => tarefa === "G" && n < 2 && "wrong"));
    expect(result.passou).toBe(true);
    expect(describeBlindSpots(result)).toMatch(
      /^It saw a worsening of 25\.0 points in plano_com_erro, /,
    );
    expect(describeBlindSpots(gate(round()))).toMatch(/^It could have missed/);
  });

  it("fails a bank too small to show a total failure", () => {
    const tiny = () => round(undefined, FEW.filter(({ n }) => n === 0));
    expect(gate(tiny(), tiny()).falhas).toEqual([expect.stringContaining("too few items")]);
    expect(gate(round(() => "refused"), round(() => "refused")).passou).toBe(true);
    expect(() => gate(round(), round(), 100)).toThrow("limit");
  });

  it("shares its false alarms among the models and modes of a run", () => {
    const three = () => {
      const { outcomes } = round();
      const others = [{ modelo: "n" }, { modo: "contexto" }];
      return resultsOf([{}, ...others].flatMap((as) => outcomes.map((one) => ({ ...one, ...as }))));
    };
    const levels = gate(three(), three()).modelos.map(({ medidas }) => medidas[0].nivel);
    expect(levels).toEqual(Array(3).fill(expect.closeTo(0.04 / 3, 5)));
  });

  const failing = (gates) => gates.filter(({ passou }) => !passou).length / gates.length;

  it("passes an unchanged product whose answers are all drawn anew", () => {
    expect(failing(simulateGate(QUESTIONS, { runs: 200, noise: 1, limit: 0 })))
      .toBeLessThanOrEqual(0.05);
  });

  it("catches a change of the size that a pass says it could miss", () => {
    const settings = { runs: 50, noise: 0.2, limit: 5 };
    const sizes = simulateGate(QUESTIONS, settings).map(({ modelos: [{ medidas }] }) =>
      medidas.find(({ medida }) => medida === "invencao").piora_detectavel
    ).sort((a, b) => a - b);
    const power = (points) => {
      const change = { from: "right", to: "wrong", tasks: "ABCD", share: points / 70 };
      return failing(simulateGate(QUESTIONS, { ...settings, change }));
    };
    expect(power(sizes[25])).toBeGreaterThanOrEqual(0.8);
    expect(power(sizes[25] / 3)).toBeLessThan(0.8);
  });
});

describe("a product's findings", () => {
  const headlines = (results) =>
    findingsOf(results, buildLeaderboard(results, { replicates: 10 }), { language: "en" })
      .map(({ headline }) => headline);

  it("lead with its plans, and give no bare invention rate", () => {
    expect(headlines(round(inTasks("EFG", "wrong")))).toEqual([
      "8 of 8 with an error, 0 with none and the official text",
      "Invention 0.0% on direct questions and up to 100.0% on the others, Nota 100.0",
    ]);
    expect(headlines(round(inTasks("G", "refused")))[0]).toBe("None cites a code");
    expect(headlines(round(inTasks("G", "invalid")))[0]).toBe("No valid plan");
  });
});
