// Joins the page's TypeScript modules into one script. `deno bundle` would need a download.
import { stripTypeScriptTypes } from "node:module";

const IMPORT = /^import\s*(\{[^}]*\})\s*from\s*"(\.[^"]+)";/gm;
const EXPORT = /^export\s+((?:async\s+)?(?:function\*?|const|class)\s+(\w+))/gm;
const COMMENT = /^\s*(?:\/\*\*[^]*?\*\/|\/\/.*)$/gm;
/** Module syntax that is left, and text that would end or swallow a script element. */
const UNSUPPORTED = /^(?:import|export)\b.*|<\/script|<!--/im;

/**
 * A module and all that it imports, as one script in which each keeps its own scope. It takes
 * named imports of relative paths, with no renaming and no cycle, and exported declarations.
 */
export function linkScript(entry: URL): string {
  const names = new Map<string, string>();
  const modules: string[] = [];

  function link(url: URL): string {
    const known = names.get(url.href);
    if (known) return known;
    const name = `module${names.size}`;
    names.set(url.href, name);
    const exported: string[] = [];
    const body = stripTypeScriptTypes(Deno.readTextFileSync(url))
      .replace(COMMENT, "")
      .replace(IMPORT, (_, bindings, path) => `const ${bindings} = ${link(new URL(path, url))};`)
      .replace(EXPORT, (_, declaration, binding) => {
        exported.push(binding);
        return declaration;
      });
    const [unsupported] = UNSUPPORTED.exec(body) ?? [];
    if (unsupported) throw new Error(`${url}: cannot go into a page: ${unsupported}`);
    modules.push(`const ${name} = (() => {\n${body}\nreturn { ${exported.join(", ")} };\n})();`);
    return name;
  }

  link(entry);
  // A browser turns every line ending into \n before it checks the script's hash.
  return modules.join("\n").replace(/\s*[\r\n]/g, "\n");
}
