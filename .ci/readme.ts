// Fails if a README is not what `site --readme` would write.
import { readmeFiles } from "../lib/site/readme.ts";
import { readSite } from "../lib/site/rounds.ts";

for (const [path, text] of await readmeFiles(".", await readSite({}))) {
  if (Deno.readTextFileSync(path) === text) continue;
  console.error(`${path} is stale. Run: deno task site --readme`);
  Deno.exitCode = 1;
}
