import { frameworkVersion, isOlderVersion, predatesRelease3 } from "../akan/framework-version";
import { hasPart, type ModuleAddress, partPath, type Scope, scopeAlias } from "../akan/module";
import { attempt, Failure } from "../failure";
import type { Project } from "../project/project";
import { CodeStyle } from "./code-style";

const SAMPLED_MODULES = 20;

/** The code style, framework release and languages of a part of the workspace, for writing new files there. */
export class Dialect {
  constructor(
    readonly style: CodeStyle,
    /** Before 3.0 the framework was `@akanjs/*`, and a scope `@<name>`. */
    readonly isEarly: boolean,
    readonly languages: readonly string[],
    /** The workspace's release of the framework, where it names one. */
    private readonly release?: string,
  ) {}

  /** Learned from the module itself, else from the nearest that can be read. */
  static near(project: Project, module: ModuleAddress): Dialect {
    const release = predatesRelease3(project) ? "0.0.0" : frameworkVersion(project);
    for (const places of [
      () => [module],
      ...[module.scope, ...project.scopes].map((scope) => () => project.addressesIn(scope)),
    ]) {
      for (const address of places().slice(0, SAMPLED_MODULES)) {
        const found = project.moduleAt(address);
        const path = partPath(address, "dictionary");
        const outline = found && hasPart(found, "dictionary") ? attempt(() => project.outline(path)) : undefined;
        if (!outline || outline instanceof Failure || !outline.dictionary?.languages) continue;
        const isEarly = outline.imports.some(({ source }) => source.startsWith("@akanjs/"));
        return new Dialect(
          CodeStyle.of(project.text(path) ?? "", outline),
          isEarly,
          outline.dictionary.languages,
          release,
        );
      }
    }
    return new Dialect(new CodeStyle(), false, ["en", "ko"], release);
  }

  /** A workspace that names no release is taken to be on 3.0. A prerelease counts as its release. */
  isAtLeast(release: string): boolean {
    return !this.isEarly && !isOlderVersion((this.release ?? "3.0.0").replace(/-.*/, ""), release);
  }

  framework(entry: string): string {
    return `${this.isEarly ? "@akanjs" : "akanjs"}/${entry}`;
  }

  scope(scope: Scope, entry?: string): string {
    return (this.isEarly ? `@${scope.name}` : scopeAlias(scope)) + (entry ? `/${entry}` : "");
  }

  /** The folder that holds a scope's guards. */
  get guardFolder(): string {
    return this.isEarly ? "nest" : "srvkit";
  }

  /** Where `Public` and `None` come from. */
  get guardSource(): string {
    return this.framework(this.isEarly ? "nest" : "signal");
  }
}

/** Our templates are those of 3.0, and would not work on an earlier release. */
export function requireRelease3(dialect: Dialect, what: string): void {
  if (dialect.isAtLeast("3.0.0")) return;
  throw new Failure("workspace-predates-3", `This workspace predates Akan 3.0, so ${what} cannot be created in it.`, {
    next: "Create it with the framework's own CLI, or upgrade. Workflows that edit existing files work here.",
  });
}
