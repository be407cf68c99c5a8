// What each model of a round was set to answer, and how it was asked.
import { z } from "zod";
import type { Execution, Manifest } from "../records/manifest.ts";
import { entrantName, type Mode } from "../records/vocabulary.ts";

/** What a round's manifest says of one model in one mode. */
export interface Plan {
  id: string;
  modo: Mode;
  /** The questions set: those that its runs set out to ask or, for an import, its sheet's rows. */
  perguntas: number;
  /** The questions that the bank asks by default. `null` if the manifest does not say. */
  perguntas_do_banco: number | null;
  /** Its answers were collected elsewhere. */
  importado: boolean;
  /** It was asked with a system prompt. */
  sistema: boolean;
}

/** Manifests of release 0.1.0 do not record their bank's size. That of its two banks is known. */
const FIRST_BANKS = { name: /^v[12](-rc\d*)?$/, items: 300, wordings: 3 };

const CountSchema = z.int().nonnegative().optional().catch(undefined);
const countOf = (value: unknown): number | undefined => CountSchema.parse(value);

/** The plan of each model that a round ran or imported. Of several runs, the largest counts. */
export function plansIn({ execucoes }: Manifest): Plan[] {
  const runs = execucoes.flatMap((run) => run.modelos.map((model) => planOf(run, model)));
  return Array.from(Map.groupBy(runs, entrantName).values(), (own) => ({
    ...own.at(-1)!,
    perguntas: Math.max(...own.map(({ perguntas }) => perguntas)),
  }));
}

function planOf(run: Execution, model: Execution["modelos"][number]): Plan {
  const { id, def, resultado } = model;
  const bank = FIRST_BANKS.name.test(run.itens_versao ?? "") ? FIRST_BANKS : undefined;
  const { limite, parafrases = bank?.wordings ?? 1, fatia } = run.flags ?? {};
  const items = Math.min(limite ?? bank?.items ?? 0, bank?.items ?? Infinity);
  const open = fatia ? undefined : countOf(resultado?.faltam);
  return {
    id,
    modo: run.modo,
    perguntas: countOf(model.perguntas) ??
      (open === undefined ? items * parafrases : open + (countOf(resultado?.registros) ?? 0)),
    perguntas_do_banco: countOf(run.perguntas_do_banco) ??
      (bank ? bank.items * bank.wordings : null),
    importado: run.importacao !== undefined,
    sistema: def?.sistema_sha256 !== undefined,
  };
}
