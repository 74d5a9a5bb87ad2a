import { frameworkVersion, isOlderVersion, predatesRelease3 } from "../akan/framework-version";
import type { Project } from "../project/project";
import type { Severity } from "./diagnostic";

/** `error` from `release` on, when the framework refuses to boot with the mistake, and `warning` before it. */
export function errorFrom(project: Project, release: string): Severity {
  const version = (frameworkVersion(project) ?? "3.0.0").replace(/-.*/, "");
  return predatesRelease3(project) || isOlderVersion(version, release) ? "warning" : "error";
}

/** Since this release, the server refuses to boot with one name for two things. */
export const UNIQUE_NAMES_SINCE = "3.1.1";
