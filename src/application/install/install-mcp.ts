import type { ChangedFile } from "../../domain/change/change-set";
import type { Draft } from "../../domain/editing/draft";
import { Failure } from "../../domain/failure";
import type { Launch } from "../../domain/install/launch";
import { isObject, type JsonObject, objectAt } from "../../domain/json";
import { changedFiles } from "../../domain/operations/describe";
import { defineOperation, planStep } from "../../domain/operations/operation";
import { isAbsolutePath, isWithin } from "../../domain/project/paths";
import type { ChangeMaker } from "../change/change-maker";
import { pathFolders } from "../path-folders";
import type { EditorConfig } from "../ports/editors";
import type { FileReader } from "../ports/files";
import type { Host } from "../ports/host";
import type { Secrets } from "../secrets/secrets";
import type { Mode } from "../tools/tool";

const BIN = "bin/akan.cjs";
/** Folders that `npx`, `bunx` and `npm run` add to PATH for one run, and that an editor will not have. */
const LENT = /node_modules[\\/]\.bin[\\/]?$|bunx-/;

export interface McpInstallReport {
  /** Absent where nothing changed. */
  runId?: string;
  changedFiles: ChangedFile[];
  unchanged: string[];
  warnings: string[];
}

function canonical(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

export class InstallMcp {
  constructor(
    private readonly files: FileReader,
    private readonly maker: ChangeMaker,
    private readonly editors: readonly EditorConfig[],
    private readonly host: Host,
    private readonly secrets: Secrets,
  ) {}

  get editorNames(): string[] {
    return this.editors.map(({ name }) => name);
  }

  async execute(target: string, mode: Mode, force: boolean): Promise<McpInstallReport> {
    const { program, localFile, warning } = this.program();
    const launch = { words: [...program, "mcp", "--mode", mode], localFile, isWindows: this.host.platform === "win32" };
    const editors = this.editors.filter(({ name, isOptional }) => (target === "all" ? !isOptional : name === target));
    const operation = defineOperation({
      name: "mcp-install",
      inputs: {},
      build: (draft) => this.register(draft, editors, launch, force),
    });
    const made = await this.maker.makeOrThrow({ name: operation.name, plan: [planStep(operation, {})] });
    return {
      runId: made.changes.length > 0 ? made.runId : undefined,
      changedFiles: changedFiles(made.changes, operation.name),
      unchanged: editors.map(({ path }) => path).filter((path) => !made.changes.some((change) => change.path === path)),
      warnings: [...made.recovered, ...(warning ? [warning] : [])],
    };
  }

  private async register(
    draft: Draft,
    editors: readonly EditorConfig[],
    launch: Launch,
    force: boolean,
  ): Promise<void> {
    const conflicts: string[] = [];
    for (const editor of editors) {
      const { path } = editor;
      const before = draft.currentText(path);
      const [current, wanted] = [before === undefined ? undefined : editor.readEntry(before), editor.entryFor(launch)];
      if (canonical(current) === canonical(wanted)) continue;
      draft.write(path, editor.withEntry(before, wanted));
      if (current !== undefined)
        conflicts.push(`${path}\n  - ${JSON.stringify(withoutValues(current, wanted))}\n  + ${JSON.stringify(wanted)}`);
    }
    if (conflicts.length === 0 || force) return;
    const difference = (await this.secrets.redactor()).text(conflicts.join("\n"));
    throw new Failure(
      "mcp-entry-differs",
      `A different "akan" entry is already there, so nothing was written.\n${difference}`,
      { next: "Replace it with --force." },
    );
  }

  /** Teammates share these files, so a path of this machine is the last resort. */
  private program(): { program: string[]; localFile?: string; warning?: string } {
    const { platform, packageRoot, runtime } = this.host;
    const runtimeName = /bun(\.exe)?$/.test(runtime) ? "bun" : "node";
    const own = this.files.realPath(`${packageRoot}/${BIN}`);
    const local = [`node_modules/akan-kit/${BIN}`, own].find(
      (path) => !isWithin("..", path) && this.files.kindOf(path) === "file",
    );
    if (local) return { program: [runtimeName, local], localFile: local };
    const lasting = pathFolders(this.host).filter((folder) => isAbsolutePath(folder) && !LENT.test(folder));
    const endings = platform === "win32" ? [".cmd", ".exe"] : [""];
    if (lasting.some((folder) => endings.some((ending) => this.files.kindOf(`${folder}/akan-kit${ending}`) === "file")))
      return { program: ["akan-kit"] };
    return {
      program: [runtime, this.files.absolute(own)],
      warning:
        "The entry names a path on this machine, so it will not work for teammates. Add akan-kit to the workspace's devDependencies and run this again with --force.",
    };
  }
}

/** An entry's `env` and `headers` may hold keys. Only values that our own entry has too are shown. */
function withoutValues(entry: unknown, ours: unknown): unknown {
  if (!isObject(entry)) return entry;
  const hidden = (table: unknown, known: JsonObject): unknown =>
    isObject(table)
      ? Object.fromEntries(Object.entries(table).map(([key, value]) => [key, value === known[key] ? value : "…"]))
      : table;
  return Object.fromEntries(Object.entries(entry).map(([key, value]) => [key, hidden(value, objectAt(ours, key))]));
}
