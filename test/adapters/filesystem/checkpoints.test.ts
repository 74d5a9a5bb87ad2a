import { execSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { FsCheckpoints } from "../../../src/adapters/filesystem/checkpoints/fs-checkpoints";
import { FsKeptFiles } from "../../../src/adapters/filesystem/checkpoints/fs-kept-files";
import { ObjectStore } from "../../../src/adapters/filesystem/checkpoints/object-store";
import { fsDisk } from "../../../src/adapters/filesystem/fs-files";
import { GitignoreRules } from "../../../src/adapters/formats/gitignore-rules";
import { actionOf } from "../../../src/domain/change/change-set";
import { LIMITS } from "../../../src/domain/limits";
import { scratchFolder } from "../../support/scratch-workspace";

function open(setup: string, limits = {}, store = join(scratchFolder(), "store")) {
  const root = scratchFolder();
  const bounds = { ...LIMITS, ...limits };
  const sh = (command: string) => execSync(command, { cwd: root, encoding: "utf8", shell: "/bin/bash" });
  sh(setup);
  const newProcess = () => {
    const kept = new FsKeptFiles(new ObjectStore(fs, store), fsDisk(fs).at(root), bounds.checkpointFileBytes);
    return { kept, checkpoints: new FsCheckpoints(kept, new GitignoreRules(), bounds) };
  };
  const { kept, checkpoints } = newProcess();
  const around = async (command: string, alsoWatched = []) => {
    const checkpoint = await checkpoints.open("a", alsoWatched);
    sh(command);
    const found = await checkpoint.advance();
    checkpoint.close();
    return { ...found, problem: checkpoint.problem, listed: listed(found) };
  };
  const objects = () => fs.readdirSync(join(store, "objects")).map((id) => fs.readFileSync(join(store, "objects", id)));
  return { root, store, sh, kept, around, newProcess, objects };
}

const listed = ({ changes }) => changes.map((change) => `${actionOf(change)} ${change.path}`);
const settle = () => new Promise((resolve) => setTimeout(resolve, 80));

test("sees bytes, modes and links, also when size and time stay, and not a mere touch", async () => {
  const { around } = open("echo a > same; echo a > touched; echo a > mode; ln -s same link; touch -d 2020-01-01 same");
  await settle();
  await around("true");
  const { listed: found, createdFolders } = await around(
    "echo b > same; touch -d 2020-01-01 same; touch touched; chmod +x mode; ln -sf mode link; mkdir -p x/y; mkfifo pipe",
  );
  expect(found).toEqual(["modify link", "modify mode", "modify same"]);
  expect(createdFolders).toEqual(["x/y", "x"]);
});

test("never copies denied or ignored files, packages or git's folder, and counts no change to them", async () => {
  const paths = [".env", "a/secrets/x", "a/k.pem", "out/x", "a/b/c/d/build/x", "node_modules/x", "a/.git/x"];
  const fill = (text: string) => paths.map((path) => `mkdir -p $(dirname ${path}); echo ${text} > ${path}`).join(";");
  const { around, objects } = open(
    `${fill("hidden")}; echo out > .gitignore; echo build/ > a/b/.gitignore; ln -s .env l`,
  );
  expect((await around(fill("hidden-too"), [".env", "node_modules/x"])).listed).toEqual([]);
  expect(objects().map(String).sort()).toEqual(["build/\n", "out\n"]);
});

test("a change of the ignore rules neither deletes nor creates the files that they concern", async () => {
  const { around } = open(
    "mkdir out src; echo 1 > out/a; echo 1 > a.log; echo 1 > src/b; printf 'out\n*.log' > .gitignore",
  );
  expect((await around("echo src > .gitignore")).listed).toEqual(["modify .gitignore"]);
  expect((await around("echo out >> .gitignore; echo 2 > out/a")).listed).toEqual([
    "modify .gitignore",
    "modify out/a",
  ]);
});

test("covers generated files and those that it is told to, though rules ignore them", async () => {
  const { around } = open(
    "mkdir -p apps/a/lib/__lib out; touch apps/a/akan.config.ts apps/a/lib/__lib/x.ts out/{kept,other}; printf 'out\n__lib/\ncnst.ts' > .gitignore",
  );
  expect((await around("rm -r out apps/a/lib/__lib; touch apps/a/lib/cnst.ts", ["out/kept"])).listed).toEqual([
    "remove apps/a/lib/__lib/x.ts",
    "create apps/a/lib/cnst.ts",
    "remove out/kept",
  ]);
});

test("past a bound a change is still seen, but only the smaller files can be restored", async () => {
  const { around, kept } = open("for n in 10 60 70 200; do head -c $n /dev/urandom > f$n; done", {
    checkpointFileBytes: 100,
    checkpointBytes: 100,
  });
  const { changes } = await around("rm f*");
  expect(Object.fromEntries(changes.map(({ path, before }) => [path, kept.canRestore(before)]))).toEqual({
    f10: true,
    f60: true,
    f70: false,
    f200: false,
  });
});

test("the store keeps to its bound, drops the oldest copies first, and keeps what the workspace holds", async () => {
  const { around, kept, objects } = open("head -c 10000 /dev/urandom > stays; touch f", {
    checkpointStoreBytes: 60_000,
  });
  const earlier = [];
  for (let round = 0; round < 10; round++) {
    earlier.push((await around("head -c 10000 /dev/urandom > f")).changes[0].after);
    expect(Buffer.concat(objects()).length).toBeLessThanOrEqual(60_000);
  }
  expect([earlier[0], earlier[8]].map((file) => kept.canRestore(file))).toEqual([false, true]);
  expect(kept.canRestore((await around("rm stays")).changes[0].before)).toBe(true);
});

test("the copies of a workspace that has not been used for a month go", async () => {
  const old = open("echo old > a");
  await old.around("true");
  old.sh(`find ${old.store} -type f -exec touch -d '40 days ago' {} +; rm ${old.store}/added`);
  const recent = open("echo new > a", {}, old.store);
  await recent.around("true");
  expect(recent.objects().map(String)).toEqual(["new\n"]);
});

test.each([
  ["deleted", (store) => `rm -r ${store}`],
  ["emptied of its copies", (store) => `rm -r ${store}/objects`],
  ["left with a damaged list", (store) => `sed -i s/file/fule/ ${store}/snapshots/*`],
])("after the store was %s, the next checkpoint is whole", async (_, damage) => {
  const { around, sh, store, kept, newProcess } = open("echo 1 > a; echo 2 > b");
  await settle();
  await around("true");
  sh(damage(store));
  const checkpoint = await newProcess().checkpoints.open("b", []);
  sh("rm a");
  expect(kept.textOf((await checkpoint.advance()).changes[0].before)).toBe("1\n");
  checkpoint.close();
  sh(damage(store));
  expect(kept.textOf((await around("rm b")).changes[0].before)).toBe("2\n");
});

test("a damaged copy is never restored", async () => {
  const { around, sh, store, kept } = open("echo 1 > a");
  const [{ before }] = (await around("echo 2 > a")).changes;
  sh(`echo 3 > ${store}/objects/${before.id}`);
  expect(() => kept.restore("a", before)).toThrow("No copy of a is kept");
  expect(sh("ls -A; cat a")).toBe("a\n2\n");
});

test("a store that cannot be written is named, and changes are still seen", async () => {
  const { around } = open("echo 1 > a", {}, "/dev/null/store");
  expect(await around("echo 2 > a")).toMatchObject({
    listed: ["modify a"],
    problem: expect.stringContaining("Cannot"),
  });
});

test("nothing is read or written through a link, or outside the workspace", () => {
  const outside = scratchFolder();
  const { kept, sh } = open(`echo 1 > a; echo 2 > ${outside}/b; ln -s ${outside} link`);
  expect(kept.keep("link/b")).toBeUndefined();
  expect(() => kept.keep("../b")).toThrow("outside");
  expect(() => kept.restore("link/b", kept.keep("a"))).toThrow("behind a link");
  kept.restore("link/b", undefined);
  expect(sh(`cat ${outside}/b`)).toBe("2\n");
});

test("an abandoned checkpoint has what its command changed, and not what was written long after", async () => {
  const { sh, store, newProcess } = open("echo 1 > a; echo 1 > later");
  await newProcess().checkpoints.open("owner", []);
  sh("rm a; echo 2 > later");
  const { checkpoints } = newProcess();
  expect(checkpoints.abandoned("other")).toBeUndefined();
  expect(listed(await checkpoints.abandoned("owner").advance())).toEqual(["remove a", "modify later"]);
  sh(`touch -d '1 minute ago' ${store}/snapshots/*-*`);
  const abandoned = checkpoints.abandoned("owner");
  expect(listed(await abandoned.advance())).toEqual(["remove a"]);
  abandoned.close();
  expect(checkpoints.abandoned("owner")).toBeUndefined();
});
