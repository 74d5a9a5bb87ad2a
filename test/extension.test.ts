import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { findKit } from "../editors/vscode/src/find-kit";
import { scratchWorkspace } from "./support/scratch-workspace";

function machine() {
  const ws = scratchWorkspace({ "node_modules/akan-kit/bin/akan.cjs": "", "node_modules/.bin/node": "" });
  const [own, global] = [join(ws.root, "node_modules/akan-kit/bin/akan.cjs"), join(ws.home, "kit/bin/akan.cjs")];
  const [ownPath, globalPath] = [join(ws.root, "node_modules/.bin"), join(ws.home, "bin")];
  ws.write(global, "");
  ws.write(join(globalPath, "node"), "");
  symlinkSync(own, join(ownPath, "akan-kit"));
  symlinkSync(global, join(globalPath, "akan-kit"));
  const find = (isTrusted: boolean, path: string[], configured = "", folder = ws.root) => {
    const kit = findKit({ configured, isTrusted, folders: [folder], env: { PATH: path.join(":") } });
    return kit && [kit.command, ...kit.args];
  };
  return { ...ws, own, global, ownPath, globalPath, node: join(globalPath, "node"), find };
}

test("the setting comes first, then the workspace's own akan-kit, also from a folder below it, then PATH", () => {
  const { find, root, home, own, global, globalPath, node } = machine();
  expect(find(true, [globalPath], global)).toEqual([node, global]);
  expect(find(true, [globalPath], "", join(root, "apps/nursery"))).toEqual([node, own]);
  expect(find(true, [globalPath], "", home)).toEqual([node, global]);
  expect(find(true, [])).toEqual([process.execPath, own]);
  expect(find(true, [globalPath], "bin/akan.cjs")).toBeUndefined();
});

test("nothing of an untrusted workspace is run, wherever PATH or the setting leads", () => {
  const { find, home, own, global, ownPath, globalPath, node } = machine();
  const linked = join(home, "linked");
  mkdirSync(linked);
  symlinkSync(own, join(linked, "akan-kit"));
  expect(find(false, [ownPath, linked, globalPath])).toEqual([node, global]);
  expect(find(false, [ownPath])).toBeUndefined();
  expect(find(false, [globalPath], own)).toBeUndefined();
});
