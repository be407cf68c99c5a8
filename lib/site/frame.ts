// What every page of the site shares. All links are relative, so that it works from any folder.
import type { Language } from "../language/translate.ts";
import { htmlDocument, styleSheets } from "../pages/document.ts";
import { type Content, markup } from "../pages/template.ts";
import type { SiteLocale } from "./labels.ts";

/** Where each language's pages are, from the site's root. */
export const FOLDERS: Record<Language, string> = { pt: "", en: "en/" };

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

/** The site's root, from a page in this language. */
export function rootFrom({ language }: SiteLocale): string {
  return FOLDERS[language] ? "../" : "";
}

export function roundPage(name: string): string {
  return `rodada-${name}.html`;
}

/** The round whose page has this file name, if any. */
export function roundOfPage(file: string): string | undefined {
  return /^rodada-(.+)\.html$/.exec(file)?.[1];
}

/** The links at the top of the page with this file name. */
export function banner(file: string, locale: SiteLocale): Content {
  const { translate, language } = locale;
  const other = language === "pt" ? "en" : "pt";
  const links = MENU.map((name) =>
    markup`<a href="${name}.html"${file === `${name}.html` && markup` aria-current="page"`}>${
      translate(`page.${name}`)
    }</a>`
  );
  return markup`<nav class="site" aria-label="${translate("site")}">${links}
    <a href="${rootFrom(locale)}${FOLDERS[other]}${file}" lang="${other}">${
    translate("otherLanguage")
  }</a></nav>`;
}

/** Whether a site wrote this page under this name: its banner links to its other language. */
export function isSitePage(file: string, html: string): boolean {
  const links = /<nav class="site"[^]*?<\/nav>/.exec(html)?.[0] ?? "";
  return links.includes(`/${file}" lang=`);
}

/** A page that needs no script. */
export function sitePage(file: string, title: string, main: Content, locale: SiteLocale): string {
  return htmlDocument({
    language: locale.language,
    title: `${title} · bncc-benchmark`,
    scripts: [],
    style: styleSheets("tokens", "scrolls", "page", "tables", "answer", "prose"),
    body: markup`${banner(file, locale)}<main>${main}</main>
      <footer class="note"><p>${locale.translate("siteFooter")}</p></footer>`,
  });
}
