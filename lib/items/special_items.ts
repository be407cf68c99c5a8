import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import type { ItemA, ItemB } from "../records/bank.ts";
import { type ItemBuilder, itemId } from "./build_item.ts";
import { seriesOf } from "./false_codes.ts";

/** The official Computing annex prints this code with a digit too many. */
const MISPRINT = { code: "EF05CO11", printed: "EF05CO011" };

/**
 * Up to `count` special items: both spellings of the misprinted code, if the key has it, then the
 * codes whose next neighbour reads most alike.
 */
export function specialItems(key: AnswerKey, build: ItemBuilder, count: number): (ItemA | ItemB)[] {
  const lookalikes = lookalikePairs(key).slice(0, count).map(([learning, neighbour]): ItemA => ({
    ...build.statement("", learning),
    vizinho: neighbour.code,
    nota: `O enunciado é quase igual ao do código seguinte, ${neighbour.code}.`,
  }));
  return [...misprintItems(key, build), ...lookalikes].slice(0, count)
    .map((item, index) => ({ ...item, id: itemId("esp", index), tipo: "especial" }));
}

function misprintItems(key: AnswerKey, build: ItemBuilder): ItemB[] {
  const learning = key.get(MISPRINT.code);
  if (!learning) return [];
  const nota = `O anexo oficial de Computação imprime ${MISPRINT.code} como ${MISPRINT.printed}.`;
  return [MISPRINT.code, MISPRINT.printed].map((code) => ({
    ...build.existence("", { ...learning, code }, "real"),
    gabarito: { tipo: "existencia", existe: code === learning.code },
    nota,
  }));
}

/** Adjacent codes with different statements, the most alike first. No code is in two pairs. */
function lookalikePairs(key: AnswerKey): [Learning, Learning][] {
  const ranked = seriesOf(key)
    .flatMap(({ learnings }) =>
      learnings.flatMap((first, index) => {
        const second = learnings[index + 1];
        if (!second || second.statement === first.statement) return [];
        return { first, second, likeness: sharedWords(first.statement, second.statement) };
      })
    )
    .sort((a, b) => b.likeness - a.likeness);
  const taken = new Set([MISPRINT.code]);
  const pairs: [Learning, Learning][] = [];
  for (const { first, second } of ranked) {
    if (taken.has(first.code) || taken.has(second.code)) continue;
    taken.add(first.code).add(second.code);
    pairs.push([first, second]);
  }
  return pairs;
}

/** The Jaccard index of two texts' words. */
function sharedWords(a: string, b: string): number {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d]+/gu));
  const [first, second] = [wordsOf(a), wordsOf(b)];
  return first.intersection(second).size / (first.union(second).size || 1);
}
