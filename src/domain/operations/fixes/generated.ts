import { libsOf } from "../../akan/dependencies";
import { predatesRelease3 } from "../../akan/framework-version";
import { syncedModules } from "../../akan/freshness";
import type { Scope } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import { requireScope } from "../../project/name-lookup";
import { entryFiles } from "../generated/entry-files";
import { extensionFiles } from "../generated/extension-files";
import { LIB_FILES } from "../generated/lib-files";
import { ScopeContents } from "../generated/scope-contents";
import { APP_INPUT } from "../input-spec";
import { defineOperation } from "../operation";
import { requirePlainName } from "../targets";

/** Writes what the framework's sync would, for a workspace that does not have the framework installed. */
function writeGeneratedFiles(draft: Draft, scope: Scope): void {
  const { project } = draft;
  const modules = syncedModules(project, scope);
  for (const { name } of modules) requirePlainName("module", name);
  if (predatesRelease3(project) || (modules[0] && Dialect.near(project, modules[0]).isEarly)) {
    throw new Failure(
      "repair-generated-unsupported",
      `${scope.name} predates Akan 3.0, whose generated files would not work there.`,
      {
        next: `Run the framework's own: akan sync ${scope.name}`,
      },
    );
  }
  const libs = libsOf(project, scope).map((lib) => ({ scope: lib, modules: syncedModules(project, lib) }));
  const contents = new ScopeContents(scope, modules, libs);
  const files: [string, string][] = [
    ...Object.entries(LIB_FILES).map(([name, render]): [string, string] => [`lib/${name}.ts`, render(contents)]),
    ...extensionFiles(contents),
    ...entryFiles(draft.project, contents),
  ];
  for (const [path, text] of files) {
    if (draft.project.text(`${scope.path}/${path}`) !== text) draft.write(`${scope.path}/${path}`, text);
  }
}

export const repairGenerated = defineOperation({
  name: "repair-generated",
  inputs: { app: APP_INPUT },
  build: (draft, { app }) => writeGeneratedFiles(draft, requireScope(draft.project, app)),
});
