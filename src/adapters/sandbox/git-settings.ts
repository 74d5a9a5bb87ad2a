import { renameSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Environment, Processes } from "../../application/ports/processes";
import { listingsOfRewrites } from "../../domain/agent/sandbox/tree-rewrites";
import { isWithin } from "../../domain/project/paths";
import { DENIED_GLOBS, isDenied } from "../../domain/secrets/denied-paths";
import { textOrEmpty } from "./look-up";

/** Who commits, and how. The sections that can hold a token (`url`, `http`, `credential` …) are not among them. */
const KEPT =
  /^((user|author|committer|init|safe|alias|commit|tag|gpg|diff|merge|rebase|pull|status|log|filter|i18n)\.|core\.(autocrlf|eol|safecrlf|quotepath|precomposeunicode|whitespace|hookspath)$)/;
const GIT_MS = 30_000;

const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

function configText(settings: readonly (readonly [string, string])[]): string {
  return settings
    .map(([key, value]) => {
      const [, section, subsection, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/s.exec(key) ?? [];
      return `[${section}${subsection === undefined ? "" : ` ${quoted(subsection)}`}]\n\t${name} = ${quoted(value)}\n`;
    })
    .join("");
}

/** Git's patterns have no braces. */
function withoutBraces(glob: string): string[] {
  const [group, options] = /\{(.*?)\}/.exec(glob) ?? [];
  return group && options ? options.split(",").flatMap((option) => withoutBraces(glob.replace(group, option))) : [glob];
}

/** The user's git settings as the sandbox gets them: no credentials, and no secret file added, cleaned or shown. */
export class GitSettings {
  readonly file: string;
  hooksPath?: string;
  private ownExcludes = "";

  constructor(
    private readonly processes: Processes,
    private readonly env: Environment,
    private readonly workspace: string,
    private readonly folder: string,
  ) {
    this.file = `${folder}/gitconfig`;
  }

  async write(home: string): Promise<void> {
    const fields = (await this.git("config", "--list", "--show-scope", "-z")).split("\0");
    const settings = fields.flatMap((scope, at) => {
      const [key = "", ...lines] = at % 2 === 0 ? (fields[at + 1]?.split("\n") ?? []) : [];
      return key ? [{ scope, key, value: lines.length > 0 ? lines.join("\n") : "true" }] : [];
    });
    const pathAt = (wanted: string): string | undefined =>
      settings.findLast(({ key }) => key === wanted)?.value.replace(/^~(?=\/)/, () => home);
    const ownFile = (key: string, name: string): string =>
      textOrEmpty(
        resolve(this.workspace, pathAt(key) ?? `${this.env.XDG_CONFIG_HOME || `${home}/.config`}/git/${name}`),
      );
    this.hooksPath = pathAt("core.hookspath");
    this.ownExcludes = ownFile("core.excludesfile", "ignore");
    const undiffed = DENIED_GLOBS.flatMap(withoutBraces).map((glob) => `${glob} -diff\n`);
    writeFileSync(`${this.folder}/attributes`, `${ownFile("core.attributesfile", "attributes")}\n${undiffed.join("")}`);
    const kept = settings.filter(({ scope, key }) => scope === "global" && KEPT.test(key));
    writeFileSync(
      this.file,
      configText([
        // Git would write a Korean path in octal escapes, which no file tool takes.
        ["core.quotePath", "false"],
        ...kept.map(({ key, value }) => [key, value] as const),
        ["core.excludesFile", `${this.folder}/ignore`],
        ["core.attributesFile", `${this.folder}/attributes`],
        // Maintenance stays in the foreground, since whatever git leaves running is killed when git exits.
        ["gc.autoDetach", "false"],
        ["maintenance.autoDetach", "false"],
        // Branch tracking is stored in the read-only config, and a checkout that fails to store it stops half-way.
        ["branch.autoSetupMerge", "false"],
      ]),
    );
  }

  /** The secret files of a repository that starts above the workspace, as paths below `top`. Ignored folders are not searched. */
  async secretsBeside(top: string): Promise<string[]> {
    if (top === this.workspace) return [];
    const list = (...kinds: string[]): Promise<string> =>
      this.git("-C", top, "ls-files", "-z", "--others", "--exclude-standard", ...kinds);
    const listings = await Promise.all([list("--cached"), list("--ignored", "--directory")]);
    const paths = listings.flatMap((listing) => listing.split("\0")).map((path) => path.replace(/\/$/, ""));
    return paths.filter((path) => isDenied(path) && !isWithin(this.workspace, `${top}/${path}`));
  }

  /** The files that a git command would rewrite if it moves the whole working tree, as paths below the top. */
  async rewrittenBy(args: readonly string[]): Promise<string[]> {
    const listed = listingsOfRewrites(args).map(async (group) => {
      for (const listing of group) {
        const output = await this.attempt(["-c", `core.excludesFile=${this.folder}/ignore`, ...listing]);
        if (output !== undefined) return output.split("\0").filter(Boolean);
      }
      return [];
    });
    return [...new Set((await Promise.all(listed)).flat())];
  }

  /** Makes git pass over the secret files that it does not track, and returns those that it does. */
  async sortSecrets(secrets: readonly string[], top: string): Promise<string[]> {
    const inside = secrets.filter((path) => isWithin(top, path));
    const patterns = inside.map(
      (path) =>
        `${path
          .slice(top.length)
          .replace(/[\\*?[ ]/g, "\\$&")
          .replace(/[\r\n]/g, "?")}\n`,
    );
    // Another git may be reading the file.
    writeFileSync(`${this.folder}/ignore.new`, `${this.ownExcludes}\n${patterns.join("")}`);
    renameSync(`${this.folder}/ignore.new`, `${this.folder}/ignore`);
    if (inside.length === 0) return [];
    const listed = await this.git(
      "--literal-pathspecs",
      "ls-files",
      "-z",
      "--full-name",
      "--recurse-submodules",
      "--",
      ...inside,
    );
    return listed.split("\0").flatMap((path) => (path ? `${top}/${path}` : []));
  }

  /** Empty where git is absent or fails. */
  private async git(...args: string[]): Promise<string> {
    return (await this.attempt(args)) ?? "";
  }

  private async attempt(args: readonly string[]): Promise<string | undefined> {
    let output = "";
    const { exitCode } = await this.processes.run({
      // This runs outside the sandbox, so it must start no program that a repository names.
      command: ["git", "-c", "core.fsmonitor=false", "--no-optional-locks", ...args],
      cwd: this.workspace,
      env: this.env,
      timeoutMs: GIT_MS,
      onOutput(text, stream) {
        if (stream === "stdout") output += text;
      },
    });
    return exitCode === 0 ? output : undefined;
  }
}
