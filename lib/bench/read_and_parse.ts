// The floor that scoring is measured against: it reads a folder's raw answers and parses them.
const [folder = "."] = Deno.args;
let records = 0;
for (const { name } of Deno.readDirSync(folder)) {
  if (!name.startsWith("brutos-")) continue;
  for (const line of Deno.readTextFileSync(`${folder}/${name}`).split("\n")) {
    if (line && JSON.parse(line)) records++;
  }
}
console.log(records);
