import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { API, type Snapshot } from "typescript-native/async";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { describeError, type Failure } from "../../domain/failure";
import { typesUnavailable } from "./no-compiler";

const KEPT_COMPLAINT = 300;

interface UpdateReply {
  changes?: { changedProjects?: Record<string, { changedFiles?: string[] } | null> };
}

/** We depend on the platform's package alone, since `typescript` itself would put its `tsc` in place of the user's. */
function findCompiler(packageRoot: string): string {
  const name = `@typescript/typescript-${process.platform}-${process.arch}`;
  try {
    const manifest = createRequire(join(packageRoot, "package.json")).resolve(`${name}/package.json`);
    return join(dirname(manifest), "lib", process.platform === "win32" ? "tsc.exe" : "tsc");
  } catch {
    throw typesUnavailable(`${name} is not installed.`, "Install akan-kit again, with its optional dependencies.");
  }
}

/**
 * One running compiler. The client could start it too, but would share our terminal and environment with it,
 * could not interrupt it, and would wait for ever if it crashed.
 */
export class CompilerProcess {
  readonly api: API;
  /** Resolves with the cause when the process is gone. */
  readonly ended: Promise<Failure>;
  isRunning = true;
  private readonly child: ChildProcessWithoutNullStreams;
  /** The reply that lists which files differ in a new snapshot. It is captured here, since the client hides it. */
  private lastUpdate?: UpdateReply;
  private isGathering = false;

  constructor(packageRoot: string, root: string) {
    const isCaseSensitive = !existsSync(join(root, "PACKAGE.JSON"));
    const args = ["--api", "--async", "--cwd", root, `--useCaseSensitiveFileNames=${isCaseSensitive}`];
    // It exits when its input closes, so it does not outlive this process.
    this.child = spawn(findCompiler(packageRoot), args, { env: {}, windowsHide: true });
    const { stdin, stdout, stderr } = this.child;
    let complaint = "";
    stderr.setEncoding("utf8").on("data", (text: string) => {
      complaint = (complaint + text).slice(0, KEPT_COMPLAINT);
    });
    this.ended = new Promise((resolve) => {
      const end = (cause: unknown): void => {
        this.isRunning = false;
        resolve(typesUnavailable(`the compiler stopped (${complaint.split("\n")[0] || describeError(cause)}).`));
      };
      this.child.on("error", end).on("close", (code, signal) => end(signal ?? `exit code ${code}`));
    });
    const writer = new StreamMessageWriter(stdin);
    const connection = createMessageConnection(new StreamMessageReader(stdout), {
      onError: writer.onError,
      onClose: writer.onClose,
      end: () => writer.end(),
      dispose: () => writer.dispose(),
      // A failed write means that the process is gone, which `ended` reports.
      write: (message) => writer.write(message).catch(() => undefined),
    });
    connection.listen();
    const send = <T>(method: string, json: string): Promise<T> =>
      json === "" || json === "null"
        ? connection.sendRequest(method)
        : connection.sendRequest(method, JSON.parse(json));
    const sizes = { bytesSent: 0, bytesReceived: 0 };
    this.api = new API({
      transport: {
        request: async (method, json) => {
          const reply = await send(method, json);
          if (method === "updateSnapshot") this.lastUpdate = reply as UpdateReply;
          this.gatherRequests();
          return { ...sizes, value: JSON.stringify(reply ?? null) };
        },
        async requestBinary(method, json) {
          const reply = await send<{ data: string } | null>(method, Buffer.from(json).toString());
          return { ...sizes, value: new Uint8Array(Buffer.from(reply?.data ?? "", "base64")) };
        },
        close: () => this.kill(),
      },
    });
  }

  /** The same projects with all or `only` some files read again, and the canonical names of the files whose text differs. */
  async reread(earlier: Snapshot, only?: string[]): Promise<{ snapshot: Snapshot; changed?: Set<string> }> {
    const snapshot = await earlier.update({
      ensurePrograms: true,
      fileNotifications: only ? { changed: only } : { invalidateAll: true },
    });
    const { lastUpdate } = this;
    this.lastUpdate = undefined;
    const projects = Object.values(lastUpdate?.changes?.changedProjects ?? {});
    return { snapshot, changed: lastUpdate && new Set(projects.flatMap((project) => project?.changedFiles ?? [])) };
  }

  /** While it is idle, it does not keep this process alive. */
  setBusy(isBusy: boolean): void {
    const { child } = this;
    for (const handle of [child, child.stdin, child.stdout, child.stderr] as Partial<Pick<Socket, "ref" | "unref">>[])
      handle[isBusy ? "ref" : "unref"]?.();
  }

  /** Batches the requests of one event-loop turn: a reply may lead to thousands, which would go a few at a time. */
  private gatherRequests(): void {
    if (this.isGathering) return;
    this.isGathering = true;
    const batch = this.api.batchContext();
    setImmediate(() => {
      this.isGathering = false;
      batch[Symbol.dispose]();
    });
  }

  kill(): void {
    this.isRunning = false;
    this.child.kill("SIGKILL");
  }
}
