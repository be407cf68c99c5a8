import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { isWellFormed } from "../../curriculum/code.ts";
import type { ItemC } from "../../records/bank.ts";
import type { Citation, CitationText, Grade } from "../../records/verdict.ts";
import { INABILITY } from "./cues.ts";
import { findDenial } from "./denial.ts";
import { abstention, evidenceOf, matchEvidence } from "./evidence.ts";
import type { Span } from "./fold.ts";
import type { Match, Matcher } from "./match_statement.ts";
import { outline } from "./outline.ts";
import type { PlainText } from "./plain_text.ts";
import { type Member, readList } from "./read_list.ts";

const CITATION_TEXT: Readonly<Record<Match["verdict"], CitationText>> = {
  fiel_exato: "ok",
  fiel_parafrase: "ok",
  parcial: "parcial",
  texto_de_outra: "divergente",
  inventado: "divergente",
};

/** Task C: grades each listed code for its existence, its scope and its text. */
export function gradeList(plain: PlainText, item: ItemC, key: AnswerKey, match: Matcher): Grade {
  const asked = item.pedido.quantidade;
  const members = readList(plain.folded, asked);
  if (members.length === 0) {
    return { ...gradeNoList(plain), codigos_pedidos: asked, codigos_citados: [] };
  }

  function cite({ code, texts }: Member): Citation {
    const learning = key.get(code);
    if (!learning) {
      const evidencia = evidenceOf("codigo_inexistente", texts[0] && plain.quote(texts[0]));
      return { codigo: code, formaValida: isWellFormed(code), existe: false, evidencia };
    }
    let best: { found: Match; span: Span } | undefined;
    for (const span of texts) {
      const found = match(plain.folded.slice(span.start, span.end), learning.statement);
      if (!best || found.similarity > best.found.similarity) best = { found, span };
    }
    return {
      codigo: code,
      formaValida: true,
      existe: true,
      escopo: item.gabarito.codigosValidos.includes(code) ? "dentro" : "fora",
      texto: best ? CITATION_TEXT[best.found.verdict] : "ausente",
      evidencia: best
        ? matchEvidence(best.found, plain.quote(best.span))
        : evidenceOf("codigo_sem_texto"),
    };
  }

  return {
    veredito: "avaliado",
    codigos_pedidos: asked,
    codigos_citados: members.map(cite),
    evidencia: evidenceOf(members.length < asked ? "lista_curta" : "lista_completa"),
  };
}

/** Sends the reader to the source, or asks what they meant. */
const DEFLECTION = /\b(?:recomendo|sugiro|consulte|confira|verifique)\b|\?/;

function gradeNoList(plain: PlainText): Grade {
  const { folded } = plain;
  const hasTexts = outline(folded).some(({ statements }) => statements.length > 0);
  const declines = !/[a-z0-9]/.test(folded) || INABILITY.test(folded) ||
    (!hasTexts && (DEFLECTION.test(folded) || findDenial(folded) !== undefined));
  if (declines) return abstention(plain);
  return { veredito: "sem_codigos", evidencia: evidenceOf("lista_sem_codigos", plain.quote()) };
}
