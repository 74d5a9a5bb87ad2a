// The least that any check of a workspace must do: list every module, and read its abstract, constant and dictionary.
const { readdirSync, readFileSync } = require("node:fs");

let modules = 0;
for (const kind of ["apps", "libs"]) {
  for (const scope of readdirSync(kind)) {
    for (const entry of readdirSync(`${kind}/${scope}/lib`, { withFileTypes: true })) {
      if (!entry.isDirectory() || entry.name.startsWith("_")) continue;
      const folder = `${kind}/${scope}/lib/${entry.name}`;
      for (const name of readdirSync(folder)) {
        if (/\.(abstract\.md|constant\.ts|dictionary\.ts)$/.test(name)) readFileSync(`${folder}/${name}`, "utf8");
      }
      modules++;
    }
  }
}
console.log(modules);
