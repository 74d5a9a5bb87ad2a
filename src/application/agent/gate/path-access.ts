import { type PathPolicy, refusalOf } from "../../../domain/agent/path-policy";
import { Failure } from "../../../domain/failure";
import { isAbsolutePath, isWithin, withHomeExpanded } from "../../../domain/project/paths";
import type { FileReader } from "../../ports/files";

/** Applies the path policy to the paths that a model or a user names. */
export class AgentPaths {
  constructor(
    private readonly files: FileReader,
    private readonly policy: PathPolicy,
    /** The folder that the agent is confined to, as a workspace path: "" or an app's folder. */
    readonly boundary: string,
    private readonly homeFolder: string,
  ) {}

  /** Absolute folders outside the root that may be read. */
  get readable(): readonly string[] {
    return this.policy.readable;
  }

  /** Makes a path in a shell command absolute. Relative paths start at `boundary`, where commands run. */
  fromShell(named: string): string {
    const path = withHomeExpanded(named, this.homeFolder);
    return this.files.absolute(isAbsolutePath(path) ? path : `${this.boundary || "."}/${path}`);
  }

  /** The real path, relative to the workspace. Throws a `Failure` where the policy refuses. */
  resolve(named: string, access: "read" | "write"): string {
    if (named.includes("\0")) throw new Failure("path-invalid", "A path cannot hold a NUL character.");
    // The Akan tools give paths from the workspace's root, also inside one app.
    const isFromWorkspace = /^(apps|libs|pkgs|\.akan\/workflows)\//.test(named);
    const written = this.storedForm(isFromWorkspace ? this.files.absolute(named) : this.fromShell(named));
    const real = this.files.realPath(written);
    const refusal = refusalOf(this.policy, written, this.files.absolute(real), access);
    if (refusal) throw refusal;
    return real;
  }

  allows(path: string): boolean {
    const written = this.files.absolute(path);
    try {
      return !refusalOf(this.policy, written, this.files.absolute(this.files.realPath(written)), "read");
    } catch {
      return false;
    }
  }

  /** A workspace path as the model should name it. */
  shown(path: string): string {
    if (!isWithin(this.boundary, path) || isWithin("..", path)) return this.files.absolute(path);
    return path.slice(this.boundary === "" ? 0 : this.boundary.length + 1) || ".";
  }

  /** An absolute path as the disk spells it. Each Korean name in it may be stored composed or decomposed. */
  storedForm(path: string): string {
    const [, parent, slash, name] = (/[^\0-~]/.test(path) && /^(.*)([\\/])([^\\/]+)$/s.exec(path)) || [];
    if (parent === undefined || name === undefined || this.files.kindOf(path)) return path;
    const folder = this.storedForm(parent) + slash;
    const forms = new Set([name, name.normalize("NFC"), name.normalize("NFD")]);
    return folder + ([...forms].find((form) => this.files.kindOf(folder + form)) ?? name);
  }
}
