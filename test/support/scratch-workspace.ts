import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { exampleFiles, type Overrides, PROJECT } from "./example";

export const BIN = join(PROJECT, "bin", "akan.cjs");

const made: string[] = [];
afterAll(() => {
  for (const folder of made) rmSync(folder, { recursive: true, force: true });
});

export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "akan-test-")));
  made.push(folder);
  return folder;
}

interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

/** The example workspace on disk, with a home folder of its own, for running the built bin. */
export function scratchWorkspace(overrides: Overrides = {}, name = "workspace") {
  const base = scratchFolder();
  const [root, home] = [join(base, name), join(base, "home")];
  const write = (path: string, content: string | Buffer, mode?: number) => {
    const absolute = path.startsWith("/") ? path : join(root, path);
    mkdirSync(dirname(absolute), { recursive: true });
    writeFileSync(absolute, content, { mode });
  };
  mkdirSync(home);
  for (const [path, content] of Object.entries(exampleFiles(overrides))) write(path, content);
  const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
  const start = (args: string[], options: RunOptions = {}) =>
    spawn(process.execPath, [BIN, ...args], { cwd: options.cwd ?? root, env: { ...env, ...options.env } });
  const run = (args: string[], options: RunOptions = {}) =>
    new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
      const child = start(args, options);
      const output = { stdout: "", stderr: "" };
      for (const stream of ["stdout", "stderr"] as const) {
        child[stream].setEncoding("utf8").on("data", (text) => {
          output[stream] += text;
        });
      }
      child.stdin.on("error", () => undefined).end(options.input);
      child.on("close", (code) => resolve({ code, ...output }));
    });
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: root,
      env,
      encoding: "utf8",
      stdio: "pipe",
    });
  return {
    root,
    home,
    env,
    write,
    start,
    run,
    git,
    read: (path: string) => readFileSync(join(root, path), "utf8"),
    json: async (args: string[], options?: RunOptions) =>
      JSON.parse((await run([...args, "--format", "json"], options)).stdout),
    commit() {
      git("init", "--quiet");
      git("add", "--all");
      git("commit", "--quiet", "--allow-empty", "--message", "Save");
    },
  };
}
