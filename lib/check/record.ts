// A citation, as every output gives it: as a record, or as lines for people.
import { createLocator } from "../documents/document.ts";
import { alignWords } from "../text/alignment.ts";
import type { CheckedCitation } from "./checker.ts";
import { type CheckedDocument, conclusionOf } from "./verdict.ts";
import type { CheckResult, CitationRecord } from "./result.ts";
import { needsAttention } from "./scope.ts";
import { explanationOf, labelOf, placeText, sourceOf, type Words } from "./words.ts";

const REASONS = {
  draft: "versao_preliminar",
  regional: "codigo_regional",
  misprint: "erro_de_impressao",
} as const;

const oneLine = (name?: string): string | null => name?.replace(/\s+/g, " ").trim() || null;

/** For an altered text: the official words that it lacks, and those that it adds. */
function differencesOf(
  { status, given, learning }: CheckedCitation,
): Pick<CitationRecord, "faltam" | "sobram"> {
  const runs = status === "parcial" && given && learning
    ? alignWords(given.text, learning.statement).runs
    : [];
  const words = (kind: string): string[] =>
    runs.filter((run) => run.kind === kind).map(({ text }) => text.trim());
  return { faltam: words("missing"), sobram: words("added") };
}

function citationRecord(
  citation: CheckedCitation,
  place: { line: number; page?: number },
): CitationRecord {
  const { code, written, status, given, learning, other, suggestions, reason, cell } = citation;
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
    ...differencesOf(citation),
    outro_codigo: other?.code ?? null,
    sugestoes: suggestions,
    motivo: reason ? REASONS[reason] : null,
    ...citation.scope && { escopo: citation.scope },
  };
}

/** A checked document, as the command, the tool and the package give it. */
export function resultOf(
  { document, citations }: Omit<CheckedDocument, "name">,
): CheckResult {
  const placeOf = createLocator(document);
  return {
    conclusao: conclusionOf({ document, citations }),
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

/** A `file:line` entry for each citation that needs attention. */
export function findingLines(
  { name, document, citations }: CheckedDocument,
  words: Words,
): string[] {
  const placeOf = createLocator(document);
  return citations.flatMap((citation) => {
    const { status, code, given, suggestions } = citation;
    if (!needsAttention(citation)) return [];
    const place = placeOf(citation.start);
    const within = placeText(place, citation, words);
    const details = [
      given && status !== "parcial" && status !== "confere" && `${words("given")}: ${given.text}`,
      ...officialLines(citation, words),
      suggestions.length > 0 && `${words("perhaps")}: ${suggestions.join(", ")}`,
    ];
    return [
      `${name}:${place.line}:${within && ` (${within})`} ${code}: ${labelOf(citation, words)}. ${
        explanationOf(citation, words)
      }`,
      ...details.flatMap((detail) => detail ? `    ${detail}` : []),
    ];
  });
}

/** A citation's official statement, and the words in which an altered text differs from it. */
export function officialLines(citation: CheckedCitation, words: Words): string[] {
  const { learning } = citation;
  const { faltam, sobram } = differencesOf(citation);
  return [
    learning && `${words("official")} (${sourceOf(learning, words)}): ${learning.statement}`,
    faltam.length > 0 && `${words("missing")}: ${faltam.join(" … ")}`,
    sobram.length > 0 && `${words("added")}: ${sobram.join(" … ")}`,
  ].flatMap((line) => line || []);
}
