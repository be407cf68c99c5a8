// The built-in MCP server: its tools over an answer key.
import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { parseCode, type ParsedCode } from "../curriculum/code.ts";
import { COMPONENT_NAMES, isInScope, STAGE_NAMES } from "../curriculum/scope.ts";
import { createSearch, type Search } from "../curriculum/search.ts";
import { plainWords } from "../curriculum/terms.ts";
import { type Stage, STAGES } from "../records/vocabulary.ts";
import { writtenCodes } from "./written_codes.ts";

/** A tool of the built-in server. A result with `erro` is reported as the tool's error. */
export interface KeyTool {
  name: string;
  description: string;
  schema: z.ZodObject;
  /** Takes arguments that `schema` has already parsed. */
  run(args: unknown): Record<string, unknown>;
}

// Small pages, because local models often have only 4,096 tokens of context.
const SEARCH_RESULTS = 5;
const PAGE_SIZE = 10;
const MAX_RESULTS = 30;

/** Each answer records the version: raise it when a plain call's result changes. */
export const SERVER_INFO = { name: "bncc-benchmark", version: "2" };

/** Makes MCP servers over a key. HTTP needs one per request, so they share one search index. */
export function keyServerFactory(key: AnswerKey, more: readonly KeyTool[] = []): () => McpServer {
  const tools = [...keyTools(key), ...more];
  return () => {
    const server = new McpServer(SERVER_INFO);
    for (const { name, description, schema, run } of tools) {
      const annotations = { readOnlyHint: true, openWorldHint: false };
      server.registerTool(name, { description, inputSchema: schema, annotations }, (args) => {
        const result = run(args);
        return {
          content: [{ type: "text", text: JSON.stringify(result) }],
          isError: "erro" in result,
        };
      });
    }
    return server;
  };
}

/** Models read them, so they are in Portuguese. */
export function keyTools(key: AnswerKey): KeyTool[] {
  let search: Search | undefined;
  return [
    tool(
      "bncc_lookup",
      "Dá o texto oficial de um código da BNCC, ou informa que o código não existe.",
      { codigo: CodeSchema },
      ({ codigo }) => {
        const learning = key.get(codigo);
        if (!learning) return { codigo, existe: false, erro: "Este código não existe na BNCC." };
        return { ...entryOf(learning), existe: true, ...partsOf(learning) };
      },
    ),
    tool(
      "bncc_buscar",
      "Acha códigos da BNCC a partir de um texto, inteiro ou em parte. O mais próximo vem primeiro.",
      {
        texto: z.string().trim().min(1).describe("O texto da aprendizagem, ou palavras dele"),
        ...FILTER_SHAPE,
        limite: optionalCount(MAX_RESULTS, `Quantos resultados (padrão: ${SEARCH_RESULTS})`),
      },
      ({ texto, limite = SEARCH_RESULTS, ...filter }) => {
        search ??= createSearch(key);
        const accept = filterOf(filter);
        const named = writtenCodes(texto).flatMap((code) => key.get(code) ?? []).filter(accept);
        const found = new Set([...named, ...search(texto, accept).learnings]);
        return { resultados: [...found].slice(0, limite).map(entryOf) };
      },
    ),
    tool(
      "bncc_listar",
      "Lista códigos e textos da BNCC por etapa, componente e ano, em páginas.",
      {
        ...FILTER_SHAPE,
        limite: optionalCount(MAX_RESULTS, `Itens por página (padrão: ${PAGE_SIZE})`),
        pagina: optionalCount(9999, "Número da página (padrão: 1)"),
      },
      ({ limite = PAGE_SIZE, pagina = 1, ...filter }) => {
        const all = key.learnings.filter(filterOf(filter));
        const resultados = all.slice((pagina - 1) * limite, pagina * limite).map(entryOf);
        return { total: all.length, pagina, paginas: Math.ceil(all.length / limite), resultados };
      },
    ),
    tool(
      "bncc_decodificar",
      "Explica as partes de um código (etapa, ano, componente, número) e diz se ele existe.",
      { codigo: CodeSchema },
      ({ codigo }) => {
        const code = parseCode(codigo);
        if (!code) return { codigo, existe: false, erro: "Não tem a forma de um código da BNCC." };
        const existe = key.get(codigo) !== undefined;
        return { codigo, existe, ...partsOf(code), numero: code.number };
      },
    ),
    tool(
      "bncc_estatisticas",
      "Dá a versão dos dados e quantas aprendizagens há por etapa e por documento.",
      {},
      () => ({
        dataset_versao: key.version,
        gabarito_sha256: key.digest,
        total: key.learnings.length,
        por_etapa: countBy(key.learnings, "stage"),
        por_modulo: countBy(key.learnings, "module"),
      }),
    ),
  ];
}

export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (args: z.output<z.ZodObject<Shape>>) => Record<string, unknown>,
): KeyTool {
  return { name, description, schema: z.object(shape), run: run as KeyTool["run"] };
}

function entryOf({ code, statement }: Learning): { codigo: string; texto: string } {
  return { codigo: code, texto: statement };
}

function partsOf(code: ParsedCode): Record<string, unknown> {
  return {
    etapa: STAGE_NAMES[code.stage],
    componente: COMPONENT_NAMES[code.stage][code.component],
    anos: code.years.length > 0 ? code.years : undefined,
    grupo_etario: code.ageGroup,
    competencia: code.competence,
  };
}

function countBy(learnings: readonly Learning[], field: "stage" | "module"): object {
  const groups = Map.groupBy(learnings, (learning) => learning[field]);
  return Object.fromEntries(Array.from(groups, ([name, members]) => [name, members.length]));
}

// Models write "5º ano" for 5, "Matemática" for MA, and null or "" for nothing. Refusing these
// would lower a score for no lack of knowledge, so any unambiguous value is accepted.

const plain = (text: string): string => plainWords(text).join(" ");
const ABBREVIATIONS = [...new Set(STAGES.flatMap((stage) => Object.keys(COMPONENT_NAMES[stage])))];

const CodeSchema: z.ZodType<string> = z.string().trim()
  .refine((text) => writtenCodes(text).length < 2, "informe um código por vez")
  .overwrite((text) => writtenCodes(text)[0] ?? text.toUpperCase()).min(1).max(40)
  .describe("O código da aprendizagem");

const FILTER_SHAPE = {
  etapa: optional(
    z.enum(STAGES),
    (text) => STAGES.find((stage) => [stage, STAGE_NAMES[stage]].map(plain).includes(plain(text))),
    "EI (Educação Infantil), EF (Ensino Fundamental) ou EM (Ensino Médio)",
  ),
  componente: optional(
    z.string().refine(
      (name) => STAGES.some((stage) => componentsNamed(name, stage).length > 0),
      `use o nome ou uma das siglas ${ABBREVIATIONS.join(", ")}`,
    ),
    (text) => text,
    "Nome ou sigla do componente, campo de experiências ou área, como Matemática ou MA",
  ),
  ano: optional(z.int().min(1).max(9), leadingNumber, "Ano do Ensino Fundamental, de 1 a 9"),
};

type Optional<T> = z.ZodOptional<z.ZodType<T | undefined>>;

/** An optional count from 1. One above `max` is read as `max`. */
function optionalCount(max: number, description: string): Optional<number> {
  const read = (text: string): number | undefined => {
    const count = leadingNumber(text);
    return count && Math.min(count, max);
  };
  return optional(z.int().min(1).max(max), read, description);
}

/** Whether a learning passes a filter. EI and EM have no years, so naming them overrides `ano`. */
function filterOf(
  { etapa, componente, ano }: z.output<z.ZodObject<typeof FILTER_SHAPE>>,
): (learning: Learning) => boolean {
  const year = etapa === "EI" || etapa === "EM" ? undefined : ano;
  const scopes = (etapa ? [etapa] : STAGES).flatMap((stage) =>
    (componente === undefined ? [undefined] : componentsNamed(componente, stage))
      .map((component) => ({ etapa: stage, componente: component, ano: year }))
  );
  return (learning) =>
    scopes.some((scope) => isInScope(learning, { ...scope, modulo: learning.module }));
}

/** By abbreviation, or by whole words of the name: "Matemática" also finds the EM area. */
function componentsNamed(name: string, stage: Stage): string[] {
  const wanted = plain(name);
  const abbreviation = wanted.toUpperCase();
  const entries = Object.entries(COMPONENT_NAMES[stage]);
  const matches = ABBREVIATIONS.includes(abbreviation)
    ? entries.filter(([component]) => sameSubject(component) === sameSubject(abbreviation))
    : entries.filter(([, full]) => ` ${plain(full)} `.includes(` ${wanted} `));
  return matches.map(([component]) => component);
}

/** Mathematics is MA in one stage and MAT in the next. */
function sameSubject(abbreviation: string): string {
  return abbreviation === "MAT" ? "MA" : abbreviation;
}

function optional<T>(
  schema: z.ZodType<T>,
  read: (text: string) => unknown,
  description: string,
): Optional<T> {
  const tidy = (value: unknown): unknown => {
    if (value === null || value === "") return undefined;
    const isScalar = typeof value === "string" || typeof value === "number";
    return isScalar ? read(String(value)) ?? value : value;
  };
  return z.preprocess(tidy, schema.optional()).optional().describe(description);
}

function leadingNumber(text: string): number | undefined {
  const [, digits] = /^\s*(\d+)\D*$/.exec(text) ?? [];
  return digits === undefined ? undefined : Number(digits);
}
