// The Ministry's own documents, which only a mirror has.
import { describe, expect, it } from "vitest";
import { exists } from "../base/files.ts";
import { readDocument } from "../documents/read_document.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { mirrorPath } from "../sources/obtain.ts";
import { createChecker, ERROR_STATUSES } from "./checker.ts";

const pathOf = (name) => mirrorPath({ repository: "bncc-dados", path: `fontes/${name}` }, {}) ?? "";

async function checked(name) {
  const document = await readDocument(Deno.readFileSync(pathOf(name)), name);
  if (name.endsWith(".pdf")) expect(document.unread).toEqual([]);
  const citations = createChecker(await loadPinnedKey({ edition: CORRECTED_KEY }))(document);
  expect(citations.filter(({ status }) => status === "duvidoso")).toEqual([]);
  const codesOf = (test) => new Set(citations.filter(test).map(({ code }) => code));
  return {
    right: codesOf(({ status }) => status === "confere").size,
    alarms: [...codesOf(({ status }) => ERROR_STATUSES.includes(status))],
  };
}

describe.skipIf(!exists(pathOf("BNCC_Ensino_Medio.xlsx")))("the checker", () => {
  it("finds the BNCC's own PDF right", async () => {
    const { right, alarms } = await checked("Base-Nacional-Comum-Curricular-BNCC.pdf");
    expect(right).toBeGreaterThanOrEqual(1570);
    expect(alarms).toEqual([]);
  });

  it("finds the Computing annex right, but for its misprint", async () => {
    expect(await checked("anexo-ao-parecer-cneceb-no-2-2022-bncc-computacao.pdf"))
      .toEqual({ right: 140, alarms: ["EF05CO011"] });
  });

  it("finds the Ensino Médio workbook right, but for a word that it drops", async () => {
    expect(await checked("BNCC_Ensino_Medio.xlsx")).toEqual({ right: 182, alarms: [] });
  });
});
