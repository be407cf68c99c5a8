// The one list of words for why a reply stopped. The runner and `importar` both read it.

/** Why a model stopped: done, cut, refused, wants tools, cannot hold the prompt, or unknown. */
export type StopReason =
  | "fim"
  | "max_tokens"
  | "recusa"
  | "ferramentas"
  | "contexto_excedido"
  /** Gemini withheld a text for being a quotation. The name is that of bncc.dev's records. */
  | "RECITATION"
  /** All its text came as reasoning, as from a server with the wrong reasoning parser. */
  | "so_raciocinio"
  /** It said what it was about to do, and gave no final answer. */
  | "so_comentario"
  | "desconhecido";

/** `failed` is a call that broke: it holds no answer, and the question is to be asked again. */
export type StopMeaning = StopReason | "failed";

/** Only these very words say that a reply is whole. */
const WHOLE = new Set(
  ("fim ok end ended done normal eos eostoken endturn endofturn endoftext stop stopped " +
    "stopsequence stopword stopstring eosfound stopstringfound complete completed completo " +
    "completa finish finished success succeeded").split(" "),
);

/** The others are known by a part, and the first row that fits decides. */
const NOT_WHOLE: readonly [RegExp, StopMeaning][] = [
  [/recita/, "RECITATION"],
  [/^soraciocinio$/, "so_raciocinio"],
  [/^socomentario$/, "so_comentario"],
  [/^contextoexcedido$/, "contexto_excedido"],
  [/^maxturnos$|toomanytool/, "ferramentas"],
  [/^chamadamalformada$/, "desconhecido"],
  [/malform|functioncallfilter|unexpectedtool|ratelimit/, "failed"],
  [/filter|refus|recusa|safety|sensitive|toxic|prohibited|block|spii|guardrail|moderat/, "recusa"],
  [/length|^max|limit|context|repetition|deadline|steered|trunca|corta|^cut/, "max_tokens"],
  [/erro|fail|falh|abort|cancel|interrupt|timeout|timedout|overload|insufficient/, "failed"],
  // Only tools that run at Anthropic pause a turn, and none is offered.
  [/^(queued|inprogress|pauseturn)$/, "failed"],
  [/tool|function|ferramenta/, "ferramentas"],
  // Inspect says `unknown` of any word that it does not know, a failure's included.
  [/unknown|unspecified|other|outr|incomplet|notfinished|^language$|desconhecido/, "desconhecido"],
];

/** What a service's or a person's word means, in any case and spelling; `undefined` if unlisted. */
export function meaningOfStop(said: string | null | undefined): StopMeaning | undefined {
  const word = (said ?? "").normalize("NFD").toLowerCase().replace(/[^a-z\d]/g, "")
    .replace(/^(finish|stop)reason/, "");
  return WHOLE.has(word) ? "fim" : NOT_WHOLE.find(([part]) => part.test(word))?.[1];
}
