// Each round's tables as files, and the page that lists them.
import { join } from "node:path";
import { writeAtomically } from "../base/files.ts";
import { type FileFormat, roundFiles } from "../export/round_files.ts";
import { type Content, markup } from "../pages/template.ts";
import { rootFrom, roundPage } from "./frame.ts";
import type { SiteLocale } from "./labels.ts";
import type { SiteOptions, SiteRound } from "./rounds.ts";

/** The small tables for a spreadsheet and for a program; those of every answer, compressed. */
const FORMATS = {
  leaderboard: ["csv", "json"],
  publicado: ["csv", "json"],
  dados: ["xlsx", "parquet"],
  citacoes: ["parquet"],
  estudo: ["csv", "json"],
  "held-out": ["csv", "json"],
} satisfies Record<string, FileFormat[]>;

interface Download {
  round: string;
  part: keyof typeof FORMATS;
  /** From the site's root. */
  path: string;
  bytes: number;
}

/** Every download that a round could have, from the site's root. */
export function downloadPaths(round: string): string[] {
  return Object.entries(FORMATS)
    .flatMap(([part, formats]) => formats.map((format) => pathOf(round, part, format)));
}

function pathOf(round: string, part: string, format: string): string {
  return `dados/${round}/${part}.${format}`;
}

export async function writeDownloads(
  folder: string,
  rounds: readonly SiteRound[],
  options: SiteOptions,
): Promise<Download[]> {
  const downloads: Download[] = [];
  for (const { round, report } of rounds) {
    const files = await roundFiles(round, {
      ...options,
      format: Object.values(FORMATS).flat(),
      beside: false,
    });
    for (const [part, formats] of Object.entries(FORMATS) as [Download["part"], string[]][]) {
      // An official round comes with bncc.dev's study, which has downloads of its own.
      if (part === "estudo" && report.study?.rodada !== round.name) continue;
      for (const { name, format, pieces } of files) {
        if (name !== part || !formats.includes(format)) continue;
        const path = pathOf(round.name, part, format);
        writeAtomically(join(folder, path), await pieces());
        const bytes = Deno.statSync(join(folder, path)).size;
        downloads.push({ round: round.name, part, path, bytes });
      }
    }
  }
  return downloads;
}

export function dataPage(downloads: readonly Download[], locale: SiteLocale): Content {
  const { translate, number } = locale;
  const link = ({ path, bytes }: Download): Content =>
    markup` <span class="file"><a href="${rootFrom(locale)}${path}" download>${
      path.split("/").at(-1)
    }</a> <span class="note">${number(Math.ceil(bytes / 1000))} KB</span></span>`;
  const lists = Array.from(Map.groupBy(downloads, ({ round }) => round), ([name, own]) => {
    const parts = Array.from(
      Map.groupBy(own, ({ part }) => part),
      ([part, files]) => markup`<li>${translate(`part.${part}`)}:${files.map(link)}</li>`,
    );
    return markup`<h2><a href="${roundPage(name)}">${name}</a></h2><ul class="files">${parts}</ul>`;
  });
  const fields = markup`<a href="manual-data.html">${translate("fields")}</a>`;
  return markup`<h1>${translate("page.dados")}</h1>
    <p class="lead">${translate("dataLead")} ${fields}</p>
    <div class="prose">${lists}</div>`;
}
