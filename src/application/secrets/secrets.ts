import { attempt, Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { baseName } from "../../domain/project/paths";
import type { ProjectLayout } from "../../domain/project/project";
import type { Version } from "../../domain/project/shelf";
import { type Credential, credentialsIn, credentialsInEnvironment } from "../../domain/secrets/credentials";
import { Redactor } from "../../domain/secrets/redactor";
import { credentialsInFile, credentialsInNotes } from "../../domain/secrets/secret-texts";
import type { SourceParser } from "../../domain/syntax/source-parser";
import { shortDigest } from "../../domain/text/digest";
import { linesOf, withoutBom } from "../../domain/text/lines";
import type { Lazy } from "../lazy";
import type { FileReader } from "../ports/files";
import type { EnvReader, WindowsText } from "../ports/formats";
import type { Environment } from "../ports/processes";
import type { Projects } from "../project/projects";
import { secretFilesOf } from "./secret-files";

/**
 * Whether a file that was read as UTF-8 is text in another encoding. UTF-16's BOM reads as two U+FFFD.
 * Any other file with a NUL is binary, like a keystore, and is not worth loading a decoder for.
 */
function isOtherEncoding(lossy: string): boolean {
  return lossy.startsWith("\uFFFD\uFFFD") || (lossy.includes("\uFFFD") && !lossy.includes("\0"));
}

/** Knows the credentials in the environment and in the workspace's secret files. It never forgets one. */
export class Secrets {
  // These are `#` fields, so that logging an object that holds this one shows no secret.
  readonly #credentials = new Map<string, Credential>();
  /** The version of each secret file when it was read, or its text if it was too new to have a version. */
  readonly #learned = new Map<string, Version | string>();
  private readonly tooLarge = new Map<string, string>();
  private readonly told = new WeakMap<object, Set<string>>();
  private current?: Redactor;
  private found: string[] = [];
  /** Each `.git` that the last search passed. */
  gitEntries: readonly string[] = [];

  constructor(
    private readonly reader: FileReader,
    private readonly projects: Pick<Projects, "layout" | "latest">,
    env: Environment,
    private readonly envReader: Lazy<EnvReader>,
    private readonly parser: Lazy<SourceParser>,
    private readonly windowsText: Lazy<WindowsText>,
  ) {
    this.learn(credentialsInEnvironment(env));
  }

  /** The secret files that the last search found. */
  get files(): readonly string[] {
    return this.found;
  }

  /** A message for each secret file that is past the limit, so that its values are not known. */
  get warnings(): string[] {
    return [...this.tooLarge.values()];
  }

  /**
   * Changes when a secret file does, or the names of the credentials do, and tells nothing of their values. Undefined
   * while a file is too new to have a version.
   */
  get stamp(): string | undefined {
    if ([...this.#learned.values()].some((version) => typeof version === "string")) return undefined;
    return shortDigest(JSON.stringify([[...this.#learned], [...this.#credentials.values()].map(({ name }) => name)]));
  }

  /** Those `warnings` that this listener has not had yet. */
  newWarnings(listener: object): string[] {
    const told = this.told.get(listener) ?? new Set();
    const news = this.warnings.filter((warning) => !told.has(warning));
    this.told.set(listener, new Set([...told, ...news]));
    return news;
  }

  /** A redactor for the files as they are now. */
  async redactor(): Promise<Redactor> {
    await this.searchEverywhere();
    return this.known;
  }

  /** A redactor for a result that was just read from the workspace. It searches that same snapshot, which is free. */
  async resultRedactor(): Promise<Redactor> {
    await this.searchEverywhere(this.projects.latest);
    return this.known;
  }

  /** Brings `files` and `known` up to date. A repeat costs one look at each folder and each secret file. */
  async searchEverywhere(snapshot?: ProjectLayout): Promise<void> {
    const project = snapshot ?? attempt(() => this.projects.layout());
    // Do not throw if the workspace is gone: a redactor is still needed to mask that very error.
    if (project instanceof Failure) return;
    const { files, gitEntries } = secretFilesOf(project);
    this.found = files;
    this.gitEntries = gitEntries;
    await this.learnFiles(files);
  }

  async learnFiles(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      const learned = this.#learned.get(path);
      if (typeof learned === "object" && this.reader.isUnchanged(path, learned)) continue;
      const version = this.reader.versionOf(path);
      const text = attempt(() => this.reader.readLossy(path, LIMITS.secretFileBytes));
      if (text instanceof Failure && text.code === "file-too-large")
        this.tooLarge.set(path, `${text.message} Its values are not masked where they turn up in other files.`);
      if (typeof text !== "string") continue;
      // Without NULs and undecodable bytes, the ASCII of a file in UTF-16 or CP949 reads as it would in UTF-8.
      // This reading is needed for those files too, since a UTF-8 file with one stray byte looks like CP949.
      if (learned !== text) this.learn(await this.credentialsOf(path, withoutBom(text).replace(/[\0\uFFFD]/g, "")));
      if (isOtherEncoding(text)) await this.learnWindowsText(path);
      this.#learned.set(path, version ?? text);
    }
  }

  /** Excel and Notepad save CP949 or UTF-16, where a value or the name of its column may be Korean. */
  private async learnWindowsText(path: string): Promise<void> {
    const data = attempt(() => this.reader.readBase64(path, LIMITS.secretFileBytes));
    if (typeof data === "string") this.learn(await this.credentialsOf(path, (await this.windowsText()).decode(data)));
  }

  /** A redactor for what has been learned so far. */
  get known(): Redactor {
    this.current ??= new Redactor(this.#credentials.values());
    return this.current;
  }

  learn(credentials: readonly Credential[]): void {
    for (const credential of credentials) {
      const key = credential.reach === "assignment" ? `${credential.name}=${credential.value}` : credential.value;
      if (this.#credentials.has(key)) continue;
      this.#credentials.set(key, credential);
      this.current = undefined;
    }
  }

  private async credentialsOf(path: string, text: string): Promise<Credential[]> {
    const name = baseName(path).toLowerCase();
    try {
      if (name.startsWith(".env")) return await this.credentialsOfEnvFile(text);
      if (name.endsWith(".ts")) {
        const strings = (await this.parser()).details(path, text, "keyedStrings");
        if (strings) return strings.flatMap(({ key, value }) => credentialsIn(key, value, true));
      }
    } catch {
      // A parser's error may quote the file, whose values nothing could mask yet. The plain reading below learns them.
    }
    return credentialsInFile(name, text);
  }

  private async credentialsOfEnvFile(text: string): Promise<Credential[]> {
    const variables = Object.entries((await this.envReader()).parse(text));
    // A key that was commented out is still a key.
    const comments = linesOf(text).filter((line) => line.trimStart().startsWith("#"));
    return [
      ...variables.flatMap(([key, value]) => credentialsIn(key, value, true)),
      ...credentialsInNotes(comments.join("\n")),
    ];
  }
}
