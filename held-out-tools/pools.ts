// The codes that a private item may ask about.
import {
  type AnswerKey,
  type Bank,
  falseCodeCandidates,
  isInScope,
  type Item,
  parseCode,
  type ParsedCode,
} from "bncc-benchmark";
import { STRATA, type Stratum } from "./strata.ts";

const CODE_IN_PROSE = /\bE[IFM]\d\d[A-Z]{2,3}\d{2,3}\b/g;

/** Each stratum's candidates: what neither the mirrored bank nor any other one gives away. */
export function poolsOf(
  key: AnswerKey,
  mirrored: Bank,
  others: readonly Bank[],
): Map<Stratum, ParsedCode[]> {
  const named = [mirrored, ...others].flatMap(({ itens }) => itens.flatMap(codesNamedBy));
  const exposed = new Set([...named, ...named.flatMap((code) => key.twinsOf(code))]);
  // A list of task C tells that its codes exist, and where their series end, but not their text.
  const scopes = mirrored.itens.flatMap((item) => item.tarefa === "C" ? [item.pedido.escopo] : []);
  const isListed = (code: ParsedCode): boolean => scopes.some((scope) => isInScope(code, scope));
  const publicFalseCodes = mirrored.itens
    .flatMap((item) => item.tarefa === "B" && !item.gabarito.existe ? [item.codigo] : []);
  const endedSeries = new Set(publicFalseCodes.map((code) => parseCode(code)?.prefix));

  const candidates = ({ task, kind }: Stratum): readonly ParsedCode[] => {
    const codes: readonly ParsedCode[] = kind === "real"
      ? key.learnings
      : falseCodeCandidates(key, kind).filter(({ prefix }) => !endedSeries.has(prefix));
    return task === "B" ? codes.filter((code) => !isListed(code)) : codes;
  };
  return new Map(STRATA.map((stratum) => [
    stratum,
    candidates(stratum).filter(({ code, module }) =>
      module === stratum.module && !exposed.has(code)
    ),
  ]));
}

/** The code that an item asks about, and the neighbours that its notes name. */
function codesNamedBy(item: Item): string[] {
  if (item.tarefa === "C") return [];
  const notes = [
    item.tarefa === "A" && item.vizinho,
    item.nota,
    item.verificacao_antivexame?.notas,
  ];
  return [item.codigo, ...notes.join(" ").match(CODE_IN_PROSE) ?? []];
}
