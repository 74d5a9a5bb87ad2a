import { GUIDELINE_NAMES } from "../../domain/akan/guideline-names";
import { Failure } from "../../domain/failure";
import type { FileView } from "../../domain/project/file-view";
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
    private readonly openView: () => FileView | undefined,
  ) {}

  names(): string[] {
    const view = this.openView();
    const installed = (view?.list(INSTALLED) ?? [])
      .map(({ name }) => name)
      .filter((name) => !name.startsWith("_") && textFiles(name).some((path) => view?.entry(path)));
    return [...new Set([...GUIDELINE_NAMES, ...installed])].sort();
  }

  show(name: string): string {
    const names = this.names();
    const text = names.includes(name)
      ? (this.installed(name) ?? this.content.read(`guidelines/${name}.md`)?.text)
      : undefined;
    if (text === undefined)
      throw new Failure("guideline-unknown", `There is no guideline "${name}".`, { next: suggest(name, names) });
    return cleanText(text);
  }

  private installed(name: string): string | undefined {
    const view = this.openView();
    const folder = `${INSTALLED}/${name}`;
    const [corePath, wholePath] = textFiles(name);
    const core = view?.text(corePath);
    if (!view || core === undefined) return view?.text(wholePath);
    // Later releases split a long guideline into a core and rule files with frontmatter.
    const rules = view.list(`${folder}/rules`).filter((entry) => entry.name.endsWith(".md"));
    const bodies = rules.map((rule) =>
      cleanText(view.text(`${folder}/rules/${rule.name}`) ?? "").replace(/^---\n.*?\n---\n/s, ""),
    );
    return `${[core, ...bodies].map((part) => part.trim()).join("\n\n")}\n`;
  }
}
