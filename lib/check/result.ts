// The shape of a check. It holds only types, since the package's declarations are made from it.
import type { CheckStatus } from "./checker.ts";
import type { Conclusion } from "./verdict.ts";

/** What is said of a document. */
export interface CheckResult {
  conclusao: Conclusion;
  citacoes: CitationRecord[];
}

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
  /** Only where a scope was given. */
  escopo?: "dentro" | "fora";
}
