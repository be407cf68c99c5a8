// Where a passage that may be a learning's statement begins and ends, within one line.
import { SHOP_TALK } from "./cues.ts";
import { anyOf, matchAt, oneOf } from "./patterns.ts";

const LOOKALIKES = oneOf(`quer qualquer apesar lugar escolar curricular complementar particular
  similar preliminar interdisciplinar militar popular familiar linear solar celular mulher carater
  super inter parecer constar existir estiver houver tiver quiser puder precisar preferir however other either
  neither never under after refer their answer number over whether rather per her year user`);
const INFINITIVE = new RegExp(
  `(?:re\\)|nao )?[a-z]{2,22}r\\b(?<=[aei]r|[a-z]{2}por)(?<!\\b${LOOKALIKES})`,
  "y",
);

/** Whether an infinitive stands here. It is how every statement of the BNCC opens. */
export function opensWithVerb(folded: string, start: number): boolean {
  INFINITIVE.lastIndex = start;
  return INFINITIVE.test(folded);
}

/** What opened a passage, and so must close it. */
export type Enclosure = "quote" | "bracket" | "none";

/** The enclosure that some punctuation opens. */
export function enclosureOf(punctuation: string): Enclosure {
  if (punctuation.includes('"')) return "quote";
  return /\( ?$/.test(punctuation) ? "bracket" : "none";
}

const BREAK =
  /[.!?]["')]{0,2} |["|()[]| - |[,;] (?=mas |porem|embora |salvo |segundo a|conforme |se nao me)/g;
const REMARK_REACH = 160;
const UP_TO_A_STOP = new RegExp(`[^.!?)|"]{0,${REMARK_REACH}}`, "y");

/** A note on where a learning sits, or where it was found. */
const ASIDE = new RegExp(
  `^[^a-z0-9]*(?:${
    oneOf(
      `fonte obs observacao nota atencao ref referencia eixo unidade campo area componente objeto
      codigo habilidade source note ela isso bebes adaptad[oa] trecho grifo p`,
    )
  }\\b|brasil(?:, \\d|$)|criancas (?:bem )?pequenas|ensino (?:fundamental|medio)|educacao infantil` +
    `|pensamento computacional|(?:mundo|cultura) digital|\\do? (?:(?:e|ao) \\do? )?anos?\\b)`,
);

/** A sentence about the one before it. */
const COMMENTARY = new RegExp(
  `^${
    anyOf(
      /es[st][ae] e|trata-se|qualquer duvida|lembre|vale |em outras palavras|ou seja/,
      /na pratica|em (?:resumo|sintese)|o (?:foco|objetivo)|a (?:ideia|proposta)/,
    ).source
  }`,
);

/** Where a passage stops: at its closing mark, its cell's end, or a remark that follows it. */
export function endOfPassage(line: string, start: number, enclosure: Enclosure): number {
  let depth = 0;
  let isInInnerQuote = false;
  BREAK.lastIndex = start;
  for (let hit; (hit = BREAK.exec(line));) {
    const { index, 0: mark } = hit;
    const next = index + mark.length;
    if (mark === "|") return index;
    if (mark.includes(")") && --depth < 0 && enclosure === "bracket") return index;
    if (mark.includes('"')) {
      if (mark === '"' && opensQuote(line, index)) isInInnerQuote = true;
      else if (isInInnerQuote) isInInnerQuote = false;
      else if (enclosure === "quote" && !line.startsWith(', "', next)) {
        return index + mark.indexOf('"');
      }
    }
    if (mark === '"' || mark === ")") continue;
    const endsSentence = /^[.!?]/.test(mark);
    if (depth <= 0 && isRemark(line, next, endsSentence, start)) {
      return endsSentence ? next - 1 : index;
    }
    if (mark === "(") depth++;
  }
  return line.length;
}

function opensQuote(line: string, index: number): boolean {
  return /^[ (]"\w/.test(line.slice(index - 1, index + 2));
}

/** Whether what follows a break is no longer the statement. When in doubt, it still is. */
function isRemark(line: string, offset: number, isNewSentence: boolean, start: number): boolean {
  const rest = matchAt(UP_TO_A_STOP, line, offset) ?? "";
  const beyond = line.slice(offset + rest.length, offset + rest.length + 4);
  const endsLine = !/[a-z0-9,;]/.test(beyond);
  if (!/[a-z]/.test(rest)) return endsLine && !rest.includes("'");
  if (SHOP_TALK.test(rest)) return true;
  if (!isNewSentence) return endsLine && ASIDE.test(rest);
  const isBracketed = /^[([]/.test(rest) && !line.startsWith("etc", offset - 5);
  const isLoop = rest.length > 15 && line.startsWith(rest, start);
  const isToReader = /^[!?](?: |$)/.test(beyond);
  return isBracketed || isLoop || isToReader || ASIDE.test(rest) || COMMENTARY.test(rest);
}
