// Random changes to a workspace on memfs, for comparing runs with and without a cache.
import { posix } from "node:path";
import fc from "fast-check";
import { LIMITS } from "../../../src/domain/limits";
import type { memoryWorkspace } from "../../support/memory-workspace";

type Workspace = ReturnType<typeof memoryWorkspace>;

/** What a step works on: a file that holds `word`, and one of the folders above that file. */
interface Place {
  path: string;
  folder: string;
  word: string;
}

const WORDS = ["name", "price", "Supplier", "onSale", "ripen", "Plant", "export", "garden", "General", "Admin", "base"];

export function move(ws: Workspace, from: string, to: string) {
  if (ws.exists(to)) return;
  ws.fs.mkdirSync(posix.dirname(`/ws/${to}`), { recursive: true });
  ws.fs.renameSync(`/ws/${from}`, `/ws/${to}`);
  // A real disk gives what is renamed a new change time, and memfs does not.
  if (ws.exists(to)) ws.fs.chmodSync(`/ws/${to}`, ws.fs.statSync(`/ws/${to}`).mode);
}

/** Moves a file or a folder, and leaves a link in its place. */
export function linkTo(ws: Workspace, path: string, target: string) {
  if (ws.exists(target) || ws.fs.lstatSync(`/ws/${path}`).isSymbolicLink()) return;
  move(ws, path, target);
  ws.fs.symlinkSync(`/ws/${target}`, `/ws/${path}`);
}

/** Permissions do not bind root, so this refuses to read what has no read permission. */
export function enforcePermissions({ fs }: Workspace) {
  for (const method of ["openSync", "readdirSync"] as const) {
    const original = fs[method];
    fs[method] = (target, ...rest) => {
      if (fs.existsSync(target) && !(fs.statSync(target).mode & 0o400))
        throw Object.assign(new Error("denied"), { code: "EACCES" });
      return original(target, ...rest);
    };
  }
}

const replace = (ws: Workspace, { path, word }: Place, by: string) => ws.write(path, ws.read(path).replace(word, by));
const remove = (ws: Workspace, path: string) => ws.fs.rmSync(`/ws/${path}`, { recursive: true, force: true });
const flat = (path: string) => path.replaceAll("/", "-");

const CHANGES: Record<string, (ws: Workspace, place: Place) => unknown> = {
  edit: (ws, place) => replace(ws, place, `${place.word}s`),
  "edit to the same size": (ws, place) => replace(ws, place, `${place.word.slice(0, -1)}z`),
  "edit everywhere": (ws, { path, word }) => ws.write(path, ws.read(path).replaceAll(word, `${word}2`)),
  "shift the lines": (ws, { path }) => ws.write(path, `\n${ws.read(path)}`),
  "save unchanged": (ws, { path }) => ws.write(path, ws.read(path)),
  "break the syntax": (ws, place) => replace(ws, place, "({"),
  "save as EUC-KR": (ws, { path }) => ws.write(path, Buffer.from("2f2f20c7d1b1db0a", "hex")),
  "grow too large": (ws, { path }) => ws.write(path, Buffer.alloc(LIMITS.fileBytes + 1, " ")),
  "remove a file": (ws, { path }) => remove(ws, path),
  "remove a folder": (ws, { folder }) => remove(ws, folder),
  "rename a file": (ws, { path }) => move(ws, path, path.replace(/\.\w+$/, "Old$&")),
  "rename a folder": (ws, { folder }) => move(ws, folder, `${folder}Old`),
  "put a folder in a file's place": (ws, { path }) => [remove(ws, path), ws.write(`${path}/a.ts`, "")],
  "put a file in a folder's place": (ws, { folder }) => [remove(ws, folder), ws.write(folder, "")],
  "link a file": (ws, { path }) => linkTo(ws, path, `vendor/${flat(path)}`),
  "link a folder": (ws, { folder }) => linkTo(ws, folder, `vendor/${flat(folder)}`),
  "link a folder into secrets": (ws, { folder }) => linkTo(ws, folder, `secrets/${flat(folder)}`),
  "remove the links' targets": (ws) => remove(ws, "vendor"),
  "lock a file": (ws, { path }) => ws.fs.chmodSync(`/ws/${path}`, 0o200),
  "lock a folder": (ws, { folder }) => ws.fs.chmodSync(`/ws/${folder}`, 0o311),
  "write a barrel": (ws, { folder }) => ws.write(`${folder}/index.ts`, 'export * from "./Plant.Unit";\n'),
  "import a Korean name": (ws, { path }) => ws.write(path, `import "./화분/흙";\n${ws.read(path)}`),
  "add a Korean name": (ws, { path, word }) =>
    ws.write(`${posix.dirname(path)}/${"화분/흙.ts".normalize(word.length % 2 ? "NFD" : "NFC")}`, 'import "./gone";\n'),
  "ignore a folder": (ws, { folder }) => ws.write(".gitignore", `${posix.basename(folder)}\n`),
  "ignore a folder in git's own list": (ws, { folder }) => ws.write(".git/info/exclude", `${posix.basename(folder)}\n`),
};

export const diskStep = fc.record({
  change: fc.constantFrom("checkout", "checkout", "checkout", "edit", "edit", ...Object.keys(CHANGES)),
  file: fc.nat(),
  depth: fc.constantFrom(1, 1, 1, 2, 3),
  word: fc.constantFrom(...WORDS),
});

/** Takes the steps on a workspace. A checkout takes all of them back, and leaves unchanged files alone. */
export function stepper(ws: Workspace) {
  const original = ws.snapshot() as Record<string, string>;
  const textOf = (path: string) => {
    try {
      return ws.read(path);
    } catch {
      return undefined;
    }
  };
  const clear = (folder: string) => {
    for (const entry of ws.fs.readdirSync(`/ws/${folder}`, { withFileTypes: true })) {
      const path = posix.join(folder, String(entry.name));
      const isKept = entry.isDirectory()
        ? Object.keys(original).some((known) => known.startsWith(`${path}/`))
        : entry.isFile() && path in original && textOf(path) === original[path];
      if (entry.isSymbolicLink()) ws.fs.unlinkSync(`/ws/${path}`);
      else if (entry.isDirectory()) {
        if (!(ws.fs.statSync(`/ws/${path}`).mode & 0o400)) ws.fs.chmodSync(`/ws/${path}`, 0o755);
        clear(path);
        if (!isKept) ws.fs.rmdirSync(`/ws/${path}`);
      } else if (!isKept) ws.fs.unlinkSync(`/ws/${path}`);
    }
  };
  return {
    /** The first text of each file that has another one now. */
    earlierTexts: () => new Map(Object.entries(original).filter(([path, text]) => textOf(path) !== text)),
    take({ change, file, depth, word }) {
      if (change === "checkout") {
        clear("");
        for (const [path, text] of Object.entries(original)) if (!ws.exists(path)) ws.write(path, text);
        return;
      }
      const holding = Object.keys(original).filter(
        (path) => /\/.+\.(tsx?|json)$/.test(path) && textOf(path)?.includes(word),
      );
      const path = holding[file % holding.length];
      if (!path) return;
      const names = path.split("/");
      try {
        CHANGES[change](ws, { path, word, folder: names.slice(0, Math.max(2, names.length - depth)).join("/") });
      } catch (error) {
        // An earlier step has locked the way, or memfs cannot make a link below a link.
        if (!["EACCES", "ENOTDIR"].includes(error.code)) throw error;
      }
    },
  };
}
