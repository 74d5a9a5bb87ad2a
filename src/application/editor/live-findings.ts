import { isSourceFile, MODULE_SHAPES, SCOPE_CONFIG } from "../../domain/akan/conventions";
import { hasPart, partPath } from "../../domain/akan/module";
import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { checkedFolders, folderFindings, workspaceFindings } from "../../domain/doctor/findings";
import { failureFinding, SOURCE_INVALID } from "../../domain/doctor/run-rules";
import type { Place } from "../../domain/editor/word";
import { addTo } from "../../domain/groups";
import { baseName, childPath, parentPath } from "../../domain/project/paths";
import type { Project } from "../../domain/project/project";
import { sourceFolders } from "../../domain/project/source-files";
import { isDenied } from "../../domain/secrets/denied-paths";
import { offsetsIn } from "../../domain/text/lines";
import type { Host } from "../ports/host";
import type { Buffers } from "../project/buffers";

/** A finding, at its place in the text that the editor shows. */
export type ShownFinding = Place & Pick<Diagnostic, "severity" | "code" | "message" | "fix" | "repairActions">;

export interface FindingsListener {
  /** All of one file's findings, in place of its earlier ones. */
  show(path: string, findings: ShownFinding[]): void;
  /** Resolves once the requests that are waiting have been answered. */
  turn(): Promise<void>;
  /** Every folder has been checked. */
  finished(project: Project): Promise<void>;
  failed(error: unknown): void;
}

/** The key of the workspace-wide rules, where other keys are folders. */
const WORKSPACE = "";
/** How long a request may have to wait for the check, beyond the one folder that is under way. */
const SLICE_MS = 2;

/** An editor can show a finding only in a file, so one about a folder or a missing file goes to the nearest. */
function fileFor(project: Project, path = ""): string {
  if (project.entry(path)?.kind === "file") return path;
  const module = project.moduleHolding(path);
  const defining = module && MODULE_SHAPES[module.kind].defining;
  if (module && defining && hasPart(module, defining)) return partPath(module, defining);
  const source = module?.entries.find(({ name, kind }) => kind === "file" && isSourceFile(name));
  if (module && source) return childPath(module.path, source.name);
  const scope = project.scopeAt(path);
  return scope ? childPath(scope.path, SCOPE_CONFIG) : "package.json";
}

function isChecked(project: Project, folder: string): boolean {
  const scope = project.scopeAt(folder);
  return scope !== undefined && sourceFolders(project, scope.path).includes(folder);
}

/** Keeps doctor's findings up to date: the edited file's folder at once, and the others between requests. */
export class LiveFindings {
  /** For each folder that has findings, those findings and the file that shows each. */
  private readonly byFolder = new Map<string, { found: readonly Diagnostic[]; files: string[] }>();
  private readonly edited = new Set<string>();
  private readonly outdated = new Set<string>();
  private isBehind = false;
  private isRunning = false;
  private listener?: FindingsListener;

  constructor(
    private readonly buffers: Buffers,
    private readonly host: Pick<Host, "now">,
  ) {}

  start(listener: FindingsListener): void {
    this.listener = listener;
    this.recheck();
  }

  /** Takes back every finding. */
  stop(): void {
    const files = new Set([...this.byFolder.values()].flatMap((each) => each.files));
    for (const path of [...files, ...this.buffers.paths]) this.listener?.show(path, []);
    this.listener = undefined;
  }

  /** `path` is the file that was edited, opened or closed. */
  recheck(path?: string): void {
    if (path !== undefined && !isDenied(path)) this.edited.add(path);
    this.isBehind = true;
    if (!this.isRunning) void this.run();
  }

  /** One file's findings as they are now. */
  async of(path: string): Promise<ShownFinding[]> {
    const project = await this.buffers.current();
    this.checkFolderOf(project, path);
    return this.shownIn(project, path, this.byFile().get(path));
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    let steps: Iterator<void> | undefined;
    while (this.listener && (this.isBehind || steps)) {
      try {
        await this.listener.turn();
        const isRestart = this.isBehind;
        this.isBehind = false;
        const project = await this.buffers.current();
        if (isRestart) {
          steps = this.checkAll(project);
          this.checkEdited(project);
        } else if (steps && !this.isBehind && this.advance(steps)) steps = undefined;
        this.showOutdated(project);
        if (!steps && !this.isBehind) await this.listener?.finished(project);
      } catch (error) {
        steps = undefined;
        this.listener?.failed(error);
      }
    }
    this.isRunning = false;
  }

  /** Runs steps for one time slice. Returns whether they are all done. */
  private advance(steps: Iterator<void>): boolean {
    const until = this.host.now().getTime() + SLICE_MS;
    while (!steps.next().done) if (this.host.now().getTime() >= until) return false;
    return true;
  }

  private checkEdited(project: Project): void {
    for (const path of this.edited) {
      this.edited.delete(path);
      this.outdated.add(path);
      this.checkFolderOf(project, path);
    }
  }

  private checkFolderOf(project: Project, path: string): void {
    if (isChecked(project, parentPath(path))) this.check(project, parentPath(path));
  }

  private *checkAll(project: Project): Iterator<void> {
    for (const path of this.buffers.paths) yield this.checkFolderOf(project, path);
    const folders = new Set([...checkedFolders(project), WORKSPACE]);
    for (const folder of this.byFolder.keys()) if (!folders.has(folder)) this.keep(project, folder, []);
    for (const folder of folders) {
      yield this.check(project, folder);
      project.dropIfLarge();
    }
  }

  private check(project: Project, folder: string): void {
    try {
      this.keep(project, folder, folder === WORKSPACE ? workspaceFindings(project) : folderFindings(project, folder));
    } catch (error) {
      // A fault in one folder's check must not cost the findings of all the others.
      this.listener?.failed(error);
    }
  }

  private keep(project: Project, folder: string, found: readonly Diagnostic[]): void {
    const earlier = this.byFolder.get(folder);
    if (earlier ? earlier.found === found : found.length === 0) return;
    const files = found.map(({ path }) => fileFor(project, path));
    for (const path of [...(earlier?.files ?? []), ...files]) this.outdated.add(path);
    if (found.length > 0) this.byFolder.set(folder, { found, files });
    else this.byFolder.delete(folder);
  }

  private byFile(isWanted: (path: string) => boolean = () => true): Map<string, Diagnostic[]> {
    const byFile = new Map<string, Diagnostic[]>();
    for (const { found, files } of this.byFolder.values())
      for (const [at, path] of files.entries()) if (isWanted(path)) addTo(byFile, path, found[at] as Diagnostic);
    return byFile;
  }

  private showOutdated(project: Project): void {
    if (this.outdated.size === 0) return;
    const byFile = this.byFile((path) => this.outdated.has(path));
    for (const path of this.outdated) this.listener?.show(path, this.shownIn(project, path, byFile.get(path)));
    this.outdated.clear();
  }

  private shownIn(project: Project, path: string, found: readonly Diagnostic[] = []): ShownFinding[] {
    const failure = this.buffers.failureOf(path);
    const offsetAt = offsetsIn(project.text(path) ?? "");
    // Each folder that reads a broken file reports it.
    const distinct = new Map(found.map((each) => [JSON.stringify(each), each])).values();
    const shown = [...distinct]
      .filter(({ code }) => !failure || code !== SOURCE_INVALID.code)
      .map(
        ({
          severity,
          code,
          message,
          fix,
          repairActions,
          path: own,
          line = 1,
          column = 1,
          endLine = line,
          endColumn = column,
        }) => {
          const [start, end] = [offsetAt({ line, column }), offsetAt({ line: endLine, column: endColumn })];
          const text =
            own === undefined || own === path || message.includes(baseName(own)) ? message : `${message} (${own})`;
          return { severity, code, message: text, fix, repairActions, ...this.buffers.shown({ path, start, end }) };
        },
      );
    if (!failure || !isSourceFile(path) || !isChecked(project, parentPath(path))) return shown;
    const { message, range = { start: 0, end: 0 } } = failureFinding(path, failure);
    return [{ severity: SOURCE_INVALID.level, code: SOURCE_INVALID.code, message, path, ...range }, ...shown];
  }
}
