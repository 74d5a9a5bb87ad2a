import { hasPart, type ModuleAddress, partPath, type Scope, scopeAlias } from "../akan/module";
import { attempt, Failure } from "../failure";
import type { Project } from "../project/project";
import { CodeStyle } from "./code-style";

const SAMPLED_MODULES = 20;

/** The habits of a place in the workspace, for code that has no file of its own yet. */
export class Dialect {
  constructor(
    readonly style: CodeStyle,
    /** Before 3.0 the framework was `@akanjs/*`, and a scope `@<name>`. */
    readonly isEarly: boolean,
    readonly languages: readonly string[],
  ) {}

  /** Learned from the module itself, else from the nearest that can be read. */
  static near(project: Project, module: ModuleAddress): Dialect {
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
        return new Dialect(CodeStyle.of(project.text(path) ?? "", outline), isEarly, outline.dictionary.languages);
      }
    }
    return new Dialect(new CodeStyle(), false, ["en", "ko"]);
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
