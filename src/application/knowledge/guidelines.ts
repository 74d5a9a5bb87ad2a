import { GUIDELINE_NAMES } from "../../domain/akan/guideline-names";
import { Failure } from "../../domain/failure";
import type { ProjectLayout } from "../../domain/project/project";
import { cleanText } from "../../domain/text/lines";
import { suggest } from "../../domain/text/near-matches";
import { FRAMEWORK_PACKAGE } from "../framework/framework-cli";
import type { FileReader } from "../ports/files";

const INSTALLED = `${FRAMEWORK_PACKAGE}/guidelines`;

function textFiles(name: string): [core: string, whole: string] {
  return [`${INSTALLED}/${name}/core.md`, `${INSTALLED}/${name}/${name}.instruction.md`];
}

/** The installed framework's guidelines where it ships them, since they match the version in use; else ours. */
export class Guidelines {
  constructor(
    private readonly content: FileReader,
    /** Undefined outside a workspace. */
    private readonly openProject: () => ProjectLayout | undefined,
  ) {}

  names(): string[] {
    const project = this.openProject();
    const installed = (project?.list(INSTALLED) ?? [])
      .map(({ name }) => name)
      .filter((name) => !name.startsWith("_") && textFiles(name).some((path) => project?.entry(path)));
    return [...new Set([...GUIDELINE_NAMES, ...installed])].sort();
  }

  show(name: string): string {
    const names = this.names();
    const project = this.openProject();
    const text = names.includes(name)
      ? (project?.strictly(() => this.installed(project, name)) ?? this.content.read(`guidelines/${name}.md`)?.text)
      : undefined;
    if (text === undefined)
      throw new Failure("guideline-unknown", `There is no guideline "${name}".`, { next: suggest(name, names) });
    return cleanText(text);
  }

  private installed(project: ProjectLayout, name: string): string | undefined {
    const folder = `${INSTALLED}/${name}`;
    const [corePath, wholePath] = textFiles(name);
    const core = project.text(corePath);
    if (core === undefined) return project.text(wholePath);
    // Later releases split a long guideline into a core and rule files with frontmatter.
    const rules = project.list(`${folder}/rules`).filter((entry) => entry.name.endsWith(".md"));
    const bodies = rules.map((rule) =>
      cleanText(project.text(`${folder}/rules/${rule.name}`) ?? "").replace(/^---\n.*?\n---\n/s, ""),
    );
    return `${[core, ...bodies].map((part) => part.trim()).join("\n\n")}\n`;
  }
}
