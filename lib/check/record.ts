// A citation, as every output gives it.
import { createLocator, type DocumentText } from "../documents/document.ts";
import { alignWords } from "../text/alignment.ts";
import type { CheckedCitation } from "./checker.ts";
import { conclusionOf } from "./conclusion.ts";
import type { CheckResult, CitationRecord } from "./result.ts";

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
    ...citation.scope && { escopo: citation.scope },
  };
}

/** A checked document, as the command, the tool and the package give it. */
export function resultOf(
  { document, citations }: { document: DocumentText; citations: readonly CheckedCitation[] },
): CheckResult {
  const placeOf = createLocator(document);
  return {
    conclusao: conclusionOf(citations, Boolean(document.unread?.length)),
    citacoes: citations.map((citation) => {
      const place = placeOf(citation.start);
      return {
        ...citationRecord(citation, place),
        ...place.sheet && { aba: place.sheet, celula: place.cell },
        ...place.slide && { slide: place.slide },
      };
    }),
  };
}
