// Where a page lies under `page/`, and which address that gives it.

import type { Scope } from "../../akan/module";
import { Failure } from "../../failure";
import { isWithin } from "../../project/paths";
import type { Project } from "../../project/project";
import { sourceFilesIn, sourceFolders } from "../../project/source-files";
import { invalidInput } from "../inputs";
import { isFreeArgumentName } from "./arguments";

const SEGMENT = /^(\[[a-z][A-Za-z0-9]*\]|\([a-z][\w-]*\)|[\p{L}\p{N}][\p{L}\p{N}_-]*)$/u;

export function parameterNames(segments: readonly string[]): string[] {
  return segments.flatMap((segment) => (segment.startsWith("[") ? [segment.slice(1, -1)] : []));
}

/** The folders of a path such as `/customers/[customerId]/orders`. */
export function segmentsOf(path: string): string[] {
  const segments = path.split("/").filter(Boolean);
  const wrong = segments.find((segment) => !SEGMENT.test(segment));
  if (wrong !== undefined)
    throw invalidInput(`"${wrong}" cannot be a part of a page's path.`, "Use a word, a [parameter] or a (group).");
  const names = parameterNames(segments);
  const taken = names.find((name, at) => name === "lang" || !isFreeArgumentName(name) || names.indexOf(name) < at);
  if (taken) throw invalidInput(`"${taken}" cannot name a parameter of this page: the name is in use.`);
  return segments;
}

/** Groups are no part of an address, and the name of a parameter makes no difference to it. */
function addressOf(segments: readonly string[]): string {
  return segments
    .filter((segment) => !segment.startsWith("(") && segment !== "_index")
    .map((segment) => (segment.startsWith("[") ? "[]" : segment.normalize()))
    .join("/");
}

/** Refuses where a file already answers the address. */
export function requireFreeRoute(project: Project, scope: Scope, segments: readonly string[]): void {
  const top = `${scope.path}/page`;
  const wanted = addressOf(segments);
  const taken = sourceFolders(project, scope.path)
    .filter((folder) => isWithin(top, folder))
    .flatMap((folder) => sourceFilesIn(project, scope, folder))
    .find(
      (path) => path.endsWith(".tsx") && addressOf(path.slice(top.length + 1, -".tsx".length).split("/")) === wanted,
    );
  if (taken) throw new Failure("primitive-file-exists", `${taken} already answers that address.`, { path: taken });
}
