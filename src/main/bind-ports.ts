import type { FsKeptFiles } from "../adapters/filesystem/checkpoints/fs-kept-files";
import { fsDisk } from "../adapters/filesystem/fs-files";
import type { Fs } from "../adapters/filesystem/fs-reader";
import { jsoncReader } from "../adapters/formats/jsonc-reader";
import { sha256Hasher } from "../adapters/formats/sha256-hasher";
import type { Files } from "../application/ports/files";
import type { Host } from "../application/ports/host";
import type { Locks } from "../application/ports/locks";
import { cacheFolderOf } from "./cache-folder";
import { systemHost } from "./host";
import type { Binder } from "./services";

// A default import would be a copy with a getter for each function.
const fs = process.getBuiltinModule("node:fs");

async function keptFiles(given: object, files: Files, host: Host): Promise<FsKeptFiles> {
  const { openKeptFiles } = await import("../adapters/filesystem/checkpoints/fs-kept-files");
  const { storeFolder } = await import("../adapters/filesystem/checkpoints/store-folder");
  return openKeptFiles(given as Fs, files, storeFolder(given as Fs, cacheFolderOf(host), host.env.TMPDIR || "/tmp"));
}

export function bindPorts({ provide }: Binder): void {
  provide("host", [], systemHost);
  provide("fs", [], () => fs);
  provide("disk", ["fs"], (given) => fsDisk(given as Fs));
  provide("content", ["host"], (host) => fsDisk(fs).at(`${host.packageRoot}/content`));
  provide("json", [], () => jsoncReader);
  provide("progress", [], () => ({ fileRead: () => undefined }));
  // Only the bin tunes V8's heap. As a library, we leave that to the calling program.
  provide("heap", [], () => ({ keepSmall: () => undefined }));
  const locksIn = async (files: Files): Promise<Locks> => {
    const [{ ClaimLocks }, { systemProcessTable }] = await Promise.all([
      import("../adapters/filesystem/claim-locks"),
      import("../adapters/filesystem/process-table"),
    ]);
    return new ClaimLocks(files, systemProcessTable(process.env));
  };
  provide("locks", ["files"], locksIn);
  provide("homeLocks", ["home"], locksIn);
  provide("browser", [], async () => (await import("../adapters/process/system-browser")).systemBrowser);
  provide("git", ["root", "host"], async (root, { env }) => {
    const [{ GitCli }, { findProgram }] = await Promise.all([
      import("../adapters/git/git-cli"),
      import("../adapters/process/find-program"),
    ]);
    return new GitCli(root, env, findProgram("git", env, root));
  });
  provide("memoStore", ["fs", "root", "host"], async (given, root, host) => {
    const { FsMemoStore } = await import("../adapters/filesystem/fs-memo-store");
    return new FsMemoStore(given as Fs, `${cacheFolderOf(host)}/projects`, root, host.build);
  });
  provide("secondThread", ["root", "host"], async (root, host) => {
    const { WorkerThread } = await import("../adapters/threads/worker-thread");
    return new WorkerThread(`${host.packageRoot}/dist/bin`, root);
  });
  provide("keptFiles", ["fs", "files", "host"], keptFiles);
  provide("checkpoints", ["fs", "files", "host", "ignore"], async (given, files, host, ignore) => {
    const { FsCheckpoints } = await import("../adapters/filesystem/checkpoints/fs-checkpoints");
    return new FsCheckpoints(await keptFiles(given, files, host), ignore);
  });
  provide("processes", [], async () => (await import("../adapters/process/child-processes")).childProcesses);
  provide("parser", [], async () => new (await import("../adapters/syntax/oxc-source-parser")).OxcSourceParser());
  provide("types", ["fs", "files", "host"], async (given, files, host) => {
    if (given !== fs) return (await import("../adapters/types/no-compiler")).noCompiler;
    return new (await import("../adapters/types/native-type-checker")).NativeTypeChecker(files, host.packageRoot);
  });
  provide("ignore", [], async () => new (await import("../adapters/formats/gitignore-rules")).GitignoreRules());
  provide("envReader", [], async () => (await import("../adapters/formats/dotenv-reader")).dotenvReader);
  provide("windowsText", [], async () => (await import("../adapters/formats/windows-text")).windowsText);
  provide("differ", [], async () => (await import("../adapters/formats/unified-differ")).unifiedDiffer);
  provide(
    "graphPage",
    ["host"],
    async ({ packageRoot }) => new (await import("../adapters/graph-page/html-page")).HtmlPage(packageRoot),
  );
  provide("hasher", [], () => sha256Hasher);
  provide("editors", [], async () => (await import("../adapters/editors")).EDITORS);
  provide("commandHelp", [], async () => (await import("../adapters/cli/command-help")).commandHelp);
}
