// The page's lists of stage, year and subject, and its search.
import type { Checker } from "../../check/checker.ts";
import type { Words } from "../../check/words.ts";
import type { Learning } from "../../curriculum/answer_key.ts";
import { parseCurriculumPart } from "../../curriculum/part.ts";
import { COMPONENT_NAMES, STAGE_NAMES } from "../../curriculum/scope.ts";
import { createSearch, type Search } from "../../curriculum/search.ts";
import type { CurriculumPart } from "../../records/bank.ts";
import type { Stage } from "../../records/vocabulary.ts";
import { fill, markup } from "../template.ts";
import { noteView, officialView, type ViewOptions } from "./annotated.ts";

export function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Fills the lists, and gives a function that reads the scope from them. */
export function scopeControls(
  words: Words,
  onChange: () => void,
): () => CurriculumPart | undefined {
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
    onChange();
  });
  return () => {
    const [etapa, ano, componente] = [stage, year, subject].map(({ value }) => value || undefined);
    return etapa ? parseCurriculumPart({ etapa, ano, componente }) : undefined;
  };
}

const FIRST_RESULTS = 5;

/** Looks up codes or words as they are typed. */
export function searchBox(options: ViewOptions, check: Checker): void {
  const [{ key, words }, query] = [options, byId<HTMLInputElement>("query")];
  // The index is made at the first search, so that the page opens without waiting for it.
  let search: Search | undefined;
  const entry = (one: Learning) => officialView(one, markup`<strong>${one.code}</strong>`, options);

  function show(most: number): void {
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
      show(most * FIRST_RESULTS);
      byId("found").children[most]?.querySelector("button")?.focus();
    });
  }
  query.addEventListener("input", () => show(FIRST_RESULTS));
}
