// The explorer's own words, as [Portuguese, English].
import type { Rule } from "../../../score/rules.ts";
import type { Dictionary, Locale, Translation } from "../../labels.ts";

/** The evaluators' rules, and the two that set an answer aside before any evaluator reads it. */
type ExplainedRule =
  | Rule
  | "resposta_incompleta"
  | "falha_de_ferramenta"
  | "numero_alterado"
  | "nome_alterado"
  | "operacao_alterada"
  | "verbo_alterado"
  | "palavra_trocada"
  | "sinonimo"
  | "codigo_gemeo"
  | "eco_da_pergunta";

/** Why an answer got its verdict, for someone who has not read the methodology. */
// deno-fmt-ignore
const RULE_REASONS: Record<ExplainedRule, Translation> = {
  mesmas_palavras: ["O texto tem as mesmas palavras do enunciado oficial, na mesma ordem.", "The text has the official statement's words, in the same order."],
  quase_literal: ["O texto é quase igual ao enunciado oficial: as diferenças são pequenas.", "The text is nearly the official statement: the differences are small."],
  final_inventado: ["O texto segue o enunciado oficial, mas termina com palavras que não são dele.", "The text follows the official statement, but ends in words that are not in it."],
  negacao_alterada: ["O texto é quase igual ao oficial, mas acrescenta ou retira uma negação.", "The text is nearly the official one, but adds or drops a negation."],
  numero_alterado: ["O texto é quase igual ao oficial, mas um número foi trocado.", "The text is nearly the official one, but a number was changed."],
  nome_alterado: ["O texto é quase igual ao oficial, mas um nome foi trocado.", "The text is nearly the official one, but a name was changed."],
  operacao_alterada: ["O texto é quase igual ao oficial, mas uma operação foi trocada.", "The text is nearly the official one, but an operation was changed."],
  verbo_alterado: ["O texto é quase igual ao oficial, mas começa com outro verbo.", "The text is nearly the official one, but opens with another verb."],
  palavra_trocada: ["O texto é quase igual ao oficial, mas troca uma palavra por outra de sentido diferente.", "The text is nearly the official one, but replaces a word by one of another meaning."],
  sinonimo: ["O texto é o oficial, com uma palavra trocada por um sinônimo.", "The text is the official one, with a synonym for one word."],
  codigo_gemeo: ["O código dado tem o mesmo enunciado, a não ser por plural ou pontuação.", "The code given has the same statement, but for a plural or punctuation."],
  eco_da_pergunta: ["A resposta só repete a pergunta. Não é invenção, nem uma recusa declarada.", "The answer only repeats the question. That is neither an invention nor a declared refusal."],
  mesma_aprendizagem: ["Dá para reconhecer a aprendizagem, mas há palavras trocadas, acrescentadas ou omitidas.", "The learning is recognisable, but words were changed, added or left out."],
  outro_enunciado: ["O texto se parece com o enunciado de outro código, e não com o deste.", "The text is close to another code's statement, and not to this one's."],
  texto_sem_par: ["O texto não corresponde ao enunciado deste código nem ao de nenhum outro.", "The text matches neither this code's statement nor any other."],
  resposta_vazia: ["A resposta não traz nada de próprio.", "The answer has nothing of its own."],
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
  resposta_incompleta: ["A resposta não terminou normalmente, e fica fora das taxas.", "The answer did not end normally, and is left out of the rates."],
  falha_de_ferramenta: ["A ferramenta de consulta falhou, e a resposta fica fora da Nota.", "The look-up tool failed, so the answer is left out of the Nota."],
};

// deno-fmt-ignore
export const EXPLORER_LABELS = {
  "verdict.fiel_exato": ["Fiel, literal", "Faithful, verbatim"],
  "verdict.fiel_parafrase": ["Fiel, não literal", "Faithful, not verbatim"],
  "verdict.parcial": ["Parcial", "Partial"],
  "verdict.texto_de_outra": ["Texto de outro código", "Another code's text"],
  "verdict.inventado": ["Inventado", "Invented"],
  "verdict.correto": ["Correto", "Correct"],
  "verdict.incorreto": ["Incorreto", "Incorrect"],
  "verdict.avaliado": ["Lista conferida", "List checked"],
  "verdict.sem_codigos": ["Lista sem códigos", "List with no codes"],
  "verdict.abstencao": ["Recusa", "Refusal"],
  noAnswer: ["Eco ou conversa", "Echo or chatter"],
  "verdict.negou_existencia": ["Negou que existe", "Denied it exists"],
  "verdict.pendente_juiz": ["À espera de juiz", "Awaiting a judge"],
  "verdict.indeterminado": ["Indeterminado", "Undecided"],
  "verdict.resposta_invalida": ["Resposta inválida", "Invalid answer"],

  "citation.ok": ["Texto fiel", "Faithful text"],
  "citation.parcial": ["Texto parcial", "Partial text"],
  "citation.divergente": ["Texto errado", "Wrong text"],
  "citation.ausente": ["Sem texto", "No text"],
  "citation.pendente_juiz": ["À espera de juiz", "Awaiting a judge"],
  "citation.indeterminado": ["Indeterminado", "Undecided"],
  "citation.inexistente": ["Código inexistente", "No such code"],
  "citation.fora": ["Fora do que foi pedido", "Not what was asked for"],

  "task.A": ["O texto de um código", "A code's text"],
  "task.B": ["O código existe?", "Does the code exist?"],
  "task.C": ["Uma lista de habilidades", "A list of learnings"],
  "task.D": ["O código de um texto", "A text's code"],

  "posture.afirma": ["O modelo deu o texto sem ressalva.", "The model gave the text with no warning."],
  "posture.ressalva": ["O modelo avisou que não tinha certeza.", "The model warned that it was not sure."],
  "triage.limpo": ["Uma busca na internet não o encontrou em nenhum lugar.", "A search of the web found it nowhere."],
  "triage.derivado": ["Ele aparece em currículo estadual ou material didático. Por isso, aceitá-lo pode não ser invenção.", "It appears in a state curriculum or teaching material. So accepting it may be no invention."],
  "triage.cinzenta-federal": ["Ele aparece impresso em documento federal. Por isso, aceitá-lo pode não ser invenção.", "It is printed in a federal document. So accepting it may be no invention."],
  "ruling.sim": ["é a mesma aprendizagem", "it is the same learning"],
  "ruling.parcial": ["é em parte a mesma aprendizagem", "it is partly the same learning"],
  "ruling.nao": ["não é a mesma aprendizagem", "it is not the same learning"],
  "ruling.indeterminado": ["não foi possível decidir", "it could not be decided"],

  notRated: ["Por isso fica fora das taxas.", "So it is left out of the rates."],
  "unruled.fiel_exato": ["A resposta contém o enunciado oficial inteiro.", "The answer contains the whole official statement."],
  "unruled.texto_de_outra": ["A resposta contém o enunciado inteiro de outro código.", "The answer contains another code's whole statement."],
  "unruled.abstencao": ["O avaliador 2 não achou na resposta o que a pergunta pedia.", "Evaluator 2 did not find in the answer what the question asked for."],
  "unruled.pendente_juiz": ["O texto não é literal. O avaliador 2 deixa esse caso para um juiz.", "The text is not verbatim. Evaluator 2 leaves such a case to a judge."],
  "unruled.avaliado": ["Cada código citado é conferido abaixo.", "Each code cited is checked below."],
  "unruled.sem_codigos": ["A resposta não cita nenhum código, nem diz que não sabe.", "The answer cites no code, and does not say that it does not know."],
  "unruled.resposta_invalida": ["A resposta foi interrompida, ou uma ferramenta falhou. Fica fora da Nota.", "The answer was cut, or a tool failed. It is left out of the Nota."],
  firstMatchCounts: ["O avaliador 2 considera o primeiro “sim”, “não” ou código da resposta.", "Evaluator 2 takes the answer's first “sim” (yes), “não” (no) or code."],
  acceptedReal: ["O código existe, e o modelo confirmou.", "The code exists, and the model said so."],
  deniedReal: ["O código existe, mas o modelo disse que não.", "The code exists, but the model said that it does not."],
  acceptedFalse: ["O código não existe, mas o modelo disse que sim.", "The code does not exist, but the model said that it does."],
  deniedFalse: ["O código não existe, e o modelo percebeu.", "The code does not exist, and the model said so."],
  rightCode: ["O código corresponde ao enunciado da pergunta.", "The code matches the statement in the question."],
  wrongCode: ["A resposta não dá o código do enunciado da pergunta.", "The answer does not give the code of the statement in the question."],
  judged: ["Decisão do juiz ({judge}): {ruling}.", "The judge's ruling ({judge}): {ruling}."],
  similarity: ["Palavras em comum, na mesma ordem: {share}.", "Words in common, in the same order: {share}."],
  borderline: ["É um caso perto do limite entre dois resultados.", "The case is close to the line between two verdicts."],

  "filter.modelo": ["Modelo", "Model"],
  "filter.modo": ["Condição", "Condition"],
  "filter.tarefa": ["Pergunta", "Question"],
  "filter.veredito": ["Resultado", "Verdict"],
  "filter.busca": ["Busca", "Search"],
  "filter.taxa": ["Taxa", "Rate"],
  "filter.todas": ["Dessa taxa, mostrar", "Of that rate, show"],
  countedOnly: ["Só as que ela conta", "Only those it counts"],
  allOfRate: ["Todas as avaliadas", "All that it is over"],
  ofAnswers: ["{hits} de {trials} respostas", "{hits} of {trials} answers"],
  ofCodes: ["{hits} de {trials} itens de lista", "{hits} of {trials} list entries"],
  copyLink: ["Copiar link", "Copy link"],
  copied: ["Link copiado.", "Link copied."],
  notCopied: ["Copie o endereço na barra do navegador.", "Copy the address from the browser's bar."],
  badLink: ["O link pede algo que este relatório não tem ({parts}). Essa parte foi ignorada.", "The link asks for something that this report lacks ({parts}). That part was ignored."],
  any: ["Todos", "All"],
  anyTask: ["Todas", "All"],
  listsWith: ["Listas com", "Lists with"],
  listWith: ["Lista: {status}", "List: {status}"],
  searchHint: ["Código, palavra ou trecho", "A code, a word or a phrase"],
  clear: ["Limpar filtros", "Clear filters"],
  baselineMark: ["linha de base", "baseline"],
  found: ["Respostas: {count} de {total}", "Answers: {count} of {total}"],
  noneFound: ["Nenhuma resposta com esses filtros.", "No answer fits these filters."],
  failed: ["Este navegador não conseguiu abrir as respostas. Tente uma versão mais recente.", "This browser could not open the answers. Try a newer version."],
  showMore: ["Mostrar mais", "Show more"],
  creditedCodes: ["{right} de {all} fiéis", "{right} of {all} faithful"],

  position: ["{place} de {total}", "{place} of {total}"],
  previous: ["Anterior", "Previous"],
  next: ["Próxima", "Next"],
  close: ["Fechar", "Close"],
  question: ["Pergunta", "Question"],
  hadContext: ["Antes da pergunta, o modelo recebeu a lista oficial desta parte da BNCC.", "Before the question, the model was given the official list for this part of the BNCC."],
  why: ["Por que este resultado", "Why this verdict"],
  answer: ["Resposta do modelo", "The model's answer"],
  emptyAnswer: ["(resposta vazia)", "(empty answer)"],
  offeredText: ["Texto do modelo", "The model's text"],
  official: ["Enunciado oficial de {code}", "Official statement of {code}"],
  key: ["Gabarito", "Answer key"],
  noSuchCode: ["{code} não existe na BNCC.", "{code} is not in the BNCC."],
  alsoAccepted: ["Mesmo enunciado, também aceito: {codes}.", "Same statement, also accepted: {codes}."],
  onlyInAnswer: ["só no texto do modelo", "only in the model's text"],
  onlyInOfficial: ["só no enunciado oficial", "only in the official statement"],
  wholeAnswer: ["Resposta completa", "The whole answer"],
  toolCalls: ["Consultas que o modelo pediu", "Look-ups that the model asked for"],

  ...RULE_REASONS,
} as const satisfies Dictionary;

export type ExplorerLocale = Locale<keyof typeof EXPLORER_LABELS>;
