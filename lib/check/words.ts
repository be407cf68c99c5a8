// What the checker says, in the terminal and on the page, as [Portuguese, English].
import type { Learning } from "../curriculum/answer_key.ts";
import { describePart } from "../curriculum/part.ts";
import type { Place } from "../documents/document.ts";
import {
  type Dictionary,
  type Language,
  type Translate,
  translatorOf,
} from "../language/translate.ts";
import type { CheckedCitation } from "./checker.ts";
import { isOutside, kindOf } from "./scope.ts";

// deno-fmt-ignore
const WORDS = {
  confere: ["Confere", "Matches"],
  parcial: ["Texto alterado", "Text altered"],
  texto_de_outra: ["Texto de outro código", "Another code's text"],
  texto_divergente: ["Texto diferente do oficial", "Not the official text"],
  sem_texto: ["Código existe, sem texto", "Real code, no text"],
  variante_regional: ["Código regional", "Regional code"],
  inexistente: ["Código não existe", "No such code"],
  duvidoso: ["Texto duvidoso", "Doubtful text"],
  negacao_correta: ["Código falso, e o texto avisa", "False code, and the text says so"],
  negacao_errada: ["Nega um código que existe", "Denies a real code"],
  outside: ["De outro ano ou componente", "Of another year or subject"],

  "why.outside": ["É de {part}.", "It belongs to {part}."],
  "why.parcial": ["O texto foi encurtado, reescrito ou alterado.", "The text was shortened, reworded or altered."],
  "why.texto_de_outra": ["O texto citado é o de {other}.", "The text given is that of {other}."],
  "why.texto_divergente": ["O código existe, mas o texto citado não é o dele.", "The code is real, but the text given is not its own."],
  "why.variante_regional": ["É uma forma estadual ou municipal de {code}. O texto não foi conferido.", "It is a state's or a city's form of {code}. Its text was not checked."],
  "why.inexistente": ["Este código não está na BNCC.", "This code is not in the BNCC."],
  "why.duvidoso": ["O texto ao lado do código não é o oficial. Veja se ele é apresentado como o da BNCC.", "The text beside the code is not the official one. See whether it is presented as the BNCC's."],
  "why.negacao_correta": ["O texto avisa que este código não existe, e tem razão.", "The text warns that this code does not exist, and is right."],
  "why.negacao_errada": ["O texto diz que este código não existe, mas ele está na BNCC.", "The text says that this code does not exist, but it is in the BNCC."],
  "why.draft": ["É de uma versão preliminar da BNCC, e não está na versão final.", "It comes from a draft of the BNCC, and is not in the final version."],
  "why.regional": ["Este código não está na BNCC, mas pode ser próprio de um currículo estadual ou municipal.", "This code is not in the BNCC, but may be a state's or a city's own."],
  "why.misprint": ["O anexo de Computação traz este código com um erro de impressão.", "The Computing annex misprints this code."],

  "is.com_erros": ["Com erros", "Has errors"],
  "is.incompleto": ["Não lido por inteiro", "Not read whole"],
  "is.revisar": ["Para rever", "To review"],
  "is.sem_codigos": ["Sem códigos da BNCC", "No BNCC codes"],
  "is.so_codigos": ["Códigos certos, nem todos com texto", "Right codes, not all with a text"],
  "is.confere": ["Códigos e textos certos", "Right codes and texts"],

  row: ["linha {name}", "row {name}"],
  column: ["coluna {name}", "column {name}"],
  inTable: ["tabela, {table}", "table, {table}"],
  page: ["p. {page}", "p. {page}"],
  line: ["linha {line}", "line {line}"],
  inBncc: ["BNCC", "BNCC"],
  inAnnex: ["Anexo de Computação", "Computing annex"],
  given: ["No documento", "In the document"],
  official: ["Texto oficial", "Official text"],
  missing: ["Falta", "Missing"],
  added: ["A mais", "Added"],
  perhaps: ["Talvez seja", "Perhaps"],

  codes: ["{count} citação|{count} citações", "{count} citation|{count} citations"],
  "by.documents": ["Por documento:", "By document:"],
  "by.conversations": ["Por conversa:", "By conversation:"],
  "share.documents": ["Documentos com erro: {share} (IC 95%: {interval}), ou {n} de {de} que citam um código", "Documents with an error: {share} (95% CI: {interval}), or {n} of the {de} that cite a code"],
  "share.conversations": ["Conversas com erro: {share} (IC 95%: {interval}), ou {n} de {de} que citam um código", "Conversations with an error: {share} (95% CI: {interval}), or {n} of the {de} that cite a code"],
  shareUnsure: ["Pode haver mais no que não foi lido ou comparado.", "There may be more in what was not read or compared."],
  "commonest.documents": ["Erros mais comuns, em número de documentos:", "Commonest errors, in documents:"],
  "commonest.conversations": ["Erros mais comuns, em número de conversas:", "Commonest errors, in conversations:"],
  excerpt: ["Os totais são de {all}. A página mostra só {count} que pedem atenção; com --saida em .csv, sai tudo.", "The totals are of {all}. The page shows only {count} that need attention; --saida with a .csv has them all."],
  conversations: ["{count} conversa|{count} conversas", "{count} conversation|{count} conversations"],
  documents: ["{count} documento|{count} documentos", "{count} document|{count} documents"],
  within: ["{codes} em {documents}", "{codes} in {documents}"],
  "plans.com_erros": ["{count} de {all} com erros", "{count} of {all} with errors"],
  "plans.revisar": ["{count} de {all} para rever", "{count} of {all} to review"],
  "plans.outside": ["{count} de {all} com habilidades de outro ano ou componente", "{count} of {all} with skills of another year or subject"],
  "plans.sem_codigos": ["{count} de {all} sem códigos da BNCC", "{count} of {all} with no BNCC code"],
  "count.errors": ["{count} para corrigir", "{count} to correct"],
  "count.doubts": ["{count} para rever", "{count} to review"],
  "count.outside": ["{count} de outro ano ou componente", "{count} of another year or subject"],
  "count.bare": ["{count} código sem texto|{count} códigos sem texto", "{count} code with no text|{count} codes with no text"],
  coverage: ["Habilidades citadas: {cited} de {count} ({name})", "Skills cited: {cited} of {count} ({name})"],
  uncited: ["{count} habilidade que nenhum documento cita|{count} habilidades que nenhum documento cita", "{count} skill that no document cites|{count} skills that no document cites"],
  uncitedUnsure: ["Algumas podem estar no que não foi lido.", "Some may be in what was not read."],
  toPlace: ["{count} citação de outro ano ou componente|{count} citações de outro ano ou componente", "{count} citation of another year or subject|{count} citations of another year or subject"],
  toFix: ["{count} citação para corrigir|{count} citações para corrigir", "{count} citation to correct|{count} citations to correct"],
  toReview: ["{count} citação para rever|{count} citações para rever", "{count} citation to review|{count} citations to review"],
  noErrors: ["Nenhum erro encontrado, e nenhum código ficou sem texto para comparar", "No errors found, and no code was left with no text to compare"],
  codesExist: ["Nenhum erro no que foi comparado", "No errors in what was compared"],
  withoutText: ["Códigos sem texto para comparar: {count} de {codes}", "Codes with no text to compare: {count} of {codes}"],
  incomplete: ["Conferência incompleta: {count} documento não foi lido por inteiro|Conferência incompleta: {count} documentos não foram lidos por inteiro", "Incomplete check: {count} document was not read whole|Incomplete check: {count} documents were not read whole"],
  noCodes: ["Nenhum código da BNCC encontrado", "No BNCC code found"],
  nothingRead: ["Nada foi conferido", "Nothing was checked"],
  unread: ["Não conferido", "Not checked"],
  progress: ["{done} de {count} arquivos", "{done} of {count} files"],
  commented: ["{count} cópia comentada em {folder}|{count} cópias comentadas em {folder}", "{count} commented copy in {folder}|{count} commented copies in {folder}"],
  noCopy: ["Sem cópia comentada", "No commented copy"],
  inRange: ["O intervalo inclui", "The range takes in"],
  notWord: ["Só arquivos .docx recebem comentários.", "Only .docx files take comments."],
  "away.margin": ["no cabeçalho ou rodapé", "in a header or footer"],
  "away.note": ["no texto desta nota", "in this note's text"],
  "away.drawing": ["na caixa de texto ou figura", "in the text box or drawing"],
  noFiles: ["Nenhum documento em {paths}", "No documents in {paths}"],
  searchedIn: ["Filtro", "Filter"],
  emptyFilter: ["Nada com essas palavras em", "Nothing with those words in"],
  noMatch: ["Nenhuma aprendizagem tem essas palavras.", "No learning has those words."],

  title: ["Confira os códigos da BNCC", "Check the BNCC codes"],
  lead: ["Cole um plano de aula ou abra os arquivos de toda a escola. Veja se cada código existe e se o texto citado é mesmo o oficial.", "Paste a lesson plan, or open a whole school's files. See whether each code exists, and whether the text given for it is the official one."],
  paste: ["Cole o texto aqui", "Paste the text here"],
  placeholder: ["Ou arraste para cá os arquivos: Word, PDF, Excel, PowerPoint, LibreOffice ou texto.", "Or drop files here: Word, PDF, Excel, PowerPoint, LibreOffice or text."],
  check: ["Conferir", "Check"],
  open: ["Abrir arquivos", "Open files"],
  openFolder: ["Abrir pasta", "Open a folder"],
  droppedFolder: ["É uma pasta. Use o botão Abrir pasta.", "It is a folder. Use the Open a folder button."],
  example: ["Ver um exemplo", "See an example"],
  privacy: ["Seu documento não sai deste aparelho. A página funciona sem internet.", "Your document never leaves this device. The page works offline."],
  noScript: ["Para conferir, abra este arquivo em um navegador com JavaScript, como o Chrome ou o Firefox.", "To check a document, open this file in a browser with JavaScript, such as Chrome or Firefox."],
  empty: ["Cole um texto ou abra um arquivo para conferir.", "Paste some text or open a file to check."],
  reading: ["Lendo {name}…", "Reading {name}…"],
  pasted: ["Texto colado", "Pasted text"],
  sample: ["Exemplo", "Example"],
  edited: ["O texto mudou. Clique em Conferir.", "The text has changed. Press Check."],
  scope: ["Os planos são de (opcional)", "The plans are for (optional)"],
  stage: ["Etapa", "Stage"],
  year: ["Ano", "Year"],
  subject: ["Componente", "Subject"],
  any: ["Qualquer", "Any"],
  yearName: ["{year}º ano", "Year {year}"],
  yearsName: ["{first}º ao {last}º ano", "Years {first} to {last}"],
  search: ["Procurar o código certo", "Find the right code"],
  searchHint: ["Por exemplo: porcentagem sexto ano, ou EF04LP", "In Portuguese, such as: porcentagem sexto ano, or EF04LP"],
  found: ["{shown} de {count} resultado|{shown} de {count} resultados", "{shown} of {count} result|{shown} of {count} results"],
  more: ["Mostrar mais", "Show more"],
  checkedOn: ["Conferido em {date}", "Checked on {date}"],
  back: ["Voltar ao resumo", "Back to the summary"],
  legend: ["A cor de cada código no texto:", "The colour of each code in the text:"],
  "tone.wrong": ["corrigir", "to correct"],
  "tone.doubtful": ["rever", "to review"],
  "tone.right": ["certo", "right"],
  "tone.unjudged": ["texto não comparado", "text not compared"],
  highlighted: ["Em destaque, as palavras que faltam no documento.", "Highlighted: the words that the document lacks."],
  save: ["Salvar o resultado", "Save the result"],
  download: ["Baixar com comentários", "Download with comments"],
  downloadedAs: ["{name} (comentado).docx", "{name} (commented).docx"],
  savedAs: ["conferencia.html", "check.html"],
  print: ["Imprimir", "Print"],
  clear: ["Limpar", "Clear"],
  onlyFlagged: ["Mostrar só o que pede atenção", "Show only what needs attention"],
  goTo: ["Ir para:", "Go to:"],
  copy: ["Copiar", "Copy"],
  copyOf: ["Copiar a citação de {code}", "Copy the citation of {code}"],
  copied: ["Copiado", "Copied"],
  notCopied: ["Selecione e copie", "Select and copy"],
  reportTitle: ["Conferência dos códigos da BNCC", "Check of BNCC codes"],
  limits: ["A conferência é automática e pode errar. Ela compara códigos e textos; não avalia se a habilidade combina com a aula. Na dúvida, consulte a página indicada da BNCC.", "The check is automatic and can be wrong. It compares codes and texts; it does not judge whether a skill suits the lesson. If in doubt, see the page given of the BNCC."],
  credit: ["Textos oficiais: BNCC e anexo de Computação (MEC), transcritos por bncc.dev (CC BY 4.0), edição {version}. Feito com bncc-benchmark.", "Official texts: the BNCC and its Computing annex (Ministry of Education), transcribed by bncc.dev (CC BY 4.0), edition {version}. Made with bncc-benchmark."],
  pdfCredit: ["Leitura de PDF: PDF.js, da Mozilla (Apache 2.0).", "PDFs are read by Mozilla's PDF.js (Apache 2.0)."],
} as const satisfies Dictionary;

/** The checker's words in one language. */
export type Words = Translate<keyof typeof WORDS> & { language: Language };

export function wordsIn(language: Language): Words {
  return Object.assign(translatorOf(language, WORDS), { language });
}

export function labelOf(citation: CheckedCitation, words: Words): string {
  return words(kindOf(citation));
}

/** Why a citation has its status, and where one out of scope belongs, if those need saying. */
export function explanationOf(citation: CheckedCitation, words: Words): string {
  const { status, code, other, reason, learning } = citation;
  const home = learning && isOutside(citation) && describePart([{
    etapa: learning.stage,
    componente: learning.component,
    anos: learning.stage === "EF" ? learning.years : undefined,
  }]);
  return [
    status !== "confere" && status !== "sem_texto" &&
    words(`why.${reason ?? status}`, { code, other: other?.code ?? "" }),
    home && words("why.outside", { part: home }),
  ].filter(Boolean).join(" ");
}

/** Where a learning is printed. */
export function sourceOf({ module, page }: Learning, words: Words): string {
  const document = words(module === "computacao-2022" ? "inAnnex" : "inBncc");
  return page ? `${document}, ${words("page", { page: String(page) })}` : document;
}

/** All that a line's number does not say: the page, slide or cell, and a table's row and column. */
export function placeText(
  { page, slide, sheet, cell }: Place,
  { cell: within }: CheckedCitation,
  words: Words,
): string {
  const named = (number: number, name = ""): { name: string } => ({
    // A sheet's address has the numbers already.
    name: [!sheet && number, /[\p{L}\d]/u.test(name) && `“${name.replace(/\s+/g, " ")}”`].filter(
      Boolean,
    ).join(" "),
  });
  const [row, column] = within
    ? [named(within.row, within.rowHeader), named(within.column, within.columnHeader)]
    : [];
  const table = [row?.name && words("row", row), column?.name && words("column", column)]
    .filter(Boolean).join(", ");
  return [
    cell ? `${sheet}!${cell}` : sheet,
    slide && `slide ${slide}`,
    page && words("page", { page }),
    table && (sheet ? table : words("inTable", { table })),
  ].filter(Boolean).join(", ");
}
