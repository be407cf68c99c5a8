// Runs the manual's `sh` and `ts` blocks, read from the pages so that the two cannot drift apart.
// `deno task check` checks the blocks' types, along with the library's.
import { globSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import config from "../deno.json" with { type: "json" };
import { exists, projectPath, writeAtomically } from "./base/files.ts";
import { readWorkbook } from "./base/sheet_xlsx_reader.ts";
import { workbookPieces } from "./base/sheet_writer.ts";
import { STAND_IN_KEY, startApiStandIn } from "./testing/api_stand_in.ts";
import { lacksRealData } from "./testing/real_data.ts";
import {
  callInProcess,
  createWorkspace,
  environmentWithoutKeys,
  hideRawAnswers,
  outcomeOf,
} from "./testing/workspace.ts";

const PAGES = globSync(["README.md", "LEIAME.md", "docs/*.md"], { cwd: projectPath("") }).sort();

/** Pages whose `sh` blocks another test runs. */
const RUN_ELSEWHERE = {
  "docs/official-round.md": "held-out-tools/official_round_test.ts",
  "docs/product.md": "lib/cli/commands/executar_test.ts",
};

/** Lines that no page runs, and why. Their commands and flags must still exist. */
const SKIPPED = [
  [/deno task (test|check|bench|bundle)\b/, "works on the repository itself"],
  [/^deno task lab\b/, "opens JupyterLab"],
  [/^deno task (reproduzir|site|notebooks)\b|^deno task verificar$/, "slow, and has its own test"],
  [/^deno task relatorio --rodada oficial-/, "slow, and has its own test"],
];

/**
 * What a page needs, each as pairs of a pattern for lines and:
 * - `before`: what a person does before such a line;
 * - `smaller`: flags that make a long run short;
 * - `skipped`: why it is not run;
 * - `shell`: what it is for, if it is to be run though it is no `deno task`.
 */
const NOTES = {
  "README.md": { before: [[/conferir plano/, writePlans]] },
  "LEIAME.md": {
    before: [[/conferir plano/, writePlans], [
      /importar/,
      fill("respostas.xlsx", "resposta", "Não."),
    ]],
  },
  "docs/architecture.md": { skipped: [[/^bash \.ci\/run/, "runs this test"]] },
  "docs/banks.md": { before: [[/triar --arquivo/, fill("triagem.xlsx", "categoria", "limpo")]] },
  "docs/checker.md": { before: [[/conferir plano/, writePlans]] },
  "docs/data.md": { smaller: [[/--formato png/, "--parte nota"]] },
  "docs/gate.md": { smaller: [[/executar/, "--limite 140"]] },

  // Its programs are run by lib/package/build_test.ts.
  "docs/guard.md": {
    before: [[/conferir conversas/, saveConversation]],
    skipped: [[/^npm install/, "installs, and .ci/try_install.sh does the same"]],
  },
  "docs/held-out.md": {
    smaller: [[/held-out executar/, "--parafrases 1"]],
    skipped: [[/guard\.ts/, "needs a git work tree, and CI runs it"]],
  },
  "docs/local-model.md": {
    before: [[/executar/, saveRegistry("registro.json")]],
    skipped: [[
      /^(micromamba|pip|python|llama\/)|ollama\/bin/,
      "installs and serves a local model",
    ]],
  },
  "docs/models.md": { before: [[/executar/, saveRegistry("modelos.json")]] },
  "docs/own-answers.md": { before: [[/importar/, fill("respostas.xlsx", "resposta", "Não.")]] },
  "docs/reference.md": {
    smaller: [[/executar/, "--limite 70"]],
    skipped: [[/^(npm install|deno install|bncc-benchmark --)/, "installs, or needs that"]],
  },
  "docs/running.md": {
    smaller: [[/dividida --modelos/, "--limite 70"]],
    shell: [[/^mkdir /, "gathers the slices"]],
  },
};

function fill(file, column, value) {
  return async ({ space }) => {
    const path = space.path(file);
    const [{ rows: [header, ...rows] }] = await readWorkbook(Deno.readFileSync(path), file);
    expect(header).toContain(column);
    const filled = rows.map((row) =>
      header.map((name, i) => name === column ? value : row[i] ?? "")
    );
    writeAtomically(path, workbookPieces(header, filled));
  };
}

/** Saves the page's JSON block, with the stand-in in place of its server. */
function saveRegistry(file) {
  return ({ space, api, page }) => {
    const [registry] = blocksOf(page, "json");
    writeAtomically(space.path(file), registry.replace(/http:\/\/127\.0\.0\.1:\d+/g, api.url));
  };
}

function saveConversation({ space }) {
  const messages = [{ role: "assistant", content: "Veja a EF05MA04." }];
  writeAtomically(space.path("conversas.jsonl"), JSON.stringify({ messages }));
}

function writePlans({ space }) {
  const plan = "Nesta aula trabalhamos a habilidade EF05MA04.";
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const body = `<w:body><w:p><w:r><w:t>${plan}</w:t></w:r></w:p></w:body>`;
  const document = strToU8(`<w:document xmlns:w="${namespace}">${body}</w:document>`);
  writeAtomically(space.path("plano.docx"), [zipSync({ "word/document.xml": document })]);
  writeAtomically(space.path("planos", "aula.txt"), plan);
}

function blocksOf(page, language) {
  const fenced = new RegExp(`^ *\`\`\`${language}\\n([^]*?)^ *\`\`\``, "gm");
  return Array.from(Deno.readTextFileSync(projectPath(page)).matchAll(fenced), ([, code]) => code);
}

/** A page's shell lines, without comments. A loop is unrolled, and a long quotation is one line. */
function linesOf(page) {
  const script = blocksOf(page, "sh").join("")
    .replace(/(^| +)#.*|\\\n */gm, "")
    .replace(/npx -y deno@\S+ task/g, "deno task")
    .replace(
      /^for (\w+) in (.+); do\n([^]*?)^done$/gm,
      (_, name, values, body) =>
        values.split(" ").map((value) => body.replaceAll(`$${name}`, value)).join(""),
    );
  const lines = script.match(/(?:'[^']*'|.)+/g) ?? [];
  return lines.map((line) => line.trim()).filter(Boolean);
}

const matching = (pairs = [], line) => pairs.filter(([pattern]) => pattern.test(line));
const isSkipped = (page, line) =>
  matching([...SKIPPED, ...NOTES[page]?.skipped ?? []], line).length > 0;
/** Any other line runs only by name, so that a new `npm install --global` is never run unseen. */
const isRunnable = (page, line) =>
  line.startsWith("deno task ") || matching(NOTES[page]?.shell, line).length > 0;
const linesToRun = (page) =>
  linesOf(page).filter((line) => isRunnable(page, line) && !isSkipped(page, line));

const OWN_PAGES = PAGES.filter((page) => !RUN_ELSEWHERE[page]);

/** A task is called by its words, in this process where it can be. Any other line needs a shell. */
function runLine(space, line) {
  if (!line.startsWith("deno task ")) {
    const options = { args: ["-ec", line], cwd: space.folder, stdout: "piped", stderr: "piped" };
    return outcomeOf(new Deno.Command("bash", options).spawn());
  }
  expect(line, "has nothing that a shell would expand").toMatch(/^[\p{L}\d ,./:=@_-]+$/u);
  const [task, ...args] = line.split(/ +/).slice(2);
  expect(Object.keys(config.tasks)).toContain(task);
  return space.run(task, ...args);
}

describe("the manual's shell lines", () => {
  it("are each run, or skipped for a reason", () => {
    const unaccounted = OWN_PAGES.flatMap((page) =>
      linesOf(page).filter((line) => !isRunnable(page, line) && !isSkipped(page, line))
        .map((line) => `${page}: ${line}`)
    );
    expect(unaccounted).toEqual([]);
    expect(OWN_PAGES.flatMap(linesToRun).length).toBeGreaterThan(20);
    for (const [page, test] of Object.entries(RUN_ELSEWHERE)) {
      expect(Deno.readTextFileSync(projectPath(test))).toContain(`"${page}"`);
    }
  });

  it("have no note here that matches none of them", () => {
    const stale = Object.entries(NOTES).flatMap(([page, notes]) =>
      Object.values(notes).flat()
        .filter(([pattern]) => !linesOf(page).some((line) => pattern.test(line)))
        .map(([pattern]) => `${page}: ${pattern}`)
    );
    expect(stale).toEqual([]);
  });

  it("name real tasks and flags where they are skipped", async () => {
    using space = createWorkspace();
    const calls = OWN_PAGES.flatMap((page) => linesOf(page).filter((line) => isSkipped(page, line)))
      .flatMap((line) => [...line.matchAll(/deno task ([\w-]+)(.*)/g)]);
    expect(calls.length).toBeGreaterThan(0);
    for (const [line, task, rest] of calls) {
      expect(Object.keys(config.tasks), line).toContain(task);
      const flags = rest.match(/--[\w-]+/g);
      if (!flags || !config.tasks[task].includes("lib/cli/main.ts")) continue;
      const { stdout } = await space.run(task, "--help");
      for (const flag of flags) expect(stdout.match(/--[\w-]+/g), line).toContain(flag);
    }
  });
});

describe.skipIf(lacksRealData)("the manual, followed in an empty folder", () => {
  for (const page of OWN_PAGES.filter((page) => linesToRun(page).length > 0)) {
    it(`${page}: every command succeeds`, async () => {
      using space = createWorkspace({ realData: true });
      hideRawAnswers(space);
      await using api = startApiStandIn(() => "Não.", { key: null });

      Object.assign(space.env, {
        ANTHROPIC_BASE_URL: api.url,
        ANTHROPIC_API_KEY: STAND_IN_KEY,
        OPENAI_BASE_URL: `${api.url}/v1`,
        OPENAI_API_KEY: STAND_IN_KEY,
      });
      for (const line of linesToRun(page)) {
        for (const [, act] of matching(NOTES[page]?.before, line)) await act({ space, api, page });
        const flags = matching(NOTES[page]?.smaller, line).map(([, more]) => more);
        const { code, stdout, stderr } = await runLine(space, [line, ...flags].join(" "));
        expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
      }
      expect(api.violations).toEqual([]);
    }, 300_000);
  }

  it("every TypeScript block runs", async () => {
    using space = createWorkspace({ realData: true });
    hideRawAnswers(space);
    const blocks = PAGES.flatMap((page) => blocksOf(page, "ts"));
    expect(blocks.length).toBeGreaterThan(0);
    const env = { ...environmentWithoutKeys(), ...space.env };
    for (const [index, code] of blocks.entries()) {
      const path = space.path(`block-${index}.ts`);
      writeAtomically(path, code);
      await callInProcess(() => import(pathToFileURL(path).href), space.folder, env);
    }
    expect(exists(space.path("scatter.png"))).toBe(true);
  }, 300_000);
});
