import { type PathPolicy, refusalOf } from "../../../domain/agent/path-policy";
import type { Guide, Skill } from "../../../domain/agent/system-prompt";
import { attempt, describeError, Failure } from "../../../domain/failure";
import { isObject, stringAt } from "../../../domain/json";
import { baseName, childPath } from "../../../domain/project/paths";
import type { Redactor } from "../../../domain/secrets/redactor";
import { clip } from "../../../domain/text/clip";
import { cleanText } from "../../../domain/text/lines";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { YamlReader } from "../../ports/formats";

const GUIDE_NAMES = ["AGENTS.override.md", "AGENTS.md", "CLAUDE.md"];
const SKILL_FILE = "SKILL.md";
const SKILL_DEPTH = 4;
const DESCRIPTION_LENGTH = 1024;

/** Reads the guides and skills that the agent starts with. What cannot be read becomes a warning. */
export class BriefingReader {
  readonly warnings: string[] = [];
  /** Each skill's folder, and its file where that links elsewhere. */
  readonly skillPlaces: string[] = [];

  /** A workspace's files pass `policy`, so a guide that links to a secret or out of the workspace is not loaded. */
  constructor(
    private readonly files: FileReader,
    private readonly home: FileReader,
    private readonly content: FileReader,
    private readonly yaml: Lazy<YamlReader>,
    private readonly policy: PathPolicy,
  ) {}

  guides(boundary: string): Guide[] {
    const { files, home } = this;
    const places: [FileReader, string][] = [
      [home, ""],
      ...[...new Set(["", boundary])].map((folder): [FileReader, string] => [files, folder]),
    ];
    return places.flatMap(([reader, folder]) => {
      const path = GUIDE_NAMES.map((name) => childPath(folder, name)).find((known) => reader.kindOf(known) === "file");
      const text = path && this.read(reader, path);
      return path && text ? [{ path: reader === home ? `The user's own ${path}` : path, text }] : [];
    });
  }

  /** Of skills with the same name, the workspace's wins over the user's, and the user's over the built-in one. */
  async skills(redactor: Redactor): Promise<Skill[]> {
    const { files, home } = this;
    const byName = new Map(this.ownSkills().map((skill) => [skill.name, skill]));
    for (const [reader, top] of [
      [home, "skills"],
      [files, ".akan/code/skills"],
    ] as const) {
      for (const folder of this.skillFolders(reader, top, 0)) {
        const skill = await this.readSkill(reader, folder, redactor);
        if (!skill) continue;
        byName.set(skill.name, skill);
        this.skillPlaces.push(reader.absolute(reader.realPath(folder)), skill.path);
      }
    }
    return [...byName.values()];
  }

  /** Read from `skills.json`: starting the YAML parser would take a tenth of the time to the first request. */
  private ownSkills(): Skill[] {
    const { content } = this;
    this.skillPlaces.push(content.absolute("skills"));
    const descriptions: Record<string, string> = JSON.parse(content.read("skills.json")?.text ?? "{}");
    return Object.entries(descriptions).map(([name, description]) => {
      return { name, description, path: content.absolute(`skills/${name}/${SKILL_FILE}`), isManual: false };
    });
  }

  private skillFolders(reader: FileReader, folder: string, depth: number): string[] {
    const entries = this.orWarn(folder, () => reader.list(folder)) ?? [];
    if (depth > 0 && entries.some(({ name }) => name === SKILL_FILE)) return [folder];
    const inner =
      depth < SKILL_DEPTH
        ? entries.filter(({ kind, name }) => kind === "folder" && name !== "node_modules" && !name.startsWith("."))
        : [];
    return inner.flatMap(({ name }) => this.skillFolders(reader, `${folder}/${name}`, depth + 1));
  }

  private async readSkill(reader: FileReader, folder: string, redactor: Redactor): Promise<Skill | undefined> {
    const path = `${folder}/${SKILL_FILE}`;
    const text = this.read(reader, path);
    if (text === undefined) return undefined;
    const yaml = await this.yaml();
    return this.orWarn(reader.absolute(path), () => {
      const fields = yaml.parse(/^\s*---[ \t]*\n(.*?)\n---[ \t]*(\n|$)/s.exec(text)?.[1] ?? "");
      const description = redactor.value(stringAt(fields, "description"))?.replace(/\s+/g, " ").trim();
      if (!description) throw new Failure("skill-invalid", "Its frontmatter has no description.");
      return {
        name: (stringAt(fields, "name") ?? baseName(folder)).normalize(),
        description: clip(description, DESCRIPTION_LENGTH),
        path: reader.absolute(reader.realPath(path)),
        isManual: isObject(fields) && fields["disable-model-invocation"] === true,
      };
    });
  }

  private read(reader: FileReader, path: string): string | undefined {
    return this.orWarn(path, () => {
      const refusal =
        reader === this.files &&
        refusalOf(this.policy, reader.absolute(path), reader.absolute(reader.realPath(path)), "read");
      if (refusal) throw refusal;
      return cleanText(reader.read(path)?.text ?? "").normalize();
    });
  }

  private orWarn<T>(path: string, work: () => T): T | undefined {
    const result = attempt(work);
    if (!(result instanceof Failure)) return result;
    this.warnings.push(`${path} was not loaded. ${describeError(result)}`);
    return undefined;
  }
}
