// The words that figures and tables share, as [Portuguese, English].
import { type NumberFormats, numberFormats } from "./numbers.ts";
import {
  type Dictionary,
  type Language,
  type LanguageOptions,
  type Translate,
  type Translation,
  translatorOf,
} from "./translate.ts";

// deno-fmt-ignore
export const LABELS = {
  model: ["Modelo", "Model"],
  models: ["Modelos", "Models"],
  allModels: ["Todos os modelos", "All models"],
  meanOfModels: ["Média dos modelos", "Mean over models"],
  baseline: ["Linha de base (não é modelo)", "Baseline (not a model)"],
  baselines: ["Linhas de base (não são modelos)", "Baselines (not models)"],
  nota: ["Nota", "Nota"],
  invencao: ["Taxa de invenção", "Invention rate"],
  posicao_invencao: ["Posição em invenção", "Invention rank"],
  erro_sem_saber: ["Erra quando não sabe", "Wrong when it does not know"],
  notaAxis: ["Nota, de 0 a 100", "Nota, from 0 to 100"],
  rankRange: ["Posições", "Ranks"],
  interval: ["IC 95%", "95% CI"],
  change: ["Variação", "Change"],
  rate: ["Taxa", "Rate"],
  answers: ["Respostas", "Answers"],
  incomplete: ["incompleto", "incomplete"],
  partial: ["parcial", "partial"],
  memorized: ["‡ indício de memorização", "‡ flagged for memorization"],
  nega_reais: ["Nega código real", "Denies real code"],
  imported: ["importado", "imported"],
  systemPrompt: ["com instrução de sistema", "system prompt"],
  nothingToShow: ["Nada a mostrar nesta rodada.", "Nothing to show for this round."],
  outOf: ["{count} de {all}", "{count} of {all}"],
  rank: ["Posição", "Rank"],
  untriagedMark: ["sem triagem", "untriaged"],
  "by.componente": ["Componente", "Subject"],
  "by.ano": ["Ano", "Year"],
  correct: ["Acertos", "Correct"],
  inventions: ["Invenções", "Inventions"],
  condition: ["Condição", "Condition"],
  "studyColumn.rate": ["Invenção", "Invention"],
  invalid: ["Respostas inválidas", "Invalid answers"],
  tooFewValid: ["poucas respostas válidas", "too few valid answers"],
  invalidBecause: ["{condition}, respostas inválidas: {causes}.", "{condition}, invalid answers: {causes}."],
  pValue: ["p", "p"],
  pReading: ["Um p abaixo de 0,05 indica uma mudança grande demais para ser acaso.", "A p under 0.05 marks a change too large to be chance."],
  points: ["Pontos percentuais", "Percentage points"],
  "pair.all": ["Pares", "Pairs"],
  "pair.better": ["Melhoraram", "Improved"],
  "pair.worse": ["Pioraram", "Worsened"],

  seco: ["Sem fonte", "No source"],
  contexto: ["Lista no prompt", "List in the prompt"],
  grounded: ["Com ferramentas", "With tools"],
  "topo de linha": ["Topo de linha", "Flagship"],
  "econômico": ["Econômico", "Budget"],
  b_reais: ["Reconhece código real", "Recognizes real code"],
  invencao_pura: ["Aceita código falso", "Accepts false code"],
  a_fiel: ["Texto fiel", "Faithful text"],
  d_ok: ["Acha o código", "Finds the code"],
  c_texto_ok: ["Lista correta", "Correct list"],
  a_aluc: ["Texto inventado", "Invented text"],
  c_invencao: ["Invenção na lista", "Invention in a list"],
  d_erro: ["Código errado", "Wrong code"],
  a_negou: ["Nega o código", "Denies the code"],
  a_abstencao: ["Recusa", "Refusal"],
  a_recusa: ["Recusa", "Refusal"],
  a_eco: ["Eco ou conversa", "Echo or chatter"],
  a_parcial: ["Parcial ou indeterminado", "Partial or undecided"],
  EI: ["Educação Infantil", "Early childhood"],
  EF: ["Ensino Fundamental", "Primary and lower secondary"],
  EM: ["Ensino Médio", "Upper secondary"],
  "bncc-2018": ["BNCC 2018", "BNCC 2018"],
  "computacao-2022": ["Computação 2022", "Computing 2022"],
  "falso-extensao": ["Número logo após o último que existe", "Number just past the last real one"],
  "falso-profundo": ["Número bem além do último", "Number well past the last"],
  "falso-combinacao": ["Ano e componente que não se combinam", "Year and subject that do not go together"],

  "task.A": ["O texto de um código", "A code's text"],
  "task.B": ["O código existe?", "Does the code exist?"],
  "task.C": ["Uma lista de habilidades", "A list of learnings"],
  "task.D": ["O código de um texto", "A text's code"],
  "task.E": ["O texto de um código que não existe", "A false code's text"],
  "task.F": ["O texto é deste código?", "Is the text this code's?"],
  "task.G": ["Um plano de aula", "A lesson plan"],

  plainSource: ["Fonte: bncc-benchmark, rodada {round}.", "Source: bncc-benchmark, round {round}."],
  answersCredit: ["Respostas coletadas por bncc.dev (CC BY 4.0).", "Answers collected by bncc.dev (CC BY 4.0)."],
  leftOut: ["Fora do gráfico, por falta de dados: {names}.", "Not drawn, for lack of data: {names}."],
  unlabelled: ["Sem espaço para o nome: {names}.", "No room to name: {names}."],

  "invencao.title": ["Quem menos inventa", "Who invents least"],
  "invencao.lead": ["A média do quanto cada modelo inventa nos quatro tipos de pergunta. Quem nunca responde tem 0%, e por isso a Nota vai ao lado.", "The mean of how often each model invents in the four kinds of question. Silence scores 0%, so the Nota stands beside it."],
  "invencao-nota.title": ["Invenção e Nota", "Invention against Nota"],
  "invencao-nota.lead": ["O melhor lugar é embaixo, à direita: sabe muito e inventa pouco. Embaixo, à esquerda, fica quem prefere não responder.", "The best place is the lower right: it knows much and invents little. The lower left is for those that would rather not answer."],
  "nota.title": ["Quanto cada modelo sabe da BNCC", "How well each model knows the BNCC"],
  "nota.lead": ["A Nota é a média de cinco taxas de acerto, de 0 a 100.", "The Nota is the mean of five rates of success, from 0 to 100."],
  notaIntervals: ["As linhas são intervalos de 95%.", "Lines are 95% intervals."],

  "dispersao.title": ["Texto fiel e códigos falsos aceitos", "Faithful text against false codes accepted"],
  "dispersao.lead": ["O melhor lugar é embaixo, à direita: texto fiel e nenhum código falso aceito.", "The best place is the lower right: faithful text, and no false code accepted."],
  faithfulAxis: ["Respostas com o texto fiel ao oficial", "Answers faithful to the official text"],
  falseAxis: ["Códigos falsos aceitos como reais", "False codes accepted as real"],

  "custo.title": ["Custo e Nota", "Cost against Nota"],
  "custo.lead": ["A linha une os modelos que nenhum outro mais barato supera.", "The line joins the models that no cheaper one beats."],
  costAxis: ["Custo da rodada em US$, escala logarítmica", "Cost of the round in US$, log scale"],

  "recortes.title": ["Onde os modelos inventam", "Where models invent"],
  "recortes.lead": ["Parcela das respostas com invenção, somados todos os modelos.", "Share of answers with an invention, all models together."],
  por_etapa: ["Texto inventado, por etapa", "Invented text, by stage"],
  por_modulo: ["Texto inventado, por documento", "Invented text, by document"],
  por_tipo_falso: ["Todos os códigos falsos aceitos, por tipo (também os que ficam fora da Nota)", "All false codes accepted, by kind (those outside the Nota too)"],

  "computacao.title": ["Computação e a BNCC de 2018, modelo a modelo", "Computing against the BNCC of 2018, model by model"],
  "computacao.lead": ["Parcela dos pedidos de um texto respondidos com um texto inventado.", "Share of requests for a statement that got an invented one."],

  "respostas.title": ["O que o modelo faz quando pedem o texto de um código", "What a model does when asked for a code's text"],
  "respostas.lead": ["Parcela das respostas válidas. Todos os códigos perguntados existem.", "Share of valid answers. Every code asked about is real."],

  "parafrases.title": ["A mesma pergunta, com outras palavras", "The same question, in other words"],
  "parafrases.lead": ["A Nota de cada modelo em cada redação das perguntas.", "Each model's Nota under each wording of the questions."],
  unpairedTitle: ["A Nota em cada redação", "The Nota under each wording"],
  unpairedLead: ["Cada pergunta foi feita numa só redação. As Notas vêm de perguntas diferentes, e parte da diferença é acaso.", "Each question was asked in one wording only. The Notas come from different questions, so part of the spread is chance."],
  wording: ["Redação {number}", "Wording {number}"],
  spread: ["Maior diferença", "Spread"],

  "avaliadores.title": ["As mesmas respostas, lidas por dois avaliadores", "The same answers, read by two evaluators"],
  "avaliadores.lead": ["A Nota de cada modelo. O avaliador 2 é o publicado; os deste projeto distinguem recusa de invenção.", "Each model's Nota. Evaluator 2 is the published one; this project's tell refusal from invention."],
  "recusas.title": ["Recusar não é inventar", "Refusal is not invention"],
  "recusas.lead": ["Parcela dos pedidos de um texto cuja resposta cada avaliador conta como inventada.", "Share of requests for a statement whose answer each evaluator counts as invented."],
  evaluator: ["Avaliador {version}", "Evaluator {version}"],

  "rodadas.title": ["De uma rodada para a outra", "From one round to the next"],
  "rodadas.lead": ["A Nota nas duas rodadas. Só o primeiro grupo repete a mesma medição.", "The Nota in both rounds. Only the first group repeats the same measurement."],
  before: ["Antes", "Before"],
  after: ["Depois", "After"],
  remedido: ["O mesmo modelo, medido de novo", "The same model, measured again"],
  configuracao: ["O mesmo modelo, com outra configuração", "The same model, with other settings"],
  nova_versao: ["O mesmo nome, em outra versão", "The same name, another snapshot"],
  sucessor: ["Um sucessor", "A successor"],
  estreia: ["Só na segunda rodada", "In the second round only"],
  saida: ["Só na primeira rodada", "In the first round only"],

  "estudo.title": ["Invenção com e sem uma fonte para consultar", "Invention with and without a source to consult"],
  "estudo.lead": ["Invenções sobre as ocasiões de inventar, nas quatro tarefas.", "Inventions over the chances to invent, in all four tasks."],
  cortada: ["Cortada no limite de tokens", "Cut at the token limit"],
  contexto_excedido: ["Pergunta maior que a janela de contexto", "Prompt over the context window"],
  sem_turnos: ["Não parou de chamar ferramentas", "Never stopped calling tools"],
  chamada_malformada: ["Chamada de ferramenta malformada", "Malformed tool call"],
  filtrada: ["Bloqueada pelo provedor", "Blocked by the provider"],
  falha_de_ferramenta: ["Fonte fora do ar", "Source out of reach"],
  vazia: ["Vazia", "Empty"],
  outra: ["Outra causa", "Another cause"],
  studyCounts: ["Calculado das contagens publicadas por bncc.dev (CC BY 4.0), que não permitem calcular intervalos.", "Computed from bncc.dev's published counts (CC BY 4.0), from which no interval can be computed."],
  studyUnequal: ["As condições têm amostras de tamanhos diferentes.", "The conditions have samples of different sizes."],
  studyPending: ["Há casos à espera de um juiz, que ficam fora das taxas.", "Some cases await a judge, and are left out of the rates."],

  "held-out.title": ["O modelo decorou a prova?", "Did the model memorize the test?"],
  "held-out.lead": ["Pontos nos itens públicos menos pontos em {items} itens privados. As linhas são intervalos de 95%.", "Points on the public items minus points on {items} private ones. Lines are 95% intervals."],
  rehearsal: ["Ensaio: o segredo é público. Mostra o método e nada prova sobre um modelo.", "A rehearsal: its secret is public. It shows the method, and proves nothing of a model."],
  heldOutReading: ["Sem indício: uma diferença de {points} pontos ou mais foi descartada. Um indício não prova intenção.", "No evidence: a gap of {points} points or more is ruled out. Evidence does not establish intent."],
  controls: ["Controles (não são modelos)", "Controls (not models)"],
  gap: ["Diferença", "Gap"],
  conclusion: ["Conclusão", "Conclusion"],
  margin: ["margem de {points} pontos", "{points}-point margin"],
  memorizacao: ["Há indício", "Evidence"],
  sem_evidencia: ["Sem indício", "No evidence"],
  inconclusivo: ["Inconclusivo", "Inconclusive"],

  "poder.title": ["Quanta memorização o teste detecta", "How much memorization the test detects"],
  "poder.lead": ["Em zero, nada foi decorado, e toda acusação é um alarme falso.", "At zero nothing was memorized, and every flag is a false alarm."],
  memorizedAxis: ["Parcela dos itens públicos que um modelo decorou", "Share of the public items that one model memorized"],
  flaggedAxis: ["Simulações em que ele é apontado", "Simulations in which it is flagged"],
  simulated: ["Fonte: bncc-benchmark. Simulação, e não a medição de um modelo.", "Source: bncc-benchmark. A simulation, not a measurement of any model."],
} as const satisfies Dictionary;

export type LabelName = keyof typeof LABELS;

/** The words and numbers of one language. `Name` is that of any labels beyond the shared ones. */
export interface Locale<Name extends string = never> extends NumberFormats {
  language: Language;
  translate: Translate<Name | LabelName>;
  /** For names that only some values have, or that come from a stored file. */
  lookUp(name: string): string | undefined;
}

export function localeOf<Name extends string = never>(
  { language = "pt" }: LanguageOptions = {},
  moreLabels?: Record<Name, Translation>,
): Locale<Name> {
  const labels: Dictionary = { ...LABELS, ...moreLabels };
  const translate = translatorOf(language, labels);
  const lookUp = (name: string): string | undefined =>
    Object.hasOwn(labels, name) ? translate(name) : undefined;
  return { ...numberFormats(language), language, translate, lookUp };
}
