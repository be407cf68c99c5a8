// What the page opens with: the findings, and one real invention beside the official text.
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { byText } from "../base/text.ts";
import type { Finding } from "../analysis/leaders.ts";
import { answerAddress, writeAddress } from "./address.ts";
import type { ReportedAnswers } from "./explorer_data.ts";
import type { PageLocale } from "./labels.ts";
import { type Content, markup } from "./template.ts";

/** An invented statement that a model gave with no warning. */
export interface Invention {
  model: string;
  code: string;
  said: string;
  statement: string;
  /** The value of `resposta` that opens it. */
  address: string;
}

/** Both texts must be short enough to take in at a glance, and long enough to be statements. */
const EXAMPLE_LENGTH = { least: 50, most: 220 };

/**
 * An invention by the first of these rows that has one: of its short ones, the least like the
 * official statement, so that nobody could take it for a paraphrase.
 */
export function findInvention(
  { key, graded }: ReportedAnswers,
  rows: readonly LeaderboardRow[],
): Invention | undefined {
  const fits = ({ length }: string): boolean =>
    length >= EXAMPLE_LENGTH.least && length <= EXAMPLE_LENGTH.most;
  let best: Invention & { place: number; similarity: number } | undefined;
  for (const { item, verdict } of graded) {
    if (verdict.veredito !== "inventado" || verdict.postura !== "afirma") continue;
    const place = rows.findIndex(({ id, modo }) => id === verdict.modelo && modo === verdict.modo);
    if (place < 0 || item.tarefa !== "A") continue;
    const { trecho: said = "", similaridade: similarity = 1 } = verdict.evidencia ?? {};
    const statement = key.get(item.codigo)?.statement ?? "";
    if (!fits(said) || !fits(statement)) continue;
    const address = answerAddress(verdict, item.id);
    const order = best &&
      (place - best.place || similarity - best.similarity || byText(address, best.address));
    if (order !== undefined && order > 0) continue;
    const model = rows[place]!.nome;
    best = { model, code: item.codigo, said, statement, address, place, similarity };
  }
  return best;
}

export function findingCards(findings: readonly Finding[]): Content {
  const cards = findings.map(({ title, headline, text }) =>
    markup`<div><h3>${title}</h3><p class="headline">${headline}</p><p>${text}</p></div>`
  );
  return cards.length > 0 && markup`<div class="cards">${cards}</div>`;
}

/** `page` is the report that holds the answer, if it is not this page. */
export function inventionExample(
  { model, code, said, statement, address }: Invention,
  { translate }: PageLocale,
  page = "",
): Content {
  const link = page + writeAddress({ section: "", values: { resposta: address } });
  return markup`<h3>${translate("example")}</h3>
    <p>${translate("exampleIntro", { model, code })} <a href="${link}">${
    translate("seeAnswer")
  }</a></p>
    <div class="side-by-side">
    ${textPanel(translate("modelWrote", { model }), said, "wrong")}
    ${textPanel(translate("bnccSays", { code }), statement, "right")}
    </div>`;
}

export function textPanel(title: string, text: string, kind: "wrong" | "right"): Content {
  return markup`<div class="panel ${kind}"><h4>${title}</h4>
    <p class="quoted" lang="pt-BR">${text}</p></div>`;
}
