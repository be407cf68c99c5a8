// The checker page's script. After a change to it, or to what it imports, run `deno task bundle`.
import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { InputError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { createChecker } from "../../check/checker.ts";
import { commentedCopy } from "../../check/commented_copy.ts";
import { needsAttention, withScope } from "../../check/scope.ts";
import { type CheckedDocument, type UnreadDocument, verdictOf } from "../../check/verdict.ts";
import { wordsIn } from "../../check/words.ts";
import { createAnswerKey, type Learning } from "../../curriculum/answer_key.ts";
import { parseCurriculumPart } from "../../curriculum/part.ts";
import { COMPONENT_NAMES, STAGE_NAMES } from "../../curriculum/scope.ts";
import { createSearch, type Search } from "../../curriculum/search.ts";
import { type DocumentText, problemOf, UnreadableError } from "../../documents/document.ts";
import type { PdfLibrary } from "../../documents/pdf.ts";
import { isLitter, isSetting, readDocument } from "../../documents/read_document.ts";
import type { CurriculumPart } from "../../records/bank.ts";
import type { Stage } from "../../records/vocabulary.ts";
import { type Content, fill, markup } from "../template.ts";
import { noteView, officialView } from "./annotated.ts";
import { type Check, reportView, resultView } from "./view.ts";

/** Set by the page's copy of PDF.js. */
declare const pdfLibrary: PdfLibrary;

const words = wordsIn(document.documentElement.lang === "en" ? "en" : "pt");
const packed = strToU8(atob(byId("key").textContent), true);
const { version, entries, example } = JSON.parse(strFromU8(gunzipSync(packed)));
const key = createAnswerKey(version, entries);
const check = createChecker(key);
const field = byId<HTMLTextAreaElement>("text");
const [result, status] = [byId("result"), byId("status")];

const DOCX = /\.docx$/i;

type Documents = { checked: CheckedDocument[]; refused: UnreadDocument[] };
const none = (): Documents => ({ checked: [], refused: [] });

/** The files last opened. They stay in the result, with the field's text, until it is cleared. */
let opened = none();
/** Set while files are being read. Only the latest reading may show its result. */
let reading: Documents | undefined;
let shown: Check | undefined;
/** Word files as they were read, for their commented copies. */
const originals = new WeakMap<DocumentText, Uint8Array>();

const scope = scopeControls();
searchBox();

function checked(name: string, document: DocumentText): CheckedDocument {
  return { name, document, citations: check(document) };
}

function refusal(name: string, error: unknown): UnreadDocument {
  const known = error instanceof InputError ? error : new UnreadableError("danificado");
  return { name, problem: problemOf(known, words.language) };
}

function show({ checked, refused }: Pick<Check, keyof Documents>): void {
  const part = scope();
  const scoped = checked.map((one) => ({ ...one, citations: withScope(one.citations, part) }));
  const verdict = verdictOf(scoped, refused, words, part && { key, part });
  shown = { key, checked: scoped, refused, verdict };
  status.textContent = "";
  fill(result, resultView(shown, words, copyButton));
}

function copyButton(one: CheckedDocument): Content {
  return originals.has(one.document) && one.citations.some(needsAttention) &&
    markup`<button type="button" data-plan="${shown!.checked.indexOf(one)}">${
      words("download")
    }</button>`;
}

async function downloadCopy(button: HTMLElement, one: CheckedDocument): Promise<void> {
  let problem = words("notWord");
  try {
    const bytes = await commentedCopy(originals.get(one.document)!, one, key, words);
    const name = words("downloadedAs", { name: one.name.split("/").at(-1)!.replace(DOCX, "") });
    if (bytes) return download(name, bytes.slice());
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    problem = problemOf(error, words.language);
  }
  button.replaceWith(`${words("noCopy")}. ${problem}`);
}

function hide(message = ""): void {
  shown = undefined;
  result.replaceChildren();
  status.textContent = message;
}

function checkAll(): void {
  // The reading ends with a check of its own.
  if (reading) return;
  const text = field.value.normalize();
  const all = { checked: [...opened.checked], refused: [...opened.refused] };
  try {
    if (text.trim() !== "") all.checked.unshift(checked(words("pasted"), { text }));
  } catch (error) {
    all.refused.unshift(refusal(words("pasted"), error));
  }
  if (all.checked.length + all.refused.length > 0) show(all);
  else hide(words("empty"));
}

function goToResult(): void {
  const heading = result.querySelector("h2");
  heading?.focus({ preventScroll: true });
  (heading ?? status).scrollIntoView({ block: heading ? "start" : "nearest" });
}

/** Whether a file was named, or is one that the command would take from a folder. */
function isWanted({ webkitRelativePath, name, size }: File): boolean {
  const names = webkitRelativePath.split("/").slice(1);
  const isMinor = names.some((one) => one.startsWith(".") || size === 0);
  return !names.some(isLitter) && !(isMinor && isSetting(name));
}

/** @param folders Dropped folders, which a page opened from a disk cannot list. */
async function checkFiles(files: File[], folders: string[] = []): Promise<void> {
  const [documents, typed] = [reading = none(), field.value];
  documents.refused = folders.map((name) => ({ name, problem: words("droppedFolder") }));
  for (const file of files) {
    const name = file.webkitRelativePath || file.name;
    hide(words("reading", { name }));
    try {
      if (file.size > LIMITS.documentBytes) throw new UnreadableError("grande_demais");
      const bytes = new Uint8Array(await file.arrayBuffer());
      const document = await readDocument(bytes, name, pdfLibrary);
      if (DOCX.test(name)) originals.set(document, bytes);
      documents.checked.push(checked(name, document));
    } catch (error) {
      documents.refused.push(refusal(name, error));
    }
    if (reading !== documents) return;
  }
  [opened, reading] = [documents, undefined];
  checkAll();
  // Someone who went on typing keeps the field.
  if (field.value === typed) goToResult();
}

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The page that `conferir --saida` writes: this one's head and footer, around the result. */
function save(): void {
  const page = document.documentElement.cloneNode(true) as HTMLElement;
  for (const part of page.querySelectorAll("script, body > nav")) part.remove();
  page.querySelector("title")!.textContent = `${words("reportTitle")} · bncc-benchmark`;
  fill(page.querySelector("main")!, reportView(shown!, words));
  download(words("savedAs"), `<!doctype html>\n${page.outerHTML}\n`);
}

async function copy(button: HTMLElement, citation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(citation);
    button.textContent = words("copied");
  } catch {
    getSelection()?.selectAllChildren(button.closest(".official")!.children[1]!);
    button.textContent = words("notCopied");
  }
  const label = button.ariaLabel;
  button.ariaLabel = null;
  button.addEventListener("blur", () => {
    button.textContent = words("copy");
    button.ariaLabel ??= label;
  }, { once: true });
}

const ACTIONS: Record<string, () => void> = {
  check() {
    checkAll();
    goToResult();
  },
  open: () => byId("file").click(),
  openFolder: () => byId("folder").click(),
  print: () => print(),
  save,
  example() {
    show({ checked: [checked(words("sample"), { text: example })], refused: [] });
    goToResult();
  },
  clear() {
    [opened, reading, field.value] = [none(), undefined, ""];
    hide();
    field.focus();
  },
};

addEventListener("click", ({ target }) => {
  const button = (target as Element).closest("button");
  if (button?.dataset.copy) void copy(button, button.dataset.copy);
  else if (button?.dataset.plan) void downloadCopy(button, shown!.checked[+button.dataset.plan]!);
  else if (button) ACTIONS[button.id]?.();
});
field.addEventListener("input", (event) => {
  if (/^insertFrom(Paste|Drop)/.test((event as InputEvent).inputType)) {
    checkAll();
    // The focus stays in the field, and on a phone the result is out of sight.
    if (shown) status.textContent = shown.verdict.headline;
  } else if (shown) hide(words("edited"));
});
for (const chooser of document.querySelectorAll<HTMLInputElement>("[type=file]")) {
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) void checkFiles([...chooser.files].filter(isWanted));
    chooser.value = "";
  });
}
for (const name of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name !== "drop") return;
    const items = [...event.dataTransfer.items];
    const folders = items.filter((item) => item.webkitGetAsEntry()?.isDirectory);
    const filesOf = (some: DataTransferItem[]): File[] =>
      some.flatMap((item) => item.getAsFile() ?? []);
    void checkFiles(
      filesOf(items.filter((item) => !folders.includes(item))),
      filesOf(folders).map(({ name }) => name),
    );
  });
}
for (const entry of document.querySelectorAll<HTMLElement>(".entry")) entry.hidden = false;

function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Fills the lists, and gives a function that reads the scope from them. */
function scopeControls(): () => CurriculumPart | undefined {
  const list = byId<HTMLSelectElement>;
  const [stage, year, subject] = [list("stage"), list("year"), list("subject")];
  function offer(select: HTMLSelectElement, choices: string[][]): void {
    const chosen = select.selectedOptions[0]?.text;
    select.replaceChildren(
      ...[["", words("any")], ...choices]
        .map(([value, name]) => new Option(name, value, false, name === chosen)),
    );
  }
  offer(stage, Object.entries(STAGE_NAMES));
  offer(year, [
    ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((year) => [`${year}`, words("yearName", { year })]),
    ["1-5", words("yearsName", { first: 1, last: 5 })],
    ["6-9", words("yearsName", { first: 6, last: 9 })],
  ]);
  offer(subject, Object.entries(COMPONENT_NAMES.EF));
  byId("scope").addEventListener("change", ({ target }) => {
    // With no stage chosen, the other lists are Ensino Fundamental's.
    if (target !== stage) stage.value ||= "EF";
    else if (!stage.value) subject.value = "";
    if (stage.value !== "EF") year.value = "";
    year.disabled = stage.value !== "EF" && stage.value !== "";
    offer(subject, Object.entries(COMPONENT_NAMES[stage.value as Stage || "EF"]));
    if (shown) show(shown);
  });
  return () => {
    const [etapa, ano, componente] = [stage, year, subject].map(({ value }) => value || undefined);
    return etapa ? parseCurriculumPart({ etapa, ano, componente }) : undefined;
  };
}

const FIRST_RESULTS = 5;

/** Looks up codes or words as they are typed. */
function searchBox(): void {
  const [options, query] = [{ key, words, isLive: true }, byId<HTMLInputElement>("query")];
  // The index is made at the first search, so that the page opens without waiting for it.
  let search: Search | undefined;
  const entry = (one: Learning) => officialView(one, markup`<strong>${one.code}</strong>`, options);

  function list(most: number): void {
    const text = query.value.trim();
    const cited = check(text);
    const { learnings = [], filter, emptyFilter } = text && cited.length === 0
      ? (search ??= createSearch(key))(text)
      : {};
    const count = learnings.length;
    byId("matches").textContent = !text || cited.length > 0 ? "" : [
      emptyFilter && `${words("emptyFilter")}: ${emptyFilter}`,
      count > 0 ? words("found", { shown: Math.min(most, count), count }) : words("noMatch"),
      filter && `${words("searchedIn")}: ${filter}`,
    ].filter(Boolean).join(" · ");
    fill(byId("found"), [
      cited.map((one, at) =>
        one.learning ? entry(one.learning) : noteView(one, `busca-${at}`, "", options)
      ),
      learnings.slice(0, most).map(entry),
      count > most && markup`<button type="button" id="more">${words("more")}</button>`,
    ]);
    document.getElementById("more")?.addEventListener("click", () => {
      list(most * FIRST_RESULTS);
      byId("found").children[most]?.querySelector("button")?.focus();
    });
  }
  query.addEventListener("input", () => list(FIRST_RESULTS));
}
