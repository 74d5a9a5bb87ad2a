import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { PLANT } from "../support/example";
import { placesOf } from "../support/findings";
import { scratchFolder, scratchWorkspace } from "../support/scratch-workspace";

type Scratch = ReturnType<typeof scratchWorkspace>;
const SERVICE = `${PLANT}/plant.service.ts`;
const OLD_ERROR = { [`${PLANT}/plant.store.ts`]: "export class {" };

function moveBehindLink({ root }: Scratch, path: string, target: string): void {
  mkdirSync(dirname(target), { recursive: true });
  renameSync(join(root, path), target);
  symlinkSync(relative(dirname(join(root, path)), target), join(root, path));
}

function linked(path: string) {
  return (ws: Scratch) => {
    moveBehindLink(ws, path, join(ws.root, "kept/target.ts"));
    ws.commit();
  };
}

function linkedAboveWorkspace(path: string) {
  return (ws: Scratch) => {
    moveBehindLink(ws, path, join(ws.root, "../kept/target.ts"));
    ws.git("init", "--quiet", "..");
    ws.git("add", "--", ".", "../kept");
    ws.git("commit", "--quiet", "--message", "Save");
  };
}

function submodule(ws: Scratch): void {
  const inner = ["-C", "apps/nursery"];
  ws.git(...inner, "init", "--quiet");
  ws.git(...inner, "add", "--all");
  ws.git(...inner, "commit", "--quiet", "--message", "Save");
  ws.write(".gitmodules", '[submodule "nursery"]\npath = apps/nursery\nurl = ./nursery\nignore = dirty\n');
  ws.commit();
}

async function newErrors(ws: Scratch) {
  const { code, stdout } = await ws.run("doctor --since HEAD --fail-on error --format json".split(" "));
  return { code, places: placesOf(JSON.parse(stdout).diagnostics).map((place) => place.replace(/:.*/, "")) };
}

test.each([
  ["a linked module", linked(PLANT)],
  ["a linked app", linked("apps/nursery")],
  ["a linked file", linked(SERVICE)],
  ["a module linked from above the workspace", linkedAboveWorkspace(PLANT)],
  ["a file linked from above the workspace", linkedAboveWorkspace(SERVICE)],
  ["a submodule", submodule],
])(
  "--since tells a new error in %s from an old one",
  async (_, arrange) => {
    const ws = scratchWorkspace(OLD_ERROR);
    arrange(ws);
    expect(await newErrors(ws)).toEqual({ code: 0, places: [] });
    ws.write(SERVICE, "export class {");
    expect(await newErrors(ws)).toEqual({ code: 1, places: [`source-invalid ${SERVICE}`] });
  },
  30_000,
);

test("every finding behind a link that leaves the repository is new", async () => {
  const ws = scratchWorkspace();
  moveBehindLink(ws, PLANT, join(scratchFolder(), "plant"));
  ws.commit();
  expect((await newErrors(ws)).code).toBe(0);
  ws.write(SERVICE, "export class {");
  expect(await newErrors(ws)).toEqual({ code: 1, places: [`source-invalid ${SERVICE}`] });
}, 30_000);

test("a link that now leads to a broken module fails", async () => {
  const ws = scratchWorkspace();
  cpSync(join(ws.root, PLANT), join(ws.root, "kept/broken"), { recursive: true });
  ws.write("kept/broken/plant.service.ts", "export class {");
  linked(PLANT)(ws);
  rmSync(join(ws.root, PLANT));
  symlinkSync(join(ws.root, "kept/broken"), join(ws.root, PLANT));
  expect(await newErrors(ws)).toEqual({ code: 1, places: [`source-invalid ${SERVICE}`] });
}, 30_000);

test("a worktree reads the repository's own exclude file", async () => {
  const ws = scratchWorkspace();
  ws.commit();
  const cwd = join(scratchFolder(), "tree");
  ws.git("worktree", "add", "--quiet", "--detach", cwd);
  ws.write(join(cwd, "apps/nursery/notes.txt"), "");
  expect(placesOf((await ws.json(["doctor"], { cwd })).diagnostics)).toHaveLength(1);
  ws.write(".git/info/exclude", "notes.txt\n");
  expect((await ws.json(["doctor"], { cwd })).diagnostics).toEqual([]);
}, 30_000);
