import type { JsonObject } from "../json";
import { objectAt, stringAt } from "../json";
import type { ProjectLayout } from "../project/project";
import { SCOPE_CONFIG } from "./conventions";

/** The versions that a `package.json` asks for, by package. */
export function declaredPackages(manifest: unknown): JsonObject {
  return { ...objectAt(manifest, "devDependencies"), ...objectAt(manifest, "dependencies") };
}

/** As the root `package.json` writes it, so it may be a range. */
export function declaredFrameworkVersion(project: ProjectLayout): string | undefined {
  const declared = declaredPackages(project.json("package.json"));
  return stringAt(declared, "akanjs") ?? stringAt(declared, "@akanjs/devkit");
}

function installedFrameworkVersion(project: ProjectLayout): string | undefined {
  return stringAt(project.json("node_modules/akanjs/package.json"), "version");
}

const VERSION = /(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:-([\w.-]+))?/;

/** The installed version, else the lowest that the declared range allows. */
export function frameworkVersion(project: ProjectLayout): string | undefined {
  const written = installedFrameworkVersion(project) ?? declaredFrameworkVersion(project) ?? "";
  // A tag, a path or a URL names no version, whatever digits it holds.
  const match = /^(npm:akanjs@|workspace:)?[\s^~>=v]*\d/.test(written) ? VERSION.exec(written) : undefined;
  if (!match) return undefined;
  const [, major, minor = "0", patch = "0", prerelease] = match;
  return `${major}.${minor}.${patch}${prerelease ? `-${prerelease}` : ""}`;
}

/** The installed version, else the declared one unless that is a range. It is safe to put into a command. */
export function exactFrameworkVersion(installed: unknown, manifest: unknown): string | undefined {
  const version = stringAt(installed, "version") ?? stringAt(declaredPackages(manifest), "akanjs") ?? "";
  return /^\d+\.\d+\.\d+(-[\w.-]+)?$/.test(version) ? version : undefined;
}

export function isVersion(text: string): boolean {
  return /^v?\d+\.\d+/.test(text);
}

export function isOlderVersion(left: string, right: string): boolean {
  const [a, b] = [VERSION.exec(left) ?? [], VERSION.exec(right) ?? []];
  for (const part of [1, 2, 3]) {
    const difference = Number(a[part] ?? 0) - Number(b[part] ?? 0);
    if (difference !== 0) return difference < 0;
  }
  // A prerelease comes before its release.
  return a[4] !== undefined && (b[4] === undefined || a[4].localeCompare(b[4], "en", { numeric: true }) < 0);
}

/** Whether the workspace names an earlier release, or imports the framework by its earlier name, `@akanjs/*`. */
export function predatesRelease3(project: ProjectLayout): boolean {
  if (/^[0-2]\./.test(frameworkVersion(project) ?? "")) return true;
  const [scope] = project.scopes;
  return scope !== undefined && /["']@akanjs\/config["']/.test(project.text(`${scope.path}/${SCOPE_CONFIG}`) ?? "");
}
