// The checker's own reports quote wrong citations beside right ones, and cite neither.
import { either } from "../text/patterns.ts";

/** The page, the sheet and the JSON that `conferir` writes. */
const REPORT = either(
  "i",
  /^<!doctype html>[^]{0,2000}<title>(?:Conferência dos códigos da BNCC|Check of BNCC codes)/,
  /(?:^\ufeff?|[\n\f])"?arquivo\W[^\n]{0,200}\bescrito\W{1,3}situacao\W[^\n]{0,100}texto_oficial/,
  /^\s*\{\s*"gabarito": ?"[^]{0,3000}"documentos": ?\[[^]*"escrito": ?"[^"]*",\s*"situacao"/,
);
const LABELS =
  "Texto (?:alterado|de outro código|diferente do oficial|duvidoso)|Código não existe|" +
  "Nega um código que existe|Text altered|Another code's text|Not the official text|" +
  "Doubtful text|No such code|Denies a real code";
/** What it prints for one citation, which may be pasted into any text. */
const FINDING = new RegExp(`^.{1,500} E\\w{5,11}: (?:${LABELS})\\..*(?:\\r?\\n {4}\\S.*)*`, "gm");
const HAS_FINDING = new RegExp(`\\d: (?:${LABELS})\\.`);

/** The same text, with blanks for whatever in it the checker wrote. */
export function withoutOwnReport(text: string): string {
  if (REPORT.test(text)) return "";
  return HAS_FINDING.test(text) ? text.replace(FINDING, (found) => " ".repeat(found.length)) : text;
}
