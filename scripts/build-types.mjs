// Writes the declarations that the library's entry reaches, and no others.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";

export function buildTypes(root, entry, outdir) {
  // `import` would first scan all of the compiler for its exports, which takes longer than loading it.
  const ts = createRequire(import.meta.url)("typescript");
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const options = {
    ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
    noEmit: false,
    declaration: true,
    emitDeclarationOnly: true,
    // Checking is the job of `tsc`.
    noCheck: true,
    types: [],
  };
  const resolve = (specifier, from) =>
    specifier.startsWith(".") ? ts.resolveModuleName(specifier, from, options, ts.sys).resolvedModule : undefined;
  // No shipped declaration names a package or what an `import()` call loads, so reading those would only cost time.
  const host = {
    ...ts.createCompilerHost(options),
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    resolveModuleNameLiterals: (names, from) =>
      names.map(({ text, parent }) => ({
        resolvedModule: ts.isCallExpression(parent) ? undefined : resolve(text, from),
      })),
  };
  const program = ts.createProgram([join(root, entry)], options, host);

  const reached = new Set(program.getRootFileNames());
  for (const file of reached) {
    let text;
    const { diagnostics } = program.emit(program.getSourceFile(file), (_, declarations) => {
      text = declarations;
    });
    if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, host));
    for (const { fileName: specifier } of ts.preProcessFile(text).importedFiles) {
      const target = resolve(specifier, file)?.resolvedFileName;
      if (!target) throw new Error(`The library's types reach ${file}, which needs "${specifier}". Users lack that.`);
      reached.add(target);
      // `nodenext` resolution wants the whole file name.
      const isFolder = target.endsWith("/index.ts") && !specifier.endsWith("/index");
      text = text.replaceAll(`"${specifier}"`, `"${specifier}${isFolder ? "/index" : ""}.js"`);
    }
    const output = join(outdir, relative(join(root, "src"), file)).replace(/\.ts$/, ".d.ts");
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, text);
  }
}
