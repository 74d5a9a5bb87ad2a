import { join } from "node:path";
import { build } from "esbuild";

/** Imports what the project's TypeScript files export, for a script that Node runs as it is. */
export async function loadTypeScript(...paths) {
  const root = join(import.meta.dirname, "..");
  const { outputFiles } = await build({
    stdin: { contents: paths.map((path) => `export * from "./${path}";`).join("\n"), resolveDir: root },
    bundle: true,
    format: "esm",
    platform: "node",
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}
