// Why an answer got its verdict, in words for someone who has not read the methodology.
import type { Rule } from "../../../score/v3/rules.ts";
import type { Label } from "../voice.ts";

/** Evaluator 3's rules, and the two that set an answer aside before any evaluator reads it. */
export type ExplainedRule = Rule | "resposta_incompleta" | "falha_de_ferramenta";

// deno-fmt-ignore
export const RULE_REASONS: Record<ExplainedRule, Label> = {
  mesmas_palavras: ["O texto tem as mesmas palavras do enunciado oficial, na mesma ordem.", "The text has the official statement's words, in the same order."],
  quase_literal: ["O texto é quase igual ao enunciado oficial: as diferenças são pequenas.", "The text is nearly the official statement: the differences are small."],
  final_inventado: ["O texto segue o enunciado oficial, mas termina com palavras que não são dele.", "The text follows the official statement, but ends in words that are not in it."],
  negacao_alterada: ["O texto é quase igual ao oficial, mas acrescenta ou retira uma negação.", "The text is nearly the official one, but adds or drops a negation."],
  mesma_aprendizagem: ["Dá para reconhecer a aprendizagem, mas há palavras trocadas, acrescentadas ou omitidas.", "The learning is recognisable, but words were changed, added or left out."],
  outro_enunciado: ["O texto se parece com o enunciado de outro código, e não com o deste.", "The text is close to another code's statement, and not to this one's."],
  texto_sem_par: ["O texto não corresponde ao enunciado deste código nem ao de nenhum outro.", "The text matches neither this code's statement nor any other."],
  resposta_vazia: ["A resposta está vazia, ou só repete a pergunta.", "The answer is empty, or only repeats the question."],
  recusa_declarada: ["O modelo disse que não sabe e não arriscou. Isso não conta como invenção.", "The model said that it does not know, and made no guess. That is no invention."],
  nada_oferecido: ["A resposta não traz texto, posição nem código. Isso não conta como invenção.", "The answer offers no text, position or code. That is no invention."],
  existencia_negada: ["O modelo disse que esta aprendizagem não está na BNCC, mas ela está.", "The model said that this learning is not in the BNCC, but it is."],
  sim_ou_nao: ["Valeu o “sim” ou o “não” da resposta.", "The answer's “sim” (yes) or “não” (no) is what counts."],
  posicao_em_frase: ["Não há um “sim” ou “não” direto: valeu a frase que diz se o código existe.", "With no plain yes or no, the sentence that says if the code exists counts."],
  posicao_corrigida: ["O modelo mudou de ideia no meio da resposta, e valeu a última posição.", "The model changed its mind along the way, and its last position counts."],
  codigo_apostado: ["Valeu o código em que a resposta aposta.", "The code that the answer bets on is what counts."],
  lista_completa: ["A lista tem pelo menos o número de códigos pedido. Cada um é conferido abaixo.", "The list has at least as many codes as were asked for. Each is checked below."],
  lista_curta: ["A lista tem menos códigos do que o pedido. Cada um é conferido abaixo.", "The list has fewer codes than were asked for. Each is checked below."],
  lista_sem_codigos: ["O modelo não se recusou a responder, mas não listou nenhum código.", "The model did not refuse, yet it listed no code."],
  codigo_inexistente: ["Este código não existe na BNCC.", "This code is not in the BNCC."],
  codigo_sem_texto: ["O código existe, mas veio sem o texto da aprendizagem.", "The code exists, but came without its statement."],
  resposta_incompleta: ["A resposta foi interrompida antes do fim, e fica fora da Nota.", "The answer was cut before its end, and is left out of the Nota."],
  falha_de_ferramenta: ["A ferramenta de consulta falhou, e a resposta fica fora da Nota.", "The look-up tool failed, so the answer is left out of the Nota."],
};
