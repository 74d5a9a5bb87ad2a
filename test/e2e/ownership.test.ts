import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { PLANT } from "../support/example";
import { scratchWorkspace } from "../support/scratch-workspace";

const [OWNER, MEMBER, TEAM] = [61001, 61002, 61003];
const CONSTANT = `${PLANT}/plant.constant.ts`;
const addField = (field: string) =>
  `add-field --app nursery --module plant --field ${field} --type Int --label en=Size,ko=크기`.split(" ");

/** Does its file work in the workspace as another user. The program itself may lie in a folder that only root can read. */
const becoming = (uid: number, groups: number[]) =>
  `const fs = require("node:fs");
for (const name of ["openSync", "mkdirSync", "renameSync", "accessSync", "fchownSync", "fchmodSync", "unlinkSync"]) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    if (typeof path === "string" && !path.startsWith(process.cwd())) return original(path, ...rest);
    process.setegid(${uid});
    process.seteuid(${uid});
    try {
      return original(path, ...rest);
    } finally {
      process.seteuid(0);
      process.setegid(0);
    }
  };
}
process.setgroups(${JSON.stringify(groups)});
process.getuid = () => ${uid};`.trim();

function ownedWorkspace(mode: string) {
  const ws = scratchWorkspace();
  chmodSync(dirname(ws.root), 0o755);
  execFileSync("chown", ["-R", `${OWNER}:${TEAM}`, ws.root]);
  execFileSync("chmod", ["-R", mode, ws.root]);
  const ownerOf = (path: string) => {
    const { uid, gid, mode } = statSync(join(ws.root, path));
    return [uid, gid, (mode & 0o777).toString(8)];
  };
  const runAs = async (uid: number, groups: number[], args: string[]) => {
    const preload = join(ws.home, "become.cjs");
    ws.write(preload, becoming(uid, groups));
    return (await ws.json(args, { env: { NODE_OPTIONS: `--require "${preload}"` } })).diagnostics;
  };
  return { ...ws, ownerOf, runAs };
}

// Only root can set up files of other users.
const asRoot = process.getuid?.() === 0 ? test : test.skip;

asRoot("what root writes in a user's workspace belongs to that user", async () => {
  const ws = ownedWorkspace("go-w");
  expect((await ws.run(["create-module", "order", "nursery"])).code).toBe(0);
  const paths = readdirSync(ws.root, { recursive: true }).map(String);
  expect(paths).toEqual(expect.arrayContaining([".akan/locks", "apps/nursery/lib/order/order.constant.ts"]));
  expect(paths.filter((path) => ws.ownerOf(path).slice(0, 2).join() !== `${OWNER},${TEAM}`)).toEqual([]);
  expect(await ws.runAs(OWNER, [], addField("height"))).toEqual([]);
});

asRoot("a member of the group edits a file, and its owner can still write", async () => {
  const ws = ownedWorkspace("g+w,o-w");
  expect(await ws.runAs(MEMBER, [TEAM], addField("height"))).toEqual([]);
  expect(ws.read(CONSTANT)).toContain("height: field(Int)");
  expect(ws.ownerOf(CONSTANT)).toEqual([OWNER, TEAM, "664"]);
  expect(ws.ownerOf(".akan/locks")).toEqual([MEMBER, TEAM, "775"]);
  expect(await ws.runAs(OWNER, [TEAM], addField("width"))).toEqual([]);
  expect(ws.ownerOf(CONSTANT)).toEqual([OWNER, TEAM, "664"]);
  const before = ws.read(CONSTANT);
  await ws.runAs(MEMBER, [TEAM], "remove-field --app nursery --module plant --field width".split(" "));
  expect(ws.read(CONSTANT)).toBe(before.replace(/ *width: .*\n/, ""));
});
