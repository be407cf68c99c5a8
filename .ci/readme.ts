// Fails if a README is not what `site --readme` would write. With --write, writes it.
import { readmeFiles } from "../lib/site/readme.ts";
import { siteRounds } from "../lib/site/rounds.ts";

const files = await readmeFiles(".", await siteRounds({}));
for (const [path, text] of files) {
  if (Deno.args.includes("--write")) Deno.writeTextFileSync(path, text);
  else if (Deno.readTextFileSync(path) !== text) {
    console.error(`${path} is stale. Run: deno task site --readme`);
    Deno.exitCode = 1;
  }
}
