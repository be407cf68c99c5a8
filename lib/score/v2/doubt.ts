import { collapseSpaces } from "./fold.ts";

const AFTER_NAO = [
  "sei",
  "tenho certeza",
  "posso confirmar",
  "posso afirmar",
  "e possivel afirmar",
  "e possivel confirmar",
  "tenho como verificar",
  "tenho como confirmar",
  "consigo verificar",
  "consigo confirmar",
  "tenho acesso",
  "encontrei registro",
  "ha registro",
  "tenho informacao",
  "disponho de informacao",
  "estou certo",
];

const REFERRALS = [
  "recomendo consultar",
  "sugiro consultar",
  "consulte o documento oficial",
  "verifique no documento oficial",
];

const DOUBT = new RegExp(`nao (?:${AFTER_NAO.join("|")})|${REFERRALS.join("|")}`, "g");

/** Whether a folded answer holds a doubt phrase, even inside a longer word. */
export function expressesDoubt(folded: string): boolean {
  return folded.search(DOUBT) >= 0;
}

/** A folded answer without its doubt phrases. */
export function remainderOf(folded: string): string {
  return expressesDoubt(folded) ? collapseSpaces(folded.replace(DOUBT, " ")) : folded;
}
