import { attempt, Failure } from "../../domain/failure";
import { baseName, childPath } from "../../domain/project/paths";
import { type Credential, credentialsIn, credentialsInText } from "../../domain/secrets/credentials";
import { isDenied } from "../../domain/secrets/denied-paths";
import { Redactor } from "../../domain/secrets/redactor";
import type { SourceParser } from "../../domain/syntax/outline";
import { withoutBom } from "../../domain/text/lines";
import type { Lazy } from "../lazy";
import type { FileReader } from "../ports/files";
import type { EnvReader } from "../ports/formats";
import type { Environment } from "../ports/processes";

/** Other people's files and caches. Their certificates and test keys are no secrets. */
const FOREIGN = "node_modules .git .akan .next .turbo .cache .gradle .venv venv Pods".split(" ");
/** Folders of source and assets, which hold most of a workspace's files and seldom a secret one. */
const BULKY = "dist lib page ui public common webkit srvkit android ios local".split(" ");
const USUAL_DEPTH = 5;

function isUsualPlace(folder: string): boolean {
  const isScope = /^(apps|libs|pkgs)\/[^/]+$/.test(folder);
  return folder.split("/").length <= USUAL_DEPTH && (isScope || !BULKY.includes(baseName(folder)));
}

/** Knows the credentials in the environment and in the workspace's secret files. It never forgets one. */
export class Secrets {
  private readonly credentials = new Map<string, Credential>();
  private readonly learnedTexts = new Map<string, string>();
  private current?: Redactor;
  private found?: string[];

  constructor(
    private readonly reader: FileReader,
    env: Environment,
    private readonly envReader: Lazy<EnvReader>,
    private readonly parser: Lazy<SourceParser>,
  ) {
    for (const [name, value = ""] of Object.entries(env)) this.learn(credentialsIn(name, value, false));
  }

  /** The secret files that the last whole search found. */
  get files(): readonly string[] {
    return this.found ?? [];
  }

  /** A redactor for the files as they are now: those in the usual places, and those that a whole search has found. */
  async redactor(): Promise<Redactor> {
    await this.learnFiles([...this.secretFiles("", isUsualPlace), ...this.files]);
    return this.known;
  }

  /** Looks in every folder, which is too slow for start-up. */
  async searchEverywhere(): Promise<void> {
    this.found = this.secretFiles("", () => true);
    await this.learnFiles(this.found);
  }

  /** As `redactor`, with a whole search the first time. */
  async thoroughRedactor(): Promise<Redactor> {
    if (this.found) return this.redactor();
    await this.searchEverywhere();
    return this.known;
  }

  async learnFiles(paths: readonly string[]): Promise<void> {
    for (const path of new Set(paths)) {
      const text = attempt(() => this.reader.readLossy(path));
      if (typeof text !== "string" || this.learnedTexts.get(path) === text) continue;
      // Credentials are ASCII, so they are found in any encoding; UTF-16 only puts a NUL beside each character.
      this.learn(await this.credentialsOf(path, withoutBom(text).replace(/[\0\uFFFD]/g, "")));
      this.learnedTexts.set(path, text);
    }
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

  private secretFiles(folder: string, isWanted: (folder: string) => boolean): string[] {
    const entries = attempt(() => this.reader.list(folder));
    return (entries instanceof Failure ? [] : entries).flatMap(({ name, kind, isLink }) => {
      const path = childPath(folder, name);
      if (kind === "file") return isDenied(path) ? [path] : [];
      // `secrets` may be a link to a folder elsewhere; a link inside it could lead back up.
      const isSearched =
        (isDenied(path) && !(isLink && isDenied(folder))) || (!isLink && !FOREIGN.includes(name) && isWanted(path));
      return kind === "folder" && isSearched ? this.secretFiles(path, isWanted) : [];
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
