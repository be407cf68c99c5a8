// The checker page's script. After a change to it, or to what it imports, run `deno task bundle`.
import { LIMITS } from "../../base/limits.ts";
import { createChecker } from "../../check/checker.ts";
import { type CheckedDocument, type UnreadDocument, verdictOf } from "../../check/verdict.ts";
import { wordsIn } from "../../check/words.ts";
import { createAnswerKey } from "../../curriculum/answer_key.ts";
import { type DocumentText, UnreadableError } from "../../documents/document.ts";
import type { PdfLibrary } from "../../documents/pdf.ts";
import { readDocumentWith } from "../../documents/read_document.ts";
import { fill } from "../template.ts";
import { resultView } from "./view.ts";

/** Set by the page's copy of PDF.js. */
declare const pdfLibrary: PdfLibrary;

const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
const words = wordsIn(document.documentElement.lang === "en" ? "en" : "pt");
const { version, entries, example } = JSON.parse(byId("key").textContent);
const key = createAnswerKey(version, entries);
const check = createChecker(key);
const [field, chooser] = [byId<HTMLTextAreaElement>("text"), byId<HTMLInputElement>("file")];
const [result, status] = [byId("result"), byId("status")];

/** Files take time to read, and only the latest request may show its result. */
let latest = 0;

function checked(name: string, document: DocumentText): CheckedDocument {
  return { name, document, citations: check(document) };
}

function show(documents: CheckedDocument[], unread: UnreadDocument[] = []): void {
  status.textContent = "";
  fill(
    result,
    resultView(documents, verdictOf(documents, unread, words), { key, words, isLive: true }),
  );
  const heading = result.querySelector("h2");
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView({ block: "nearest" });
}

function checkField(): void {
  latest++;
  const text = field.value.normalize();
  if (text.trim() !== "") return show([checked(words("pasted"), { text })]);
  result.replaceChildren();
  status.textContent = words("empty");
}

async function checkFiles(files: File[]): Promise<void> {
  const request = ++latest;
  const [documents, unread] = [[] as CheckedDocument[], [] as UnreadDocument[]];
  const readers = { pdfLibrary: () => Promise.resolve(pdfLibrary) };
  result.replaceChildren();
  for (const file of files) {
    if (request !== latest) return;
    status.textContent = words("reading", { name: file.name });
    try {
      if (file.size > LIMITS.documentBytes) throw new UnreadableError("grande_demais");
      const bytes = new Uint8Array(await file.arrayBuffer());
      documents.push(checked(file.name, await readDocumentWith(readers, bytes, file.name)));
    } catch (error) {
      const known = error instanceof UnreadableError ? error : new UnreadableError("danificado");
      unread.push({ name: file.name, problem: known.messageIn(words.language) });
    }
  }
  if (request === latest) show(documents, unread);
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
  check: checkField,
  open: () => chooser.click(),
  print: () => print(),
  example() {
    field.value = example;
    checkField();
  },
  clear() {
    latest++;
    field.value = status.textContent = "";
    result.replaceChildren();
    field.focus();
  },
};

addEventListener("click", ({ target }) => {
  const button = (target as Element).closest("button");
  if (button?.dataset.copy) void copy(button, button.dataset.copy);
  else if (button) ACTIONS[button.id]?.();
});
field.addEventListener("paste", () => setTimeout(checkField));
chooser.addEventListener("change", () => {
  if (chooser.files?.length) void checkFiles([...chooser.files]);
  chooser.value = "";
});
for (const name of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name === "drop") void checkFiles([...event.dataTransfer.files]);
  });
}
byId("entry").hidden = false;
