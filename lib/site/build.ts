// The whole site, as files. All its links are relative, so that it works from any folder.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../base/errors.ts";
import { exists, listFolder, statOf, writeAtomically } from "../base/files.ts";
import { localeOf } from "../language/labels.ts";
import { type Language, LANGUAGES } from "../language/translate.ts";
import { checkerPage } from "../pages/checker/page.ts";
import { htmlDocument, styleSheets } from "../pages/document.ts";
import { PAGE_LABELS, type PageLocale } from "../pages/labels.ts";
import { renderReport } from "../pages/render.ts";
import { attributes, type Content, markup, note } from "../pages/template.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../sources/load_key.ts";
import { prosePages } from "./documents.ts";
import { homePage } from "./home.ts";
import { dataPage, heldOutPage, modelsPage, notebooksPage } from "./pages.ts";
import { possibleDownloads, roundPage, type Site, type SiteOptions } from "./rounds.ts";

/** Where each language's pages are, from the site's root. */
const FOLDERS: Record<Language, string> = { pt: "", en: "en/" };

const MENU = [
  "index",
  "conferir",
  "modelos",
  "held-out",
  "notebooks",
  "dados",
  "METODOLOGIA",
  "manual",
] as const;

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

/** Writes a site in every language, and removes the rest of an earlier one. */
export async function writeSite(folder: string, site: Site, options: SiteOptions): Promise<void> {
  options.onProgress?.("Writing the pages");
  writeAtomically(join(folder, MARK), MARK_TEXT);
  const stale = new Set(earlierFiles(folder));
  for await (const [file, content] of siteFiles(site, options)) {
    writeAtomically(join(folder, file), content);
    stale.delete(file);
  }
  for (const file of stale) {
    const path = join(folder, file);
    Deno.removeSync(path);
    if (listFolder(dirname(path)).length === 0) Deno.removeSync(dirname(path));
    options.onProgress?.(`Removed ${path}, which is no longer part of the site`);
  }
}

/** Each file with its path from the root, made as it is asked for. */
async function* siteFiles(
  site: Site,
  options: SiteOptions,
): AsyncGenerator<[path: string, content: (string | Uint8Array)[]]> {
  const { rounds } = site;
  const key = await loadAnswerKey({ ...options, edition: CORRECTED_KEY });
  const prose = prosePages();
  const style = styleSheets("base", "page", "tables", "prose");
  for (const language of LANGUAGES) {
    const locale = localeOf({ language }, PAGE_LABELS);
    const { translate } = locale;
    const folder = FOLDERS[language];
    const plainPage = (file: string, title: string, main: Content): [string, string[]] => {
      const body = markup`${banner(file, locale)}<main>${main}</main>
        <footer class="note"><p>${translate("siteFooter")}</p></footer>`;
      const page = { language, title: `${title} · bncc-benchmark`, scripts: [], style, body };
      return [folder + file, htmlDocument(page)];
    };
    for (const { round, report } of rounds) {
      const file = roundPage(round.name);
      const links = { banner: banner(file, locale), method: "METODOLOGIA.html" };
      yield [folder + file, await renderReport({ ...report, site: links }, language)];
    }
    yield plainPage("index.html", translate("title"), await homePage(site, locale));
    yield plainPage("modelos.html", translate("page.modelos"), modelsPage(rounds, locale));
    yield plainPage("held-out.html", translate("page.held-out"), await heldOutPage(rounds, locale));
    yield plainPage("notebooks.html", translate("page.notebooks"), notebooksPage(prose, locale));
    yield plainPage(
      "dados.html",
      translate("page.dados"),
      dataPage(rounds, rootOf(locale), locale),
    );
    for (const { file, title, body } of prose) {
      const main = markup`<div class="prose" lang="en">${body}</div>`;
      yield plainPage(file, title, [note(translate("inEnglish")), main]);
    }
    const checker = { language, banner: banner("conferir.html", locale) };
    yield [`${folder}conferir.html`, checkerPage(key, checker)];
  }
  // After their round's page, by which a later site knows them.
  for (const { path, pieces } of rounds.flatMap(({ downloads }) => downloads)) yield [path, pieces];
}

/** The site's root, from a page in this language. */
function rootOf({ language }: PageLocale): string {
  return FOLDERS[language] ? "../" : "";
}

/** The links at the top of the page with this file name. */
function banner(file: string, locale: PageLocale): Content {
  const { translate, language } = locale;
  const other = language === "pt" ? "en" : "pt";
  const links = MENU.map((name) => {
    const current = attributes({ "aria-current": file === `${name}.html` && "page" });
    return markup`<a href="${name}.html"${current}>${translate(`page.${name}`)}</a>`;
  });
  const translation = rootOf(locale) + FOLDERS[other] + file;
  return markup`<nav class="site" aria-label="${translate("site")}">${links}
    <a href="${translation}" lang="${other}">${translate("otherLanguage")}</a></nav>`;
}

/** What an earlier site wrote in a folder: each page, after the downloads of its round. */
function earlierFiles(folder: string): string[] {
  const isFile = (path: string): boolean => statOf(join(folder, path))?.isFile === true;
  return Object.values(FOLDERS).flatMap((prefix) =>
    listFolder(join(folder, prefix)).flatMap((file) => {
      if (!file.endsWith(".html") || !isFile(prefix + file)) return [];
      // A site's page links to its own name in the other language, and a user's copy does not.
      const page = readFileSync(join(folder, prefix, file));
      const start = page.indexOf('<nav class="site"');
      const links = start < 0 ? "" : page.toString("utf8", start, page.indexOf("</nav>", start));
      if (!links.includes(`/${file}" lang=`)) return [];
      const round = /^rodada-(.+)\.html$/.exec(file)?.[1];
      const downloads = round ? possibleDownloads(round).map(({ path }) => path) : [];
      return [...downloads.filter(isFile), prefix + file];
    })
  );
}
