// The whole site, as files.
import { dirname, join } from "node:path";
import { InputError } from "../base/errors.ts";
import { exists, listFolder, statOf, writeAtomically } from "../base/files.ts";
import { byText } from "../base/text.ts";
import { localeOf } from "../language/labels.ts";
import { LANGUAGES } from "../language/translate.ts";
import { notice } from "../pages/pieces.ts";
import { renderReport } from "../pages/render.ts";
import { heldOutSection } from "../pages/sections.ts";
import { type Content, markup } from "../pages/template.ts";
import { checkerPage } from "../pages/checker/page.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../sources/load_key.ts";
import { type ProsePage, prosePages } from "./documents.ts";
import { dataPage, downloadPaths, writeDownloads } from "./downloads.ts";
import { banner, FOLDERS, isSitePage, roundOfPage, roundPage, sitePage } from "./frame.ts";
import { homePage } from "./home.ts";
import { SITE_LABELS, type SiteLocale } from "./labels.ts";
import { modelsPage } from "./models.ts";
import type { Headline, SiteOptions, SiteRound } from "./rounds.ts";

/** Tells a folder that holds a site from someone's other files. GitHub Pages needs it too. */
const MARK = ".nojekyll";
const MARK_TEXT = "bncc-benchmark\n";

/** Refuses a folder whose files a site would replace, unless they are an earlier site's. */
export function assertSiteFolder(folder: string): void {
  const mark = join(folder, MARK);
  const isSite = exists(mark) && Deno.readTextFileSync(mark) === MARK_TEXT;
  const found = statOf(folder);
  const isFree = !found || (found.isDirectory && listFolder(folder).length === 0);
  if (isSite || isFree) return;
  throw new InputError(
    `${folder} holds something other than a site. Choose another --saida, or add --sobrescrever`,
  );
}

/** Writes the site of some rounds, in every language, and removes the rest of an earlier one. */
export async function writeSite(
  folder: string,
  { rounds, headline }: { rounds: readonly SiteRound[]; headline: Headline },
  options: SiteOptions = {},
): Promise<void> {
  writeAtomically(join(folder, MARK), MARK_TEXT);
  const key = await loadAnswerKey({ ...options, edition: CORRECTED_KEY });
  const prose = prosePages();
  const stale = new Set(earlierFiles(folder));
  const locales = LANGUAGES.map((language) => localeOf({ language }, SITE_LABELS));
  const writerIn = ({ language }: SiteLocale) => (file: string, html: string): void => {
    writeAtomically(join(folder, FOLDERS[language], file), html);
    stale.delete(FOLDERS[language] + file);
  };
  // Before the downloads, which a later site knows by their round's page.
  for (const { round, report } of rounds) {
    options.onProgress?.(`Writing ${round.name}`);
    const file = roundPage(round.name);
    for (const locale of locales) {
      const site = { banner: banner(file, locale), method: "METODOLOGIA.html" };
      writerIn(locale)(file, await renderReport({ ...report, site }, locale.language));
    }
  }
  options.onProgress?.("Writing the downloads and the other pages");
  const downloads = await writeDownloads(folder, rounds, options);
  for (const { path } of downloads) stale.delete(path);
  for (const locale of locales) {
    const write = writerIn(locale);
    const pages = {
      index: await homePage(rounds, headline, locale),
      modelos: modelsPage(rounds, locale),
      "held-out": await heldOutPage(rounds, locale),
      notebooks: notebooksPage(prose, locale),
      dados: dataPage(downloads, locale),
      manual: manualPage(prose, locale),
    };
    for (const [name, main] of Object.entries(pages)) {
      const title = locale.translate(
        name === "index" ? "title" : `page.${name as keyof typeof pages}`,
      );
      write(`${name}.html`, sitePage(`${name}.html`, title, main, locale));
    }
    for (const { file, title, body } of prose) {
      const main = markup`<p class="note">${locale.translate("inEnglish")}</p>
        <div class="prose" lang="en">${body}</div>`;
      write(file, sitePage(file, title, main, locale));
    }
    const checker = { language: locale.language, banner: banner("conferir.html", locale) };
    write("conferir.html", await checkerPage(key, checker));
  }
  for (const file of stale) {
    const path = join(folder, file);
    Deno.removeSync(path);
    if (listFolder(dirname(path)).length === 0) Deno.removeSync(dirname(path));
    options.onProgress?.(`Removed ${path}, which is no longer part of the site`);
  }
}

/** What an earlier site wrote in a folder: each page, after the downloads of its round. */
function earlierFiles(folder: string): string[] {
  const isFile = (path: string): boolean => statOf(join(folder, path))?.isFile === true;
  return Object.values(FOLDERS).flatMap((prefix) =>
    listFolder(join(folder, prefix)).flatMap((file) => {
      const isOurs = file.endsWith(".html") && isFile(prefix + file) &&
        isSitePage(file, Deno.readTextFileSync(join(folder, prefix, file)));
      if (!isOurs) return [];
      const round = roundOfPage(file);
      return [...round ? downloadPaths(round).filter(isFile) : [], prefix + file];
    })
  );
}

async function heldOutPage(rounds: readonly SiteRound[], locale: SiteLocale): Promise<Content> {
  const tested = rounds.filter(({ report }) => report.heldOut);
  const sections = await Array.fromAsync(tested, async ({ round: { name }, report }) => {
    const { body } = await heldOutSection(report.heldOut!, report.names, locale);
    return markup`<section><h2><a href="${roundPage(name)}">${name}</a></h2>${body}</section>`;
  });
  const unscored = rounds.flatMap(({ round: { name }, report: { caveats = [] } }) =>
    caveats.map(({ texto }) =>
      markup`<section><h2><a href="${roundPage(name)}">${name}</a></h2>
        ${notice(texto[locale.language])}</section>`
    )
  );
  const isAllRehearsal = tested.every(({ report }) => report.heldOut?.ensaio);
  return markup`<h1>${locale.translate("heldOut")}</h1>
    ${isAllRehearsal && notice(locale.translate("noRealHeldOut"))}${unscored}${sections}`;
}

function notebooksPage(prose: readonly ProsePage[], { translate }: SiteLocale): Content {
  return markup`<h1>${translate("page.notebooks")}</h1>
    <p class="lead">${translate("notebooksLead")} <a href="manual-notebooks.html">${
    translate("runThem")
  }</a></p>
    ${linksTo(prose.filter(({ isNotebook }) => isNotebook))}`;
}

function manualPage(prose: readonly ProsePage[], { translate }: SiteLocale): Content {
  const pages = prose.filter(({ isNotebook }) => !isNotebook);
  return markup`<h1>${translate("page.manual")}</h1>
    <p class="lead">${translate(["O manual está em inglês.", "Every page, by title."])}</p>
    ${linksTo(pages.toSorted((a, b) => byText(a.title, b.title)))}`;
}

function linksTo(pages: readonly ProsePage[]): Content {
  const links = pages.map(({ file, title }) => markup`<li><a href="${file}">${title}</a></li>`);
  return markup`<ul class="files" lang="en">${links}</ul>`;
}
