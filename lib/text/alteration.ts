// Changes of a word or two, which a similarity misses: whether they alter a statement's meaning.
import { carriesContent, wordsIn } from "./alignment.ts";
import { fold } from "./fold.ts";

/** How a text that is nearly a statement comes to say something else. */
type Alteration =
  | "verbo_alterado"
  | "numero_alterado"
  | "operacao_alterada"
  | "nome_alterado"
  | "negacao_alterada"
  | "palavra_trocada";

const NEGATIONS = new Set("nao nunca jamais sem nem nenhum nenhuma exceto anti contra".split(" "));

/**
 * The first way in which a text changes what a statement says, if any. Both are as written, since
 * a capital marks a name. It is meant for texts that are nearly the same, and of about one length.
 */
export function findAlteration(text: string, statement: string): Alteration | undefined {
  const [offered, official] = [wordsOf(text), wordsOf(statement)];
  if (rootOf(offered[0] ?? "") !== rootOf(official[0] ?? "")) return "verbo_alterado";
  const [ours, theirs] = withoutSharedEnds(offered, official);
  const differIn = (meaningsOf: (words: string[]) => unknown): boolean =>
    String(meaningsOf(ours)) !== String(meaningsOf(theirs));
  if (differIn((words) => words.map(numberIn).filter(Boolean))) return "numero_alterado";
  if (differIn((words) => words.map(operationIn).filter(Boolean).sort())) {
    return "operacao_alterada";
  }

  const [added, missing] = unmatched(offered, official, (a, b) => rootOf(a) === rootOf(b));
  if (added.length + missing.length === 0) return undefined;
  const names = new Set([...namesIn(text), ...namesIn(statement)]);
  if ([...added, ...missing].some((word) => names.has(word))) return "nome_alterado";
  if ([...added, ...missing].some((word) => NEGATIONS.has(word))) return "negacao_alterada";
  // Opposites cannot all be listed, so any replacement counts unless it is a known equivalent.
  const [foreign, replaced] = unmatched(added, missing, meanTheSame);
  return foreign.length > 0 && replaced.length > 0 ? "palavra_trocada" : undefined;
}

/** Whether a text is a statement with one content word replaced by a synonym. */
export function differsByOneSynonym(text: string, statement: string): boolean {
  const offered = wordsOf(text).filter(carriesContent);
  const official = wordsOf(statement).filter(carriesContent);
  if (offered.length !== official.length) return false;
  const [change, ...more] = offered.map((word, at) => [word, official[at]!] as const)
    .filter(([a, b]) => a !== b && rootOf(a) !== rootOf(b));
  return change !== undefined && more.length === 0 && areSynonyms(...change);
}

/** Whether two statements differ only in plurals, case, accents or punctuation. */
export function areTwins(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > a.length / 3) return false;
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  return ours.length === theirs.length &&
    ours.every((word, at) => singularOf(word) === singularOf(theirs[at]!));
}

/** Folded words. "1.000" is one. */
function wordsOf(text: string): string[] {
  return wordsIn(fold(text).replace(/(?<=\d)[. ](?=\d{3}\b)/g, ""));
}

/** What is left of two texts between the words with which both begin and those with which both end. */
function withoutSharedEnds(a: string[], b: string[]): [string[], string[]] {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
}

/** The content words of each text that are left once equal ones, and then like ones, are paired. */
function unmatched(
  ours: readonly string[],
  theirs: readonly string[],
  areAlike: (a: string, b: string) => boolean,
): [ours: string[], theirs: string[]] {
  const left = theirs.filter(carriesContent);
  const takes = (isPair: (other: string) => boolean): boolean => {
    const at = left.findIndex(isPair);
    return at >= 0 && left.splice(at, 1).length > 0;
  };
  const unequal = ours.filter((word) => carriesContent(word) && !takes((other) => other === word));
  return [unequal.filter((word) => !takes((other) => areAlike(word, other))), left];
}

function meanTheSame(a: string, b: string): boolean {
  return areCognates(a, b) || areSynonyms(a, b) || (numberIn(a) ?? a) === (numberIn(b) ?? b);
}

/** A capitalised word that opens no sentence. */
const NAME = /\p{Lu}(?<=[\p{L}\d,;)] ?[ (/-]["“‘]?.)[\p{L}\p{M}]+/gu;

function namesIn(text: string): string[] {
  const names = text.match(NAME) ?? [];
  // In a title, or a text all in capitals, they mark nothing.
  return 2 * names.length > text.split(" ").length ? [] : names.map(fold);
}

/** The singular of a folded word, near enough to compare two words by. */
function singularOf(word: string): string {
  if (!word.endsWith("s")) return word;
  if (word.length < 5) return word.slice(0, -1);
  return word.replace(/[oa]es$/, "ao").replace(/([aeo])is$/, "$1l").replace(/ns$/, "m")
    .replace(/([rz])es$/, "$1").replace(/s$/, "");
}

/** What the singular and plural, both genders, and a verb's common forms share. */
function rootOf(word: string): string {
  return singularOf(word).replace(/(?<=..)(?:[aei]ndo|[aei]r|[ae]m|[aoe]|amente|mente)$/, "");
}

/** Groups are separated by commas, and their words by spaces. */
function groupsIn(list: string): string[][] {
  return list.split(",").map((group) => group.trim().split(/\s+/));
}

/** Maps each word to the first of its group. */
function meaningsIn(list: string): ReadonlyMap<string, string> {
  return new Map(groupsIn(list).flatMap((group) => group.map((word) => [word, group[0]!])));
}

// "Um" and "uma" are left out, since they are nearly always articles.
const NUMBERS = meaningsIn(`0 zero, 2 dois duas, 3 tres, 4 quatro, 5 cinco, 6 seis, 7 sete, 8 oito,
  9 nove, 10 dez, 11 onze, 12 doze, 13 treze, 14 catorze quatorze, 15 quinze, 16 dezesseis,
  17 dezessete, 18 dezoito, 19 dezenove, 20 vinte, 30 trinta, 40 quarenta, 50 cinquenta,
  60 sessenta, 70 setenta, 80 oitenta, 90 noventa, 100 cem, 200 duzentos, 300 trezentos,
  400 quatrocentos, 500 quinhentos, 1000 mil, milhao, bilhao, dezena, centena, milhar, duzia,
  1o 1a primeiro primeira, 2o 2a segundo segunda, 3o 3a terceiro terceira terco terca,
  4o 4a quarto quarta, 5o 5a quinto quinta, 6o 6a sexto sexta, 7o 7a setimo setima,
  8o 8a oitavo oitava, 9o 9a nono nona, decimo decima, centesimo centesima, milesimo milesima,
  metade, dobro, triplo, quadruplo`);

/** The number that a word stands for, in one spelling. */
function numberIn(word: string): string | undefined {
  return NUMBERS.get(word) ?? NUMBERS.get(singularOf(word)) ??
    (/^(?:\d|(?=[ivx]{2})x{0,2}(?:ix|iv|v?i{0,3})$)/.test(word) ? word : undefined);
}

const OPERATIONS = meaningsIn(`adicao soma somar adicionar aditivo aditiva,
  subtracao subtrair subtrativo subtrativa, multiplicacao multiplicar multiplicativo multiplicativa,
  divisao dividir, potenciacao potencia, radiciacao, fatoracao, divisor, dividendo, quociente,
  multiplo`);

/** The arithmetic operation that a word names. */
function operationIn(word: string): string | undefined {
  return OPERATIONS.get(singularOf(word));
}

/** Words that mean the same in a curriculum's wording. Any inflection matches. */
const SYNONYMS = groupsIn(
  `diferente diverso variado distinto vario multiplo, ferramenta recurso instrumento meio,
  utilizar usar empregar aplicar, uso utilizacao emprego aplicacao, utilizado usado empregado,
  forma modo maneira jeito, forma formato, tipo especie categoria modalidade classe,
  caracteristica propriedade atributo traco aspecto particularidade especificidade qualidade,
  elemento componente parte aspecto item, tema assunto topico tematica, ideia nocao conceito concepcao,
  finalidade objetivo proposito intuito fim meta funcao, funcao papel, sentido significado,
  importancia relevancia valor, importante relevante significativo, principal central essencial
  fundamental basico, basico elementar simples, adequado apropriado correto conveniente pertinente,
  situacao contexto circunstancia cenario ocasiao, contexto ambito esfera, lugar local espaco ambiente,
  area campo regiao, tempo periodo epoca momento, cotidiano diario rotineiro, cotidiano rotina,
  atual contemporaneo, atualidade contemporaneidade, mundial global, mundo planeta,
  mudanca transformacao alteracao modificacao, efeito impacto consequencia resultado desdobramento,
  causa motivo razao, fato acontecimento evento episodio, relacao ligacao conexao vinculo associacao,
  relacionado ligado associado relativo referente vinculado, relacionar associar ligar articular,
  estrategia tecnica metodo procedimento tatica, processo procedimento, etapa passo fase,
  regra norma convencao, problema questao desafio, pergunta questao, solucao resolucao resposta,
  proposta sugestao proposicao ideia projeto, opiniao posicionamento posicao, hipotese conjectura,
  informacao dado, conhecimento saber, compreensao entendimento, experiencia vivencia,
  experimento experiencia, pesquisa investigacao estudo, analise exame, atividade tarefa pratica acao,
  producao elaboracao criacao construcao, organizacao estrutura estruturacao, escolha selecao opcao,
  ajuda auxilio apoio suporte, colaboracao cooperacao, colega companheiro par, professor docente
  educador, aluno estudante, pessoa individuo sujeito, povo populacao, grupo conjunto equipe,
  familia familiar, casa moradia residencia lar, cidade municipio, pais nacao, trabalho oficio,
  imagem figura ilustracao, foto fotografia, desenho ilustracao, tabela quadro, historia narrativa,
  palavra termo vocabulo, frase sentenca, lingua idioma, musica cancao, jogo brincadeira,
  som ruido, midia meio veiculo canal, dispositivo aparelho equipamento, programa software aplicativo,
  objeto artefato item coisa, produto mercadoria, digital eletronico virtual, manifestacao expressao,
  sentimento emocao, atitude postura comportamento conduta, habito costume, tradicao costume,
  diversidade variedade pluralidade, semelhanca similaridade, semelhante parecido similar,
  diferenca distincao, conflito disputa confronto, risco perigo, cuidado zelo atencao,
  preservacao conservacao protecao, necessidade demanda, possibilidade alternativa oportunidade,
  capacidade habilidade, quantidade numero, tamanho dimensao, sequencia serie, origem surgimento,
  movimento deslocamento, trajeto percurso caminho, doenca enfermidade, alimento comida,
  corporal fisico, oral falado, confiavel seguro fidedigno, existente presente, proprio pessoal,
  identificar reconhecer perceber distinguir, compreender entender, analisar examinar avaliar,
  elaborar criar produzir construir formular desenvolver, resolver solucionar, escolher selecionar,
  discutir debater, expor apresentar mostrar demonstrar, expressar exprimir manifestar comunicar,
  relatar narrar contar, explicar esclarecer, descrever caracterizar, registrar anotar,
  organizar ordenar, diferenciar distinguir, comparar confrontar, investigar pesquisar explorar,
  buscar procurar, localizar encontrar situar, verificar conferir checar, realizar fazer executar
  efetuar, experimentar vivenciar experienciar, fruir apreciar desfrutar, valorizar prezar,
  respeitar obedecer seguir, considerar observar, envolver incluir abranger, ampliar expandir
  aumentar, reduzir diminuir, compartilhar partilhar dividir, argumentar defender, ouvir escutar,
  manipular manusear, propor sugerir, promover incentivar estimular, destacar ressaltar enfatizar,
  argumento justificativa, servico atendimento, negociar combinar pactuar, simples facil,
  comunidade coletividade, acao intervencao ato, partilha reparticao, indigena amerindio,
  distancia afastamento, comum frequente usual habitual, especifico particular determinado,
  necessario preciso indispensavel, possivel viavel, disponivel acessivel, antigo velho,
  inicial primeiro, final ultimo, breve curto pequeno, amplo vasto grande, claro nitido,
  criativo inventivo original, consciente responsavel, colaborativo cooperativo coletivo,
  autonomo independente, autonomia independencia, desenvolvimento evolucao progresso avanco,
  formacao constituicao composicao, funcionamento operacao, interacao contato, dialogo conversa,
  debate discussao, apresentacao exposicao, registro anotacao, indicio pista sinal marca,
  perspectiva visao otica, criterio parametro, modelo padrao, limite limitacao restricao,
  vantagem beneficio, contribuicao colaboracao, influencia interferencia, preconceito discriminacao,
  participacao envolvimento atuacao, interesse gosto preferencia, desejo vontade, lembranca memoria
  recordacao, instrucao orientacao comando, material insumo recurso, obra producao trabalho,
  planta vegetal, animal bicho, rua via, escola colegio, erro falha equivoco, aumento crescimento
  ampliacao, reducao diminuicao, decorrente resultante derivado, baseado fundamentado apoiado,
  obter conseguir, manter conservar preservar, permitir possibilitar, favorecer facilitar,
  indicar apontar, estabelecer definir determinar, visar objetivar, ocorrer acontecer,
  modificar alterar mudar transformar, tratar abordar, planejar projetar, coletar recolher reunir`,
).map((group) => new Set(group.map(rootOf)));

/** Whether two words are listed as synonyms. */
function areSynonyms(a: string, b: string): boolean {
  const [first, second] = [rootOf(a), rootOf(b)];
  return SYNONYMS.some((roots) => roots.has(first) && roots.has(second));
}

/** Whether two words are forms of one, as "desafiante" and "desafiador" are. */
function areCognates(a: string, b: string): boolean {
  const shared = Math.max(5, Math.ceil(0.6 * Math.min(a.length, b.length)));
  return rootOf(a) === rootOf(b) || a.slice(0, shared) === b.slice(0, shared);
}
