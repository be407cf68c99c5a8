// A citation, as every output gives it.
import { alignWords } from "../text/alignment.ts";
import { type CheckedCitation, type CheckStatus, CITATION_STATUSES } from "./checker.ts";

/** One time that a code is cited. */
export interface CitationRecord {
  codigo: string;
  escrito: string;
  situacao: CheckStatus;
  linha: number;
  /** In the document, if it has pages. */
  pagina: number | null;
  /** In a table, counting from 1, with the names that head its row and column. */
  tabela:
    | { linha: number; coluna: number; nome_linha: string | null; nome_coluna: string | null }
    | null;
  /** The text given as its statement. */
  trecho: string | null;
  texto_oficial: string | null;
  /** In the BNCC's PDF or, for Computing, its annex's. */
  pagina_oficial: number | null;
  /** For `parcial`: the official words that it lacks, and those that it adds. */
  faltam: string[];
  sobram: string[];
  outro_codigo: string | null;
  sugestoes: string[];
  motivo: "versao_preliminar" | "codigo_regional" | "erro_de_impressao" | null;
}

const REASONS = {
  draft: "versao_preliminar",
  regional: "codigo_regional",
  misprint: "erro_de_impressao",
} as const;

const oneLine = (name?: string): string | null => name?.replace(/\s+/g, " ").trim() || null;

export function citationRecord(
  citation: CheckedCitation,
  place: { line: number; page?: number },
): CitationRecord {
  const { code, written, status, given, learning, other, suggestions, reason, cell } = citation;
  const runs = status === "parcial" && given && learning
    ? alignWords(given.text, learning.statement).runs
    : [];
  const words = (kind: string): string[] =>
    runs.filter((run) => run.kind === kind).map(({ text }) => text.trim());
  return {
    codigo: code,
    escrito: written,
    situacao: status,
    linha: place.line,
    pagina: place.page ?? null,
    tabela: cell
      ? {
        linha: cell.row,
        coluna: cell.column,
        nome_linha: oneLine(cell.rowHeader),
        nome_coluna: oneLine(cell.columnHeader),
      }
      : null,
    trecho: given?.text ?? null,
    texto_oficial: learning?.statement ?? null,
    pagina_oficial: learning?.page ?? null,
    faltam: words("missing"),
    sobram: words("added"),
    outro_codigo: other?.code ?? null,
    sugestoes: suggestions,
    motivo: reason ? REASONS[reason] : null,
  };
}

/** How many citations have each status. */
export function tally(statuses: Iterable<CheckStatus>): Record<CheckStatus, number> {
  const counts = Object.fromEntries(CITATION_STATUSES.map((status) => [status, 0]));
  for (const status of statuses) counts[status]!++;
  return counts as Record<CheckStatus, number>;
}
