// Words for what an office file shows, or could show, and is not read.
import type { Place, Unread } from "./document.ts";

/** What it is, and what to do about it. */
const OMISSIONS = {
  picture: {
    pt: ["Imagem", "Se houver texto nela, digite-o ou use reconhecimento de texto (OCR)."],
    en: ["Picture", "If it holds text, type that in or use text recognition (OCR)."],
  },
  object: {
    pt: ["Planilha, objeto ou arquivo embutido", "Salve-o à parte e confira-o."],
    en: ["Embedded sheet, object or file", "Save it on its own and check it."],
  },
  chunk: {
    pt: ["Texto embutido em outro formato", "Abra o arquivo no Word e salve de novo."],
    en: ["Text embedded in another format", "Open the file in Word and save it again."],
  },
  control: {
    pt: ["Lista suspensa ou campo de formulário", "Salve como PDF e confira o PDF."],
    en: ["Drop-down or form field", "Save as PDF and check that."],
  },
  numbering: {
    pt: ["Código feito por numeração automática", "Salve como PDF e confira o PDF."],
    en: ["Code made by automatic numbering", "Save as PDF and check that."],
  },
  formula: {
    pt: ["Fórmula sem resultado salvo", "Abra a planilha e salve de novo."],
    en: ["Formula with no saved result", "Open the workbook and save it again."],
  },
  hidden: {
    pt: ["Linha, coluna, aba ou slide oculto que cita códigos", "Reexiba-o ou exclua-o."],
    en: ["Hidden row, column, tab or slide that cites codes", "Show it or delete it."],
  },
} as const;

export type Omission = keyof typeof OMISSIONS;

const MOST_PLACES = 10;
const WORDS = {
  pt: { line: "linha", sheet: "aba", more: "e mais" },
  en: { line: "line", sheet: "tab", more: "and another" },
};

/** One note for each kind, with its places. */
export function unreadParts(
  omissions: readonly { omitted: Omission; place: Partial<Place> }[],
): Unread[] {
  return Array.from(Map.groupBy(omissions, ({ omitted }) => omitted), ([kind, found]) => {
    const inLanguage = (language: keyof Unread): string => {
      const [[what, remedy], words] = [OMISSIONS[kind][language], WORDS[language]];
      const places = [
        ...new Set(found.map(({ place: { line, slide, sheet, cell } }) => {
          if (sheet !== undefined) return `${words.sheet} ${sheet}${cell ? `, ${cell}` : ""}`;
          return slide ? `slide ${slide}` : `${words.line} ${line}`;
        })),
      ];
      const rest = places.splice(MOST_PLACES).length;
      return `${what} (${places.join("; ")}${rest ? ` ${words.more} ${rest}` : ""}). ${remedy}`;
    };
    return { pt: inLanguage("pt"), en: inLanguage("en") };
  });
}
