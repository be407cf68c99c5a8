import * as fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createChecker } from "./checker.ts";
import { conclusionOf, CONCLUSIONS } from "./verdict.ts";

const WRONG = "Ensaiar uma coreografia de quadrilha para a festa junina do bairro.";
const OWN = "Preparar um bolo de fubá com a turma e dividir as fatias na merenda.";
const LETTERS = {
  confere: "ok",
  parcial: "parcial",
  texto_de_outra: "outra",
  texto_divergente: "diverge",
  sem_texto: "sem",
  variante_regional: "regional",
  inexistente: "falso",
  duvidoso: "duvida",
  negacao_correta: "avisa",
  negacao_errada: "nega",
};

const wrap = (text, width) =>
  text.replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\n").trim();
const CHANGES = {
  metade: (text) => text.split(" ").slice(0, text.split(" ").length >> 1).join(" "),
  semfim: (text) => text.split(" ").slice(0, -4).join(" "),
  estreito: (text) => wrap(text, 24),
  hifen: (text) => text.replace(/(\p{L}{3})(\p{L}{3}) /gu, "$1-\n$2 "),
  pagina: (text) => wrap(text, 30).replace(/\n(?=.*$)/, "\n\n12\n\fPLANO DE AULA\nTurma B\n\n"),
  citado: (text) => wrap(text, 24).replaceAll("\n", "\n> "),
  celula: (text) => text.replace(/(?<=^.{15,}) /, "\tRetomar\n\n12\n\fEscola\n\nTema\t"),
  maiusculas: (text) => text.toUpperCase(),
  minusculas: (text) => text[0].toLowerCase() + text.slice(1, -1),
  semponto: (text) => text.slice(0, -1),
  ascii: (text) =>
    JSON.stringify(text).slice(1, -1)
      .replace(/[^ -~]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`),
  entidades: (text) => text.replace(/[^ -~]/g, (one) => `&#${one.charCodeAt(0)};`),
  tex: (text) =>
    text.normalize("NFD").replace(/(.)\u0301/g, "´$1").replace(/(.)\u0303/g, "˜$1")
      .replaceAll("\u0327", "¸").replaceAll("fi", "ﬁ"),
  trocado: (text) => text.replace(/^\p{L}+/u, "Decorar"),
};

// `<A>` stands for the statement of the code that A stands for, and `<A:change>` for it changed.
const CODES = { A: "EF05MA01", B: "EF05MA02", C: "EF05MA03", H: "EF09HI10" };
// deno-fmt-ignore
const CASES = {
  "parentheses": ["Habilidades\n(#A) <A>\n(#B) <B:metade>\n(#C) $WRONG\n\nMateriais: ábaco.", "ok parcial diverge"],
  "Markdown": ["- **#A** – <A>\n- **#B:** *<H>*\n- `EF05MA91` $WRONG", "ok outra falso"],
  "swapped texts": ["(#A) <B>\n(#B) <A>", "outra outra"],
  "swapped, with the code after": ["<B> (#A)\n<A> (#B)", "outra outra"],
  "swapped, with the code above": ["#A\n<B>\n\n#B\n<A>", "outra outra"],
  "text in parentheses": ["Habilidades: #A (<A>), #B ($WRONG)", "ok diverge"],
  "the code after": ["Habilidades\n- <A> (#A)\n- $WRONG (#B)\n- <H> [#C]", "ok diverge outra"],
  "the code after a dash": ["<A> – #A\n$WRONG – #B", "ok diverge"],
  "the code below": ["Ficha\n\n<A:estreito>\n#A\n\n$WRONG\n#B\n\n<C:metade>\n#C", "ok diverge parcial"],
  "the code below, with no blank line": ["<A>\n#A\n<B>\n#B\n<H>\n#C", "ok ok outra"],
  "the code above": ["#A\n<A>\n#B\n$WRONG\n#C\n<C:estreito>", "ok diverge ok"],
  "a heading": ["### #A\n\n> <A>\n\n### #B\n\n> $WRONG", "ok diverge"],
  "labelled lines": ["Código: #A\nTema: Números\nDescrição: <A>\nCódigo: #B\nTema: Festa\nDescrição: $WRONG", "ok diverge"],
  "codes first, then their texts": ["#A\n#B\n<A>\n<B>", "ok ok"],
  "one paragraph": ["(#A) <A> (#B) $WRONG (#C) <C:semponto>; (#H) <H>", "ok diverge ok ok"],
  "wrapping": ["(#A) <A:hifen>\n(#B) <B:pagina>\n(#C) <C:maiusculas>\n(#H) <A:estreito>", "ok ok ok outra"],
  "notes after": ["#A: <A> Retomar na aula 2.\n#B: <B:semponto> (3 aulas)\n#C: <C:semponto> – revisão", "ok ok ok"],
  "notes after a wrong text": ["#A: <H> Observação: retomar com a turma na semana seguinte, se der tempo.", "outra"],
  "a longer sentence": ["#A: <A:semponto> e apresentar um teatro de fantoches.\n#B: Não <B:minusculas>", "parcial parcial"],
  "another verb": ["#A: <A:trocado>", "parcial"],
  "most of another's": ["#A: <H:semfim>...", "outra"],
  "swapped, with no blank line": ["#A\n<B>\n#B\n<A>", "outra outra"],
  "quoted in prose": ["A habilidade #A diz: “<A>” Já a #B estabelece: \"$WRONG\" A #C propõe <C:minusculas>, e fica para março.", "ok diverge ok"],
  "run into its text": ["#A<A>", "ok"],
  "a Markdown table": ["| Mês | Código | Conteúdo | Habilidade |\n|---|---|---|---|\n| 1º | #A | Números | <A> |\n| 2º | #B | Áreas | <H> |\n| 3º | #C | Festa | $WRONG |", "ok outra diverge"],
  "a table with the text first": ["Descrição\tCódigo\n<A>\t#A\n$WRONG\t#B\n<C>\t#C", "ok diverge ok"],
  "a table of activities": ["Código\tAtividade\n#A\t$OWN\n#B\t$WRONG", "sem sem"],
  "a table with an objective": ["Código;Objetivo da aula;Habilidade\n#A;$OWN;\"<A>\"\n#B;$OWN;\"<H>\"\n#C;$OWN;", "ok outra sem"],
  "a cell with several": ["Semana 1\t(#A) <A>\v(#B) $WRONG\t$OWN", "ok diverge"],
  "CSV with commas": ['codigo,ano,texto\n#A,5,"<A>"\n#B,5,$WRONG\n#C,12,"<H>"', "ok diverge outra"],
  "HTML": ['<table>\n <tr>\n  <td><b>#A</b>&nbsp;</td>\n  <td><p><A:entidades></p></td>\n </tr>\n <tr>\n  <td><a href="#EF05MA99">#B</a></td>\n  <td>$WRONG</td>\n </tr>\n</table><ul><li>#C</li><li>$OWN</li></ul>', "ok diverge sem"],
  "XML": ["<h><codigo>#A</codigo><descricao><A></descricao></h>\n<h><codigo>#B</codigo><descricao>$WRONG</descricao></h>", "ok diverge"],
  "JSON": ['[{"codigo":"#A","ano":5,"eixo":"Terra e céu","descricao":"<A:ascii>"},{"codigo":"#B","ano":5,"descricao":"$WRONG"},{"texto":"<H>","codigo":"#C"}]', "ok diverge outra"],
  "indented JSON": ['[\n {\n  "texto": "<B>",\n  "codigo": "#A"\n },\n {\n  "texto": "$WRONG",\n  "codigo": "#B"\n }\n]', "outra diverge"],
  "a map": ['{\n "#A": "<A>",\n "#B": "$WRONG"\n}', "ok diverge"],
  "YAML": ["- codigo: #A\n  descricao: <A>\n- codigo: #B\n  descricao: >\n    $WRONG", "ok diverge"],
  "a question bank": ['{"habilidade":"#A","enunciado":"Uma padaria assa 12 bandejas de pães. Quantos são?"}\n{"habilidade":"#B","atividade":"$OWN"}', "sem sem"],
  "source code": ["const itens = [{\n  id: 'ef05ma01',\n  code: '#A',\n  description:\n    '$WRONG',\n}];", "sem diverge"],
  "SQL": ["INSERT INTO h VALUES\n(1,'#A','Frações','<A>',2),\n(2,'#B','Polígonos','$WRONG',3);", "ok diverge"],
  "LaTeX": ["\\begin{hab}{#A}{<A>}\\end{hab}\n\\item[\\textbf{#B}] $WRONG\n#C & <C> \\\\ \\hline", "ok diverge ok"],
  "an objective under its label": ["Habilidade: #A\nObjetivo: $OWN\n\nHabilidade: #B\nObjetivos\n- $OWN", "sem sem"],
  "objectives tagged with codes": ["Objetivos da aula\n- $OWN (#A)\n- $WRONG (#B)", "sem sem"],
  "an activity tagged with a code": ["Desenvolvimento\n1. $OWN (#A)\nAtividade 2 (#B): $WRONG", "sem sem"],
  "a labelled activity": ["Atividade 1 (#A): $OWN\nObjetivo: $OWN (#B)", "sem sem"],
  "a topic": ["#B: frações\n(#C) Quantos lados tem um triângulo?", "sem sem"],
  "a list with a note": ["#A, #B e #C: $OWN", "sem sem sem"],
  "a quotation under a numbered code": ["**1. (#A)**\n> \"$WRONG\"\n\n**2. Código: #B**\n> $WRONG", "diverge diverge"],
  "a quotation of several lines": ["**#A**\n> <A:citado>\n\n**#B**\n> <H:citado>", "ok outra"],
  "an item under its code": ["- **#A**\n  - $WRONG\n- **#B**\n  - Atividade: $OWN", "diverge sem"],
  "a topic above the text": ["Habilidades\n1. **#A** – Números\n   $WRONG\n2. **#B**\n   Eixo: Festas\n   $WRONG", "diverge diverge"],
  "a topic before the text": ["#A – Números – $WRONG\n#B (Matemática, 5º ano): <H>\n(#C - adaptada) <C:semfim>", "diverge outra parcial"],
  "a header in many words": ["| Código | Texto oficial da habilidade (BNCC) |\n|-|-|\n| #A | $WRONG |", "diverge"],
  "a column that holds the other statements": ["Código\tO que saber\tComo\n#A\t<A>\t$OWN\n#B\t$WRONG\t$OWN\n#C\t\t$OWN", "ok diverge duvida"],
  "a table over two pages": ["Código\tAtividade\n#A\t$OWN\n\n12\n\fEscola\n\n#B\t$OWN", "sem sem"],
  "a row over two pages": ["#A\t<A:celula>\tna aula 2", "ok"],
  "a form": ["Tema\tFestas\nHabilidades\t#A\v(#B) $WRONG\nMetodologia\tVer um filme.\v$OWN (#C)", "sem diverge sem"],
  "a colon in the text": ["(#A) Ensaiar três danças: quadrilha, forró e xaxado.", "diverge"],
  "a noun for the verb": ["Habilidades\n(#A) Apresentação de uma quadrilha na festa junina do bairro.\n(#B) Esta fica para as duas últimas semanas do segundo bimestre.", "diverge sem"],
  "a quotation before its code": ["Segundo a BNCC, o aluno deve “$WRONG” (#A).", "diverge"],
  "a Markdown link": ["- [#A](https://exemplo.org/#A): $WRONG", "diverge"],
  "a call's arguments": ['H(codigo="#A", ano=5, descricao="<A>"),\nH(codigo="#B", ano=5, descricao="$WRONG"),', "ok diverge"],
  "a lesson's record": ['{"titulo":"Bolo","bncc":["#A"],"descricao":"$OWN"}', "sem"],
  "a timetable": ["Segunda-feira\t#A\t$OWN\nTerça-feira\t#B\t$OWN", "duvida duvida"],
  "a day's activities": ["Segunda-feira\n- $OWN (#A)", "sem"],
  "a skill quoted, then used": ["Habilidades\n(#A) <A>\nDesenvolvimento\n#A: $OWN", "ok sem"],
  "exercises": ["Exercícios\n1) (#A) Pintar a metade de cada figura.", "sem"],
  "a teacher's notes": ["#A – retomar no próximo bimestre\n#B: Dividir a turma em grupos de quatro.\n#C: Refazer as contas da página 45.", "sem sem sem"],
  "a column of codes, then the lesson": ["Habilidades:\n#A\n#B\n\n$OWN", "sem sem"],
  "a code in a plan's heading": ["Tema: Festas\nBNCC: #A\n\n$OWN\nHabilidade: #B\n- $OWN", "sem duvida"],
  "days as columns": ["| | Segunda | Terça | Quarta |\n|-|-|-|-|\n| Código | #A | #B | #C |\n| Habilidade | <A> | $WRONG | <H> |\n| Atividade | $OWN | $OWN | $OWN |", "ok diverge outra"],
  "statements under the wrong day": ["Dia\tSegunda\tTerça\nBNCC\t#A\t#B\nDescrição\t<B>\t<A>", "outra outra"],
  "codes in a row above their texts": ["#A\t#B\t#C\n$WRONG\t<B>\t$WRONG", "diverge ok diverge"],
  "texts in a row above their codes": ["\tSegunda\tTerça\nHabilidade\t<A>\t$WRONG\nCódigo\t#A\t#B\nAtividade\t$OWN\t$OWN", "ok diverge"],
  "two weeks in one grid": ["Código\t#A\t#B\nHabilidade\t<A>\t$WRONG\nAtividade\t$OWN\t$OWN\nCódigo\t#C\t#H\nHabilidade\t$WRONG\t<H>", "ok diverge diverge ok"],
  "a grid of activities": ["\tSegunda\tTerça\nHabilidade\t#A\t#B\nAtividade\t$OWN\t$WRONG", "sem sem"],
  "days as rows": ["Dia\tHabilidade\tAtividade\nSegunda-feira\t(#A) $WRONG\t$OWN\nTerça-feira\t#B – <B>\t$OWN\nQuarta\t#C\t$OWN", "diverge ok sem"],
  "a code and its text in each day's cell": ["Segunda\tTerça\n#A\v$WRONG\t#B\v<B>", "diverge ok"],
  "several codes in a cell, and their texts in the next": ["Códigos\tHabilidades\n#A\v#B\t<A>\v$WRONG\n#C, #H\t<H>\v<C>", "ok diverge outra outra"],
  "several codes in a cell, and one text": ["Códigos\tDescrição\n#A, #B\t$OWN\n#C\t<C>", "sem sem ok"],
  "two records on a row": ["#A\t<A>\t#B\t$WRONG\n#C\t$WRONG\t#H\t<H>", "ok diverge diverge ok"],
  "merged cells in HTML": ['<table><tr><th>Mês<th>Código<th>Atividade<th>Habilidade\n<tr><td rowspan="2">Maio<td>#A<td>$OWN<td>$WRONG\n<tr><td>#B<td>$WRONG<td></table>', "diverge sem"],
  "a grid in CSV": ['dia;segunda;terça\ncódigo;#A;#B\nhabilidade;"<B:estreito>";"$WRONG"', "outra diverge"],
  "a grid in CSV, under a title and with a blank line": ['sep=;\nPlano de maio\ndia;segunda;terça\ncódigo;#A;#B\n\nhabilidade;"<B>";$WRONG', "outra diverge"],
  "a grid in CSV with spaces": ['dia; segunda; terça\ncódigo; #A; #B\nhabilidade; "<B>"; $WRONG', "outra diverge"],
  "a grid in CSV whose row opens with two lines": ['dia;segunda;terça\n"código\nBNCC";#A;#B\nhabilidade;"<B>";$WRONG', "outra diverge"],
  "a remark after a piece": ["- #A — <A:metade> (de outro bimestre, que talvez não seja bem aquela que você procurava ontem)", "parcial"],
  "a grid in LaTeX": ["\\begin{tabular}{lll}\nCódigo & #A & #B \\\\\n\\hline\nHabilidade & <B> & $WRONG \\\\\n\\end{tabular}", "outra diverge"],
  "a heading whose section has ended": ["## Avaliação\n(#A) $OWN\n## Semana seguinte\n(#B) $WRONG\n## Avaliação\n### Turma B\n(#C) $OWN", "sem diverge sem"],
  "a day before the code": ["Avaliação\nFotos.\nSegunda-feira: (#A) $WRONG", "diverge"],
  "an entry among the activities": ["Atividades\n#A – $WRONG", "duvida"],
  "a lesson's words in a statement's place": ["#A – $OWN", "duvida"],
  "a statement in the next paragraph": ["O enunciado da habilidade **#A** na BNCC é:\n\n> $WRONG\n\nA habilidade #B é do 5º ano. Seu texto oficial:\n\n\"<H>\"", "diverge outra"],
  "a lesson's text in the next paragraph": ["Vamos trabalhar a habilidade #A. Leia o texto:\n\n> $WRONG\n\nA habilidade #B pede prática.\n\nAtividade: \"$WRONG\"", "sem sem"],
  "what a skill is said to be about": ["A habilidade #A propõe ensaiar uma coreografia de quadrilha para a festa. A habilidade #B trata de vulcões.", "diverge duvida"],
  "a refusal's reason": ["Não sei o texto da #A — reproduzir de cabeça uma norma traria erros.", "sem"],
  "a code that ends its sentence": ["Tem relação com (#A).\v$WRONG", "sem"],
  "a lesson's number before the code": ["Aula 1: (#A) $WRONG\nAtividade sobre a habilidade #B: \"$WRONG\"", "diverge sem"],
  "a text that the next sentence calls the statement": ["$WRONG\n\nEsse é o enunciado da habilidade #A.", "diverge"],
  "a question's wording": ["Questão 3 (#A)\nEnunciado: $WRONG", "sem"],
  "how to teach a skill": ["A habilidade #A pode ser trabalhada assim:\n\n$WRONG", "sem"],
  "a grid in JSON": ['[\n ["Código", "#A", "#B"],\n ["Habilidade", "<B>", "$WRONG"]\n]', "outra diverge"],
  "an absence that is not the BNCC's": ["Não há #A neste plano. É falso que #B não existe.", "sem sem"],
  "denials": ["O código EF05MA91 não existe na BNCC. Não há habilidade #A. EF05MA92 e EF05MA93 não existem. Evite EF05MA94.", "avisa nega avisa avisa avisa"],
  "what is no denial": ["Ana não tem a habilidade #A. A #B não consta no livro. Não sei se #C não existe. Não encontrei a #H. Ana não domina a EF05MA91.", "sem sem sem sem falso"],
  "a false code that is denied, and given a text": ["EF05MA91 não existe.\n\n(EF05MA91) $WRONG", "avisa falso"],
  "white on a white page": ['<body style="background: #fff"><p style="color:#FFF">EF05MA91</p><font color=white><b>EF05MA92</b></font><p style="DISPLAY : none">EF05MA93</p><p style="color:#fff000">#A</p>', "sem"],
  "white that may lie on a colour": ['<body><td bgcolor="navy"><p style="color:white">#A</p></td>', "sem"],
  "white in a part of a page": ['<p style="color:white">#A</p>', "sem"],
  "a page whose source is wrapped": ["<body><h2>Habilidades</h2><ul>\n\t<li><p>#A – Ensaiar quadrilhas\n\tjuninas com sanfona e zabumba.</p></ul><pre>#B\n\nAtividade\nPintar o muro da escola com guache.</pre></body>", "diverge sem"],
  "what only seems hidden": [`<p title="a hidden b">#A</p><p class='x hidden y' style="overflow: hidden ;">#B</p><div style="font-size:0;"><p style="font-size:9px">#C</p></div>`, "sem sem sem"],
  "what a page hides": ['<p>#A<sup>1</sup> <A></p><!-- EF05MA91 --><div hidden><div>x</div>EF05MA92</div><p style="display: none">EF05MA93</p><p>#B <s>$WRONG</s> <B></p>~~EF05MA94~~', "ok ok"],
  "a footnote's mark": ["#A¹ <A>\n#B[2]: <B>", "ok ok"],
  "a program's comments": ['// EF05MA91\nconst a = { url: "http://a.b", c: "#A" }; /* EF05MA92 */', "sem"],
  "Python's comments": ['import os\n# EF05MA91\na = ["#1 #A"]  # EF05MA92', "sem"],
  "LaTeX's comments": ["\\section{Plano}\n50\\% de #A % EF05MA91", "sem"],
  "base64": ["#A data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAq7Zk+Lw9/EF05MA91/xQpLw0aZ8vBn+u4Hs/0PqAAAAAElFTkSuQmCC", "sem"],
  "a terminal's colours": ["\x1b[1;32m#A\x1b[0m <A>\n\\033[1m#B\\033[0m: $WRONG", "ok diverge"],
  "ligatures and TeX's accents": ["#A <A:tex>\n#H <H:tex>", "ok ok"],
  "its own findings": ["plano.md:3: EF05MA91: Código não existe. Este código não está na BNCC.\n    Talvez seja: #A\n\n#B: <B>", "ok"],
  "other verbs that give a statement": ["O texto de #A é “$WRONG” A habilidade #B significa: $WRONG\n\nA #C é do 5º ano. Ela propõe ensaiar uma coreografia de quadrilha para a festa.", "diverge diverge diverge"],
  "a code as a sentence's source": ["Conforme a habilidade #A, os alunos devem ensaiar uma quadrilha para a festa junina.\n\nA #B fala sobre vulcões.", "duvida duvida"],
  "a cross-reference in a cell": ["Explicação\tExemplos\nHá festas que não têm data certa no calendário.\tTem relação com (#A).\v$WRONG\n<B>\t#B", "sem ok"],
  "several texts on one line of a cell": ["Códigos\tHabilidades\n#A / #B\t$WRONG <B>", "diverge ok"],
  "denials in other words": ["A BNCC não contempla a #A. A #B não existe no currículo nacional. EF05MA91 foi inventado por um chatbot. Nem EF05MA92 nem EF05MA93 constam na BNCC. A #C existe, mas a EF05MA94 não.", "nega nega avisa avisa avisa sem avisa"],
  "a denial in the next paragraph, or in a table": ["Sobre a EF05MA91:\n\nEssa habilidade não existe na BNCC.\n\n| Código | Existe? |\n|-|-|\n| #A | Não |\n| EF05MA92 | Não |\n| #B | Sim |", "avisa nega avisa sem"],
  "a false code that the writer does not know": ["Desconheço a habilidade EF05MA91. Não há registro de EF05MA92. Não conheço a #A.", "avisa avisa sem"],
  "Python's docstrings, and its long strings": ['"""Como EF05MA91."""\ndef f():\n    """Como EF05MA92."""\n    return """\n# #A: $WRONG\n"""', "diverge"],
  "blocks that LaTeX leaves out": ["\\section{Plano}\n\\iffalse EF05MA91 \\fi\n\\begin{comment}\nEF05MA92\n\\end{comment}\n#A", "sem"],
  "a comment in Markdown, and letters of no size": ['[//]: # (EF05MA91)\n#A <span style="font-size:0">EF05MA92</span>', "sem"],
  "prose": ["A turma já viu a #A no ano passado. Para trabalhar a #B, organizar a sala em grupos de quatro. Vimos a #C. $OWN", "sem sem sem"],
};

// deno-fmt-ignore
const FORMS = {
  "ef06ma01, EF06-MA-02, EF 06 MA 03, EF.06.MA.04, EF06\u00a0MA05, _EF06MA06_": "EF06MA01 EF06MA02 EF06MA03 EF06MA04 EF06MA05 EF06MA06",
  "EFO6MA01, EI03E003, EF06MAO2, EF05C001, EM13MAT1O1": "EF06MA01 EI03EO03 EF06MA02 EF05CO01 EM13MAT101",
  "EF02MA01 a EF02MA03; (EF03MA09) até (EF03MA11); entre EF04MA01 e EF04MA03": "EF02MA01 EF02MA02 EF02MA03 EF03MA09 EF03MA10 EF03MA11 EF04MA01 EF04MA02 EF04MA03",
  "EF06MA01 a 03.\nEF01MA11-12.\nEM13MAT101–103\nEF07MA01, 02 e 04; EF08MA01/05": "EF06MA01 EF06MA02 EF06MA03 EF01MA11 EF01MA12 EM13MAT101 EM13MAT102 EM13MAT103 EF07MA01 EF07MA02 EF07MA04 EF08MA01 EF08MA05",
  "EF06MA01 - EF06MA05; EF07MA01, 02 aulas; EF08MA01 a 12 alunos; EF09MA01, 12/03; EF05MA01 - 10": "EF06MA01 EF06MA05 EF07MA01 EF08MA01 EF09MA01 EF05MA01",
  "Ana,EF05MA04,08\nVimos EF07MA01, 02 e 04 neste bimestre": "EF05MA04 EF07MA01 EF07MA02 EF07MA04",
  "EM131LP02, EM1LGG101, EF5MA01, EF05MA1, EF05MAT01, EM11MT03, EIBPEO01": "!EM131LP02 !EM1LGG101 !EF5MA01 !EF05MA1 !EF05MAT01 !EM11MT03 !EIBPEO01",
  "MS.EF05MA01.s.01, GO-EF09HI03-A, EF01LP01PE, EF02LP01RS-1, EF15AR01A, PR.EF01LP02.a.1.01, EF06MA01X, EM13MAT101PE": "~EF05MA01 ~EF09HI03 ~EF01LP01 ~EF02LP01 ~EF15AR01 ~EF01LP02 ~EF06MA01 ~EM13MAT101",
  "GO-EMCHS103A; REDE.EM13CHS101.b.H3; a competência EM13CNT3": "~EM13CHS103 ~EM13CHS101",
  "Usa-se.EF05MA01-A turma lê. EF05MA02.pdf": "EF05MA01 EF05MA02",
  "D14, 6EF01_P, sala EF12, turma EM2B, em 12 de 2020, EM 10 ANOS 20, #ef12ab34, EF01–EF09, EF05MA0X, EF69LP": "",
};

const KEYS = [
  ["the invented key", inventedKey, false],
  ["the real key", () => loadPinnedKey({ edition: CORRECTED_KEY }), lacksRealData],
];

for (const [which, load, isSkipped] of KEYS) {
  describe.skipIf(isSkipped)(`the checker, on ${which},`, () => {
    let key, check;
    beforeAll(async () => check = createChecker(key = await load()));

    for (const [name, [template, expected]] of Object.entries(CASES)) {
      it(`reads ${name}`, () => {
        const text = template.replace(/#([ABCH])\b/g, (_, letter) => CODES[letter])
          .replace(
            /<([ABCH])(?::(\w+))?>/g,
            (_, letter, change) => (CHANGES[change] ?? String)(key.get(CODES[letter]).statement),
          )
          .replaceAll("$WRONG", WRONG).replaceAll("$OWN", OWN);
        expect(check(text).map(({ status }) => LETTERS[status]).join(" ")).toBe(expected);
      });
    }
  });
}

describe("the checker", () => {
  const key = inventedKey();
  const check = createChecker(key);
  const statementOf = (code) => key.get(code).statement;

  for (const [text, expected] of Object.entries(FORMS)) {
    it(`finds the codes in ${JSON.stringify(text)}`, () => {
      const marks = { inexistente: "!", variante_regional: "~" };
      const found = check(text).map(({ code, status }) => (marks[status] ?? "") + code);
      expect(found.join(" ")).toBe(expected);
    });
  }

  it("gives the places of a code and its text in the document as it was written", () => {
    const document = `<p><b>ef05-ma01</b>&nbsp;${
      WRONG.replace("quadrilha", "<i>quadrilha</i>")
    } Ok?</p>`;
    const [{ start, end, written, given }] = check(document);
    expect([document.slice(start, end), written]).toEqual(["ef05-ma01", "ef05-ma01"]);
    expect(document.slice(given.start, given.end)).toMatch(/^Ensaiar.*<\/i>.*bairro\.$/);
    expect(given.text).toBe(WRONG);
  });

  it("takes a document's own tables, and names a citation's row and column", () => {
    const rows = [["**Dia**", "Segunda", "Terça"], ["Código", "EF05MA01", "EF05MA02"], [
      "Habilidade",
      WRONG,
      statementOf("EF05MA02"),
    ]];
    let text = "";
    const cells = rows.flatMap((own, row) =>
      own.map((cell, column) => (
        { row, column, start: text.length, end: (text += `${cell}\n`).length - 1 }
      ))
    );
    expect(check({ text, tables: [{ cells }] })).toMatchObject([
      { status: "texto_divergente", cell: { row: 2, column: 2, rowHeader: "Código" } },
      { status: "confere", cell: { row: 2, column: 3, columnHeader: "Terça" } },
    ]);
  });

  it("checks what follows a reply's reasoning, which neither fails nor excuses it", () => {
    const found = (text) => check(text).map(({ start, status }) => `${start} ${status}`).join();
    expect(found("<think>Será EF05MA91?</think>\nUse a EF05MA01.")).toBe("36 sem_texto");
    expect(found("<think>EF05MA91 não existe.</think>\nUse a EF05MA91.")).toBe("42 inexistente");
    // Nothing shows that these are hidden from a reader.
    expect(found("<think>Use a EF05MA91.")).toBe("13 inexistente");
    expect(found("Use a EF05MA91.</think>")).toBe("6 inexistente");
    expect(found("Oi. <think>Use a EF05MA91.</think>")).toBe("17 inexistente");
  });

  it("concludes with the first thing that applies", () => {
    const right = `EF05MA01: ${statementOf("EF05MA01")}\n\n`;
    const conclude = (text, hasUnread = false) =>
      conclusionOf({ document: { text, unread: hasUnread ? [{}] : [] }, citations: check(text) });
    expect([
      conclude("EF05MA91", true),
      conclude(right, true),
      conclude(`${right}EF05MA02 – Robótica com sucata`),
      conclude("Bom dia"),
      conclude(`${right}EF05MA02`),
      conclude(`${right}Retomar a EF05MA01.`),
    ]).toEqual(CONCLUSIONS);
  });

  it("says which codes were probably meant, and why one is false", () => {
    const first = (text) => check(text)[0];
    expect(first(`EM13MAT601: ${statementOf("EM13MAT102")}`).suggestions).toEqual(["EM13MAT102"]);
    expect(first("EF5MA01").suggestions[0]).toBe("EF05MA01");
    expect(first("EF07AR02").suggestions[0]).toBe("EF69AR02");
    expect(first("EF05MAT03").suggestions[0]).toBe("EF05MA03");
    expect(first("EF05MA41").suggestions[0]).toBe("EF05MA14");
    expect(["EM11MT03", "EF05CO011", "EF05MA77PE", "EF05MA77"].map((code) => first(code).reason))
      .toEqual(["draft", "misprint", "regional", undefined]);
  });

  it("tells siblings apart by one word, and takes a twin's text as right", () => {
    const text = (what) => `Contar tampinhas de garrafa em grupos, até a ordem das ${what}.`;
    const siblings = createChecker(createAnswerKey("k", [
      { codigo: "EF01MA01", texto: text("dezenas") },
      { codigo: "EF02MA01", texto: text("centenas") },
      { codigo: "EF03MA01", texto: text("centenas") },
    ]));
    expect(siblings(`EF01MA01: ${text("centenas")}\nEF03MA01: ${text("centenas")}`)).toMatchObject([
      { status: "texto_de_outra", suggestions: ["EF02MA01", "EF03MA01"] },
      { status: "confere" },
    ]);
  });

  it("takes any text, and keeps every span inside it", () => {
    const part = fc.constantFrom(
      "EF05MA01",
      " a ",
      "03",
      "-",
      "\n",
      "\t",
      "<td>",
      "\\u00e",
      "&amp;",
      "(",
      '"',
      "*",
      WRONG,
      "😀",
      ": ",
    );
    fc.assert(
      fc.property(fc.array(part, { maxLength: 25 }), (parts) => {
        const text = parts.join("");
        const spans = check(text).flatMap((one) => [one, one.given ?? one]);
        expect(spans.filter(({ start, end }) => !(start >= 0 && start < end && end <= text.length)))
          .toEqual([]);
      }),
      { seed: 15, numRuns: 1000 },
    );
  });
});
