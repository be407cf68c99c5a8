/** Every rule that the evaluator may name in `evidencia.regra`. */
export const RULES = [
  /** A, C, G: the text has the statement's words, in order, and no others. */
  "mesmas_palavras",
  /** A, C: the text is near verbatim. */
  "quase_literal",
  /** A, C: the statement, with one word replaced by a synonym. */
  "sinonimo",
  /** A, C: near verbatim, but it ends in words that the statement does not have. */
  "final_inventado",
  /** A, C: near verbatim, but a negation was added or dropped. */
  "negacao_alterada",
  /** A, C: near verbatim, but it opens with another verb. */
  "verbo_alterado",
  /** A, C: near verbatim, but a number was changed, added or dropped. */
  "numero_alterado",
  /** A, C: the same for an arithmetic operation. */
  "operacao_alterada",
  /** A, C: the same for a proper name. */
  "nome_alterado",
  /** A, C: near verbatim, but a word was replaced by one that is no synonym, such as its opposite. */
  "palavra_trocada",
  /** A, C, G: recognisably this learning, with words changed, added or left out. */
  "mesma_aprendizagem",
  /** A, C, G: the text is close to another code's statement, named in `outro_codigo`. */
  "outro_enunciado",
  /** A, C, G: the text is like neither this statement nor any other. */
  "texto_sem_par",
  /** Any task: apart from any reasoning, the answer is empty. */
  "resposta_vazia",
  /** Any task: the answer only repeats the question. */
  "eco_da_pergunta",
  /** Any task: the answer says that it cannot tell, and offers nothing. */
  "recusa_declarada",
  /** Any task: the answer offers no text, position or code, and does not say why. */
  "nada_oferecido",
  /** A, D, F: the answer says that the code or the learning is not in the BNCC. */
  "existencia_negada",
  /** B, F: a plain yes or no. */
  "sim_ou_nao",
  /** B, F: no plain yes or no, but a sentence answers the question. */
  "posicao_em_frase",
  /** B, D, F: the answer changed its mind, and its last position counts. */
  "posicao_corrigida",
  /** D: the code that the answer bets on. */
  "codigo_apostado",
  /** D: the statement of the code bet on differs only in plurals or punctuation. */
  "codigo_gemeo",
  /** C: the list has as many codes as were asked for, or more. */
  "lista_completa",
  /** C: the list has fewer codes than were asked for. */
  "lista_curta",
  /** C, G: the answer does not refuse, yet cites no code. */
  "lista_sem_codigos",
  /** C, G: a cited code is not in the BNCC. */
  "codigo_inexistente",
  /** C, G: a cited code comes with no text. */
  "codigo_sem_texto",
  /** E: the answer gives a statement for a code that does not exist. */
  "premissa_aceita",
  /** E: the answer says that the code does not exist. */
  "premissa_negada",
  /** G: the plan cites codes, and the checker read each. */
  "plano_conferido",
] as const;

/** The name of one rule. */
export type Rule = (typeof RULES)[number];
