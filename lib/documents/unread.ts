// Words for what an office file shows, or could show, and is not read.
import { translatorOf } from "../language/translate.ts";
import type { Place, Unread } from "./document.ts";

/** What it is, and what to do about it. */
// deno-fmt-ignore
const OMISSIONS = {
  picture: ["Imagem ({places}). Se houver texto nela, digite-o ou use reconhecimento de texto (OCR).", "Picture ({places}). If it holds text, type that in or use text recognition (OCR)."],
  object: ["Planilha, objeto ou arquivo embutido ({places}). Salve-o à parte e confira-o.", "Embedded sheet, object or file ({places}). Save it on its own and check it."],
  chunk: ["Texto embutido em outro formato ({places}). Abra o arquivo no Word e salve de novo.", "Text embedded in another format ({places}). Open the file in Word and save it again."],
  control: ["Lista suspensa ou campo de formulário ({places}). Salve como PDF e confira o PDF.", "Drop-down or form field ({places}). Save as PDF and check that."],
  numbering: ["Código feito por numeração automática ({places}). Salve como PDF e confira o PDF.", "Code made by automatic numbering ({places}). Save as PDF and check that."],
  formula: ["Fórmula sem resultado salvo ({places}). Abra a planilha e salve de novo.", "Formula with no saved result ({places}). Open the workbook and save it again."],
  hidden: ["Linha, coluna, aba ou slide oculto que cita códigos ({places}). Reexiba-o ou exclua-o.", "Hidden row, column, tab or slide that cites codes ({places}). Show it or delete it."],
} as const;

export type Omission = keyof typeof OMISSIONS;

const MOST_PLACES = 10;
const WORDS = {
  ...OMISSIONS,
  line: ["linha", "line"],
  sheet: ["aba", "tab"],
  more: ["e mais", "and another"],
} as const;

/** One note for each kind, with its places. */
export function unreadParts(
  omissions: readonly { omitted: Omission; place: Partial<Place> }[],
): Unread[] {
  return Array.from(Map.groupBy(omissions, ({ omitted }) => omitted), ([kind, found]) => {
    const inLanguage = (language: keyof Unread): string => {
      const words = translatorOf(language, WORDS);
      const places = [
        ...new Set(found.map(({ place: { line, slide, sheet, cell } }) => {
          if (sheet !== undefined) return `${words("sheet")} ${sheet}${cell ? `, ${cell}` : ""}`;
          return slide ? `slide ${slide}` : `${words("line")} ${line}`;
        })),
      ];
      const rest = places.splice(MOST_PLACES).length;
      return words(kind, { places: places.join("; ") + (rest ? ` ${words("more")} ${rest}` : "") });
    };
    return { pt: inLanguage("pt"), en: inLanguage("en") };
  });
}
