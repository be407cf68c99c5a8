// Portuguese numbers, arithmetic operations and synonyms, as folded words.

/** The singular of a folded word, near enough to compare two words by. */
export function singularOf(word: string): string {
  if (!word.endsWith("s")) return word;
  if (word.length < 5) return word.slice(0, -1);
  return word.replace(/[oa]es$/, "ao").replace(/([aeo])is$/, "$1l").replace(/ns$/, "m")
    .replace(/([rz])es$/, "$1").replace(/s$/, "");
}

/** What the singular and plural, both genders, and a verb's common forms share. */
export function rootOf(word: string): string {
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
export function numberIn(word: string): string | undefined {
  return NUMBERS.get(word) ?? NUMBERS.get(singularOf(word)) ??
    (/^(?:\d|(?=[ivx]{2})x{0,2}(?:ix|iv|v?i{0,3})$)/.test(word) ? word : undefined);
}

const OPERATIONS = meaningsIn(`adicao soma somar adicionar aditivo aditiva,
  subtracao subtrair subtrativo subtrativa, multiplicacao multiplicar multiplicativo multiplicativa,
  divisao dividir, potenciacao potencia, radiciacao, fatoracao, divisor, dividendo, quociente,
  multiplo`);

/** The arithmetic operation that a word names. */
export function operationIn(word: string): string | undefined {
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
export function areSynonyms(a: string, b: string): boolean {
  const [first, second] = [rootOf(a), rootOf(b)];
  return SYNONYMS.some((roots) => roots.has(first) && roots.has(second));
}

/** Whether two words are forms of one, as "desafiante" and "desafiador" are. */
export function areCognates(a: string, b: string): boolean {
  const shared = Math.max(5, Math.ceil(0.6 * Math.min(a.length, b.length)));
  return rootOf(a) === rootOf(b) || a.slice(0, shared) === b.slice(0, shared);
}
