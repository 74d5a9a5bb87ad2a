// The least that any check of a workspace must do: list every module, and read its abstract, constant and dictionary.
// With --parse it also parses the two sources, in the parser's fastest way, and looks at nothing.
const { readdirSync, readFileSync } = require("node:fs");

const parser = process.argv[2] === "--parse" && require("oxc-parser");
let modules = 0;
for (const kind of ["apps", "libs"]) {
  for (const scope of readdirSync(kind)) {
    for (const entry of readdirSync(`${kind}/${scope}/lib`, { withFileTypes: true })) {
      if (!entry.isDirectory() || entry.name.startsWith("_")) continue;
      const folder = `${kind}/${scope}/lib/${entry.name}`;
      for (const name of readdirSync(folder)) {
        if (!/\.(abstract\.md|constant\.ts|dictionary\.ts)$/.test(name)) continue;
        const text = readFileSync(`${folder}/${name}`, "utf8");
        if (parser && name.endsWith(".ts")) parser.parseSync(name, text, { rawTransfer: true });
      }
      modules++;
    }
  }
}
console.log(modules);
