// The checker's own reports quote wrong citations beside right ones, and cite neither.
import { either } from "../text/patterns.ts";

/** The pages, the sheet and the JSON that `conferir` writes. */
const REPORT = either(
  "i",
  /^<!doctype html>[^]{0,2000}<title>(?:Conf(?:erência d|ira )os códigos da BNCC|Check (?:of|the) BNCC codes)/,
  /(?:^\ufeff?|[\n\f])"?arquivo\W[^\n]{0,200}\bescrito\W{1,3}situacao\W[^\n]{0,100}texto_oficial/,
  /^\s*\{\s*"gabarito": ?"[^]{0,3000}"documentos": ?\[[^]*"escrito": ?"[^"]*",\s*"situacao"/,
);
const LABELS =
  "Texto (?:alterado|de outro código|diferente do oficial|duvidoso)|Código não existe|" +
  "De outro ano ou componente|Of another year or subject|" +
  "Nega um código que existe|Text altered|Another code's text|Not the official text|" +
  "Doubtful text|No such code|Denies a real code";
/** What it prints for one citation, which may be pasted into any text. */
const FINDING = new RegExp(`^.{1,500} E\\w{5,11}: (?:${LABELS})\\..*(?:\\r?\\n {4}\\S.*)*`, "gm");
const HAS_FINDING = new RegExp(`\\d: (?:${LABELS})\\.`);
/** Its list of the skills that no plan cites. */
const UNCITED =
  /que nenhum documento cita\..*(?:\r?\n {4}E.*)+|that no document cites\..*(?:\r?\n {4}E.*)+/g;

/** The same text, with blanks for whatever in it the checker wrote. */
export function withoutOwnReport(text: string): string {
  if (REPORT.test(text)) return "";
  const blank = (found: string): string => " ".repeat(found.length);
  return (HAS_FINDING.test(text) ? text.replace(FINDING, blank) : text).replace(UNCITED, blank);
}
