import { attempt, Failure } from "../../domain/failure";
import { type Credential, credentialsIn, credentialsInText } from "../../domain/secrets/credentials";
import { isDenied } from "../../domain/secrets/denied-paths";
import { Redactor } from "../../domain/secrets/redactor";
import { withoutBom } from "../../domain/text/lines";
import { baseName, childPath } from "../../domain/workspace/paths";
import type { FileReader } from "../ports/files";
import type { EnvReader } from "../ports/formats";
import type { Environment } from "../ports/processes";
import type { SourceParser } from "../ports/source-parser";
import type { Lazy } from "../workspace/workspace-reader";

/** Folders of source and assets, which hold most of a workspace's files and none of its secret ones. */
const UNSEARCHED = "node_modules .git .akan dist lib page ui public common webkit srvkit android ios local".split(" ");
const SEARCH_DEPTH = 5;

/** Knows the credentials in the environment and in the workspace's secret files. It never forgets one. */
export class Secrets {
  private readonly credentials = new Map<string, Credential>();
  private readonly learnedTexts = new Map<string, string>();
  private current?: Redactor;

  constructor(
    private readonly files: FileReader,
    env: Environment,
    private readonly envReader: Lazy<EnvReader>,
    private readonly parser: Lazy<SourceParser>,
  ) {
    for (const [name, value = ""] of Object.entries(env)) this.learn(credentialsIn(name, value, false));
  }

  /** A redactor for the files as they are now, and for any further secret files that the caller has seen. */
  async redactor(furtherPaths: readonly string[] = []): Promise<Redactor> {
    for (const path of [...this.secretFiles("", 0), ...furtherPaths]) {
      const text = attempt(() => this.files.readLossy(path));
      if (typeof text !== "string" || this.learnedTexts.get(path) === text) continue;
      // Credentials are ASCII, so they are found in any encoding; UTF-16 only puts a NUL beside each character.
      this.learn(await this.credentialsOf(path, withoutBom(text).replace(/[\0\uFFFD]/g, "")));
      this.learnedTexts.set(path, text);
    }
    return this.known;
  }

  /** A redactor for what has been learned so far. */
  get known(): Redactor {
    this.current ??= new Redactor([...this.credentials.values()]);
    return this.current;
  }

  learn(credentials: readonly Credential[]): void {
    for (const credential of credentials) {
      const key = credential.isWeak ? `${credential.name}=${credential.value}` : credential.value;
      if (this.credentials.has(key)) continue;
      this.credentials.set(key, credential);
      this.current = undefined;
    }
  }

  private secretFiles(folder: string, depth: number): string[] {
    const entries = attempt(() => this.files.list(folder));
    return (entries instanceof Failure ? [] : entries).flatMap(({ name, kind, isLink }) => {
      const path = childPath(folder, name);
      if (kind === "file") return isDenied(path) ? [path] : [];
      const isSearched = isDenied(path) || (!isLink && !UNSEARCHED.includes(name));
      return kind === "folder" && isSearched && depth < SEARCH_DEPTH ? this.secretFiles(path, depth + 1) : [];
    });
  }

  private async credentialsOf(path: string, text: string): Promise<Credential[]> {
    const name = baseName(path).toLowerCase();
    if (name.startsWith(".env")) {
      const variables = Object.entries((await this.envReader()).parse(text));
      // A key that was commented out is still a key.
      const comments = text.split("\n").filter((line) => line.trimStart().startsWith("#"));
      return [
        ...variables.flatMap(([key, value]) => credentialsIn(key, value, true)),
        ...credentialsInText(comments.join("\n")).filter(({ name }) => name !== "secret"),
      ];
    }
    const parser = name.endsWith(".ts") ? await this.parser() : undefined;
    const strings = parser && attempt(() => parser.details(path, text, "keyedStrings"));
    return Array.isArray(strings)
      ? strings.flatMap(({ key, value }) => credentialsIn(key, value, true))
      : credentialsInText(text);
  }
}
