// The whole site, as files.
import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { exists, listFolder, statOf, writeAtomically } from "../base/files.ts";
import { localeOf } from "../language/labels.ts";
import { LANGUAGES } from "../language/translate.ts";
import { notice } from "../pages/pieces.ts";
import { renderReport } from "../pages/render.ts";
import { heldOutSection } from "../pages/sections.ts";
import { type Content, markup } from "../pages/template.ts";
import { checkerPage } from "../pages/checker/page.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../sources/load_key.ts";
import { type ProsePage, prosePages } from "./documents.ts";
import { dataPage, writeDownloads } from "./downloads.ts";
import { banner, FOLDERS, roundPage, sitePage } from "./frame.ts";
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

/** Writes the site of some rounds, in every language. */
export async function writeSite(
  folder: string,
  { rounds, headline }: { rounds: readonly SiteRound[]; headline: Headline },
  options: SiteOptions = {},
): Promise<void> {
  writeAtomically(join(folder, MARK), MARK_TEXT);
  const key = await loadAnswerKey({ ...options, edition: CORRECTED_KEY });
  const prose = prosePages();
  const downloads = await writeDownloads(folder, rounds, options);
  for (const language of LANGUAGES) {
    options.onProgress?.(`Writing the pages (${language})`);
    const locale = localeOf({ language }, SITE_LABELS);
    const write = (file: string, html: string): void =>
      writeAtomically(join(folder, FOLDERS[language], file), html);
    const pages = {
      index: await homePage(rounds, headline, locale),
      modelos: modelsPage(rounds, locale),
      "held-out": await heldOutPage(rounds, locale),
      notebooks: notebooksPage(prose, locale),
      dados: dataPage(downloads, locale),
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
    for (const { round, report } of rounds) {
      const file = roundPage(round.name);
      const site = { banner: banner(file, locale), method: "METODOLOGIA.html" };
      write(file, await renderReport({ ...report, site }, language));
    }
    const checker = { language, banner: banner("conferir.html", locale) };
    write("conferir.html", await checkerPage(key, checker));
  }
}

async function heldOutPage(rounds: readonly SiteRound[], locale: SiteLocale): Promise<Content> {
  const tested = rounds.filter(({ report }) => report.heldOut);
  const sections = await Array.fromAsync(tested, async ({ round: { name }, report }) => {
    const { body } = await heldOutSection(report.heldOut!, report.names, locale);
    return markup`<section><h2><a href="${roundPage(name)}">${name}</a></h2>${body}</section>`;
  });
  const isAllRehearsal = tested.every(({ report }) => report.heldOut?.ensaio);
  return markup`<h1>${locale.translate("heldOut")}</h1>
    ${isAllRehearsal && notice(locale.translate("noRealHeldOut"))}${sections}`;
}

function notebooksPage(prose: readonly ProsePage[], { translate }: SiteLocale): Content {
  const links = prose.filter(({ isNotebook }) => isNotebook)
    .map(({ file, title }) => markup`<li><a href="${file}" lang="en">${title}</a></li>`);
  return markup`<h1>${translate("page.notebooks")}</h1>
    <p class="lead">${translate("notebooksLead")} <a href="manual-notebooks.html">${
    translate("runThem")
  }</a></p>
    <ul class="files">${links}</ul>`;
}
