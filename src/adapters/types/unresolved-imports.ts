import type { StringLiteralLikeNode } from "typescript-native/ast";
import type { Program } from "typescript-native/async";
import { addTo } from "../../domain/groups";

/** Of the given files, those that import something unresolved, directly or through other files that `isOwn` accepts. */
export async function restingOnUnresolved(
  program: Program,
  fileNames: readonly string[],
  known: ReadonlySet<string>,
  isOwn: (fileName: string) => boolean,
): Promise<Set<string>> {
  const resting = new Set(known);
  const importers = new Map<string, string[]>(fileNames.map((name) => [name, []]));
  // The map grows while it is walked.
  for (const name of importers.keys()) {
    const file = resting.has(name) ? undefined : await program.getSourceFile(name);
    const modules = await Promise.all(
      (file?.imports ?? []).map((specifier) =>
        program.getResolvedModuleFromModuleSpecifier(specifier as StringLiteralLikeNode, name),
      ),
    );
    if (modules.some((module) => !module?.resolvedFileName)) resting.add(name);
    else {
      for (const target of modules.flatMap((module) => module?.resolvedFileName ?? []).filter(isOwn))
        addTo(importers, target, name);
    }
  }
  for (const name of resting) for (const importer of importers.get(name) ?? []) resting.add(importer);
  return resting;
}
