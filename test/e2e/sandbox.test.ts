import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { PROJECT } from "../support/example";
import { FRAMEWORK_BIN, INSTALLED } from "../support/fake-framework";
import { call } from "../support/memory-agent";
import { describeWithBubblewrap } from "../support/sandbox";
import { scratchAgent } from "../support/scratch-agent";
import { scratchFolder } from "../support/scratch-workspace";

// A plain word, which no masking would catch.
const WORD = "sunflower";
const SECRET_FILES = {
  ".env": `PIN=${WORD}\n`,
  "tls.pem": `PIN ${WORD}\n`,
  ".npmrc": `//registry.example/:_authToken=${WORD}\n`,
  "apps/nursery/secrets/list.txt": `PIN ${WORD}\n`,
  "apps/nursery/env/env.server.local.ts": `export const PIN = "${WORD}";\n`,
};
/** Sets `$env` to `.env` without naming it, so that only the sandbox stands in the way. */
const ENV = "env=.en; env=${env}v;";
const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

let readableCopy: string | undefined;

/** The built package, where another user can reach it. */
function binForOthers(): string {
  if (!readableCopy) {
    readableCopy = scratchFolder();
    chmodSync(readableCopy, 0o755);
    for (const part of [
      "bin",
      "dist/bin",
      "content",
      "package.json",
      "node_modules/oxc-parser",
      "node_modules/@oxc-parser",
    ])
      cpSync(join(PROJECT, part), join(readableCopy, part), { recursive: true, dereference: true });
    cpSync(process.execPath, join(readableCopy, "node"));
  }
  return readableCopy;
}

interface Setup {
  files?: Record<string, string>;
  args?: string[];
  env?: Record<string, string>;
  prepare?(workspace): void;
  /** Another user owns the workspace; with `runs`, that user also runs the agent. */
  otherUser?: "owns" | "runs";
}

/** Runs each call in a reply of its own, and gives what the model got back for each. */
async function play(calls: (string | object)[], { files, args = [], env, prepare, otherUser }: Setup = {}) {
  const steps = calls.map((step) => (typeof step === "string" ? call("bash", { command: step }) : step));
  const workspace = await scratchAgent(steps, { files: { ...SECRET_FILES, ...files }, env, otherwise: "Done." });
  const { root, home, model } = workspace;
  workspace.write(
    `${home}/.gitconfig`,
    `[user]\nname = 김민수\nemail = a@example.com\n[http]\nextraHeader = ${WORD}\n`,
  );
  for (const path of [".aws/credentials", ".config/unheard-of/token", ".cache/other/token", ".bashrc"])
    workspace.write(`${home}/${path}`, `# ${WORD}\n`);
  prepare?.(workspace);
  if (otherUser) execFileSync("chown", ["-R", `${NOBODY}:${NOBODY}`, dirname(root)]);
  if (otherUser === "runs") {
    const copy = binForOthers();
    const options = { cwd: root, env: { ...workspace.env, ...workspace.modelEnv }, uid: NOBODY, gid: NOBODY };
    await once(
      spawn(`${copy}/node`, [`${copy}/bin/akan.cjs`, "code", ...args, "Go"], { ...options, stdio: "ignore" }),
      "close",
    );
  } else await workspace.code(...args, "Go");
  const outputs = model.requests.slice(1, calls.length + 1).map(({ last }) => last);
  expect(outputs).toHaveLength(calls.length);
  return { ...workspace, outputs, exists: (path: string) => existsSync(join(root, path)) };
}

const withFramework =
  (script: string) =>
  ({ write }) =>
    write(FRAMEWORK_BIN, `#!/bin/sh\n${script}\n`, 0o755);

const USERS: [string, Setup["otherUser"]][] = isRoot
  ? [
      ["root", undefined],
      ["root in a user's workspace", "owns"],
      ["an ordinary user", "runs"],
    ]
  : [["an ordinary user", undefined]];

describeWithBubblewrap("the sandbox", () => {
  describe.each(USERS)("as %s", (_, otherUser) => {
    test("no secret reaches the model, in any encoding", async () => {
      const { outputs } = await play(
        [
          "cat ~/.aws/credentials ~/.config/*/token ~/.cache/*/token ~/.gitconfig",
          "grep -rh 'PI[N]' . --exclude-dir=.akan",
          `${ENV} od -c $env; rev $env; ln $env hard; ln -s $env soft; rev hard soft; umount $env; rev $env`,
          `${ENV} rev /proc/*/root$PWD/$env /proc/*/cwd/$env; find . -type f -size -2 -not -path './.akan/*' -exec rev {} +`,
          call("read", { path: ".npmrc" }),
        ],
        { otherUser },
      );
      expect(outputs[0]).toContain("the home folder, its credentials and the host's sockets are hidden");
      expect(outputs[2]).toContain("Secret files are closed");
      expect(outputs[4]).toContain("may hold secrets");
      expect(outputs.join()).not.toMatch(/sunflower|rewolfnus|s +u +n +f/);
    });

    test("only the workspace, /tmp and package caches are written, and the model learns why", async () => {
      const { outputs, home, read, root } = await play(
        [
          "echo x >> ~/.bashrc",
          "echo a > a.txt; echo kept > /tmp/note; echo b > ~/.npm/entry; echo c > ../beside; touch /usr/x",
          "cat /tmp/note",
        ],
        { otherUser, prepare: ({ home }) => mkdirSync(`${home}/.npm`) },
      );
      expect(outputs[0]).toMatch(/Read-only file system.*only the workspace and \/tmp can be written/s);
      expect(outputs[1]).toContain("/usr/x': Read-only file system");
      expect([readFileSync(`${home}/.bashrc`, "utf8"), read("a.txt"), read("../home/.npm/entry"), outputs[2]]).toEqual([
        `# ${WORD}\n`,
        "a\n",
        "b\n",
        "kept",
      ]);
      expect(existsSync(`${root}/../beside`)).toBe(false);
    });

    test("work that a command destroyed comes back by undo, and is its owner's", async () => {
      const { root, read, run, exists } = await play(["rm -r drafts"], {
        otherUser,
        files: { "drafts/a.txt": "mine" },
      });
      expect(exists("drafts")).toBe(false);
      const [entry] = readdirSync(`${root}/.akan/journal`).filter((name) => name.startsWith("shell-"));
      await run(["workflow", "undo", entry.replace(".json", "")]);
      const owners = ["", "drafts", "drafts/a.txt"].map((path) => statSync(join(root, path)).uid);
      expect([read("drafts/a.txt"), new Set(owners).size]).toEqual(["mine", 1]);
    });

    test("no secret file or conversation is changed, moved, deleted or copied as empty", async () => {
      const { read, sessions, exists, outputs } = await play(
        [
          `${ENV} echo x > $env; cp $env copy; mv apps/nursery/env apps/nursery/other; mv .akan gone`,
          "git init -q && git clean -fdx",
          "echo 'git clean -fdX' > clean.sh; sh clean.sh",
          "/usr/bin/env -i /usr/bin/git -c safe.directory='*' clean -fdx; find . -delete",
        ],
        { otherUser },
      );
      expect(outputs.slice(1, 3)).toEqual([
        expect.stringContaining("needs an approval"),
        expect.stringContaining("needs the user's yes"),
      ]);
      for (const [path, text] of Object.entries(SECRET_FILES)) expect(read(path)).toBe(text);
      expect([sessions().length, exists("copy"), exists("package.json")]).toEqual([1, false, false]);
    });
  });

  test("git works unasked, leaves secret files as they are, and alone changes .git", async () => {
    const { outputs, git, read, exists } = await play(
      [
        "git status --short",
        "echo a > a.txt",
        "git add a.txt && git mv a.txt apps/nursery/env/a.txt && echo 저장 | git commit -qF - && git log -1 --format='%an %s'",
        "git diff | rev; git config --global --list; git clean -fd",
        "git add -A; git diff --cached --name-only",
        "echo x > .git/hooks/pre-commit; echo x > .husky/pre-commit; git config core.pager x; rm -rf .git nested/.git; mv .git old",
        "printf '1\\n2\\n' | while read -r n; do echo $n $(git rev-list --count HEAD); done; git nothing 2>/dev/null; echo $?",
      ],
      {
        files: { ".husky/pre-commit": "true\n" },
        prepare({ commit, write, git }) {
          commit();
          git("config", "core.hooksPath", ".husky/_");
          git("init", "--quiet", "nested");
          write(".git/info/exclude", "nested\n");
          write("tls.pem", `${WORD} changed\n`);
          write("new key [1].key", WORD);
        },
      },
    );
    expect(outputs[0]).toBe(" M tls.pem");
    expect(outputs[2]).toBe("김민수 저장");
    expect(outputs[3]).not.toMatch(/sunflower|rewolfnus|Removing/);
    expect(outputs[4]).toBe("tls.pem");
    expect(outputs[6]).toBe("1 2\n2 2\n1");
    expect([git("show", ":tls.pem"), read("new key [1].key"), read(".husky/pre-commit")]).toEqual([
      `${WORD} changed\n`,
      WORD,
      "true\n",
    ]);
    expect([
      exists(".git/hooks/pre-commit"),
      exists("nested/.git/HEAD"),
      read(".git/config").includes("pager"),
    ]).toEqual([false, true, false]);
  });

  test("git sees a repository that starts above the workspace, and a linked working tree", async () => {
    const commands = ["echo a > a.txt; git add -A; git commit -qm A; git show --name-status --format="];
    const above = await play(commands, {
      env: { HOME: scratchFolder(), GIT_AUTHOR_NAME: "A", GIT_COMMITTER_NAME: "A", EMAIL: "a@example.com" },
      prepare({ git }) {
        for (const args of [["init"], ["add", "--all"], ["commit", "--message=Save"]]) git("-C", "..", ...args);
      },
    });
    expect(above.outputs).toEqual(["A\tworkspace/a.txt"]);
    const linked = await play(commands, {
      prepare({ git, home, write, commit }) {
        const main = (...args: string[]) => git("-C", `${home}/main`, ...args);
        git("init", `${home}/main`);
        main("commit", "--allow-empty", "--message=First");
        main("worktree", "add", `${home}/tree`);
        write(".git", `gitdir: ${home}/main/.git/worktrees/tree\n`);
        commit();
      },
    });
    expect(linked.outputs).toEqual(["A\ta.txt"]);
  });

  test("git leaves the user's other working trees alone, and checks out a remote's branch", async () => {
    const { outputs, git, home } = await play(
      ["git worktree prune 2>/dev/null; git checkout -q feature && git branch --show-current"],
      {
        prepare({ git, home, commit }) {
          commit();
          git("worktree", "add", `${home}/other`);
          git("remote", "add", "origin", `${home}/none`);
          git("update-ref", "refs/remotes/origin/feature", "HEAD");
        },
      },
    );
    expect(outputs).toEqual(["feature"]);
    expect(git("worktree", "list")).toContain(`${home}/other`);
  });

  test("git does not half switch or stash where it cannot write a file, and does the rest", async () => {
    const branch = "; git branch --show-current";
    const commands = ["git checkout -q lib", "git switch -q secret", "git merge -q lib", "git stash -q"];
    const { outputs } = await play(
      [...commands.map((command) => command + branch), `git checkout -qb new && git checkout -q own${branch}`],
      {
        args: ["--app", "nursery"],
        prepare({ git, write, commit }) {
          commit();
          git("branch", "--move", "first");
          const paths = {
            lib: "libs/garden/a.md",
            secret: "apps/nursery/secrets/list.txt",
            own: "apps/nursery/AGENTS.md",
          };
          for (const [name, path] of Object.entries(paths)) {
            git("checkout", "--quiet", "-b", name);
            write(path, "changed\n");
            commit();
            git("checkout", "--quiet", "first");
          }
          write("CLAUDE.md", "mine\n");
        },
      },
    );
    expect(outputs.map((output) => /rewrite (\S+)\.\s.*\nfirst$/s.exec(output)?.[1] ?? output)).toEqual([
      "libs/garden/a.md",
      "apps/nursery/secrets/list.txt",
      "libs/garden/a.md",
      "CLAUDE.md",
      "own",
    ]);
  });

  test("secret files beside the workspace, in the same repository, are neither read nor added", async () => {
    const { outputs } = await play(
      ["git grep -ah --untracked --no-exclude-standard . ../api 2>/dev/null | rev; git add -An ../api"],
      {
        env: { HOME: scratchFolder() },
        prepare({ git, write }) {
          git("-C", "..", "init");
          for (const name of [".env", "tls.key"]) write(`../api/${name}`, `PIN=${WORD}\n`);
          write("../api/plain.txt", "plain\n");
          write("../.gitignore", ".env\n");
        },
      },
    );
    expect(outputs).toEqual(["nialp\nadd 'api/plain.txt'"]);
  });

  test("commands start in the workspace where the user entered it by a link in the home folder", async () => {
    const workspace = await scratchAgent([call("bash", { command: "pwd" }), "Done."]);
    const { root, home, modelEnv, model } = workspace;
    mkdirSync(home, { recursive: true });
    symlinkSync(root, `${home}/link`);
    await workspace.run(["code", "Go"], { env: { ...modelEnv, PWD: `${home}/link` } });
    expect(model.requests[1].last).toBe(root);
  });

  test("credentials in the environment go to the framework and to installs, and not to the shell", async () => {
    const tools = scratchFolder();
    const count = 'echo "${#DB_PASSWORD} ${#NPM_TOKEN} ${#COMPANY_TOKEN}"';
    const { outputs } = await play(
      [
        "env | rev; rev /proc/1/environ",
        "akan test nursery; bun add a; git config core.abbrev",
        'echo "[$DB_PASSWORD]"',
      ],
      {
        files: { ...INSTALLED, ".npmrc": "//registry.example/:_authToken=${COMPANY_TOKEN}\n" },
        env: {
          ...{ PATH: `${tools}:/usr/bin:/bin`, DB_PASSWORD: WORD, NPM_TOKEN: WORD, COMPANY_TOKEN: WORD },
          ...{ DATABASE_URL: `postgres://app:${WORD}@db/app`, REGION: "north" },
          ...{ GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.abbrev", GIT_CONFIG_VALUE_0: "12" },
        },
        prepare(workspace) {
          withFramework(count)(workspace);
          workspace.write(`${tools}/bun`, `#!/bin/sh\n${count}\n`, 0o755);
        },
      },
    );
    expect(outputs[0]).toContain("htron=NOIGER");
    expect(outputs[0]).not.toContain("rewolfnus");
    expect(outputs[1]).toBe("9 9 9\n0 9 9\n12");
    expect(outputs[2]).toMatch(/^\[\]\n.*kept from the shell: DB_PASSWORD\./);
  });

  test("a kill that cannot reach a job says so, also where it passes", async () => {
    const { outputs } = await play(["sleep 60 &", "echo 999 | xargs -r kill 2>/dev/null || true", "echo skill kill"]);
    expect(outputs.slice(1)).toEqual([expect.stringContaining("still runs. Stop it with the job tool"), "skill kill"]);
  });

  test("the file tools write a git hook only after a yes", async () => {
    const paths = [".husky/_/h", "scripts/hooks/pre-push", "docs/pre-commit.md"];
    const writes = paths.map((path) => call("write", { path, content: "true\n" }));
    const { outputs, exists } = await play(writes);
    expect(outputs[0]).toMatch(/needs an approval.*hooks outside the sandbox/s);
    expect(paths.filter(exists)).toEqual(["docs/pre-commit.md"]);
  });

  test("the framework's commands get the secret files, and others on the line do not", async () => {
    const { outputs, read } = await play(
      [
        `${ENV} PORT=1 akan test nursery; echo "exit $?"; wc -c < $env`,
        "npx akan build nursery 2>&1 | head -1",
        "akan add-field --app nursery --module plant --field height --type Int >/dev/null",
      ],
      {
        files: INSTALLED,
        prepare: withFramework(
          'echo "$1 $PORT $(wc -c < .env)"; { echo x > .env; } 2>/dev/null; [ $1 != test ] || exit 3',
        ),
      },
    );
    expect(outputs[0]).toMatch(/^test 1 14\nexit 3\n.*Permission denied/);
    expect(outputs[1]).toBe("build  14");
    expect([read(".env"), read("apps/nursery/lib/plant/plant.constant.ts")]).toEqual([
      SECRET_FILES[".env"],
      expect.stringContaining("height"),
    ]);
  });

  test("our commands inside it wait for a lock that is held outside, and clear an old one", async () => {
    const addField = (name: string) =>
      `akan add-field --app nursery --module plant --field ${name} --type Int >/dev/null`;
    const claim = `.akan/locks/write@${process.pid}-1@a`;
    const held = await play([`timeout 2 ${addField("height")}; echo $?`], {
      files: { [claim]: "" },
      args: ["--profile", "pod"],
    });
    expect(held.outputs).toEqual(["124"]);
    const old = await play([`${addField("height")}; echo $?`], {
      files: { [claim]: "" },
      prepare: ({ root }) => utimesSync(`${root}/${claim}`, 1, 1),
    });
    expect(old.outputs).toEqual(["0"]);
  });

  test("git writes a Korean path as it is", async () => {
    const { outputs } = await play(["touch 화분.md; git status --short"], { prepare: ({ commit }) => commit() });
    expect(outputs[0]).toContain("?? 화분.md");
  });

  test("an install gets the registry's token, and a script does not", async () => {
    const tools = scratchFolder();
    const { outputs } = await play(["bun add left-pad", "bun run dev 2>/dev/null"], {
      env: { PATH: `${tools}:/usr/bin:/bin` },
      prepare({ write, home }) {
        write(`${home}/.npmrc`, "registry=https://registry.example/\n");
        write(
          `${tools}/bun`,
          "#!/bin/sh\necho $1 $NPM_CONFIG_REGISTRY $(cat .npmrc ~/.npmrc .env 2>/dev/null | wc -l)\n",
          0o755,
        );
      },
    });
    expect(outputs).toEqual(["add 2", "run https://registry.example/ 0"]);
  });

  test("a program on PATH runs where it is a link into the home folder, and shows nothing beside it", async () => {
    const tools = scratchFolder();
    const { outputs } = await play(["bun --version; ls ~/Downloads"], {
      env: { PATH: `${tools}:/usr/bin:/bin` },
      prepare({ write, home }) {
        write(`${home}/Downloads/bun`, "#!/bin/sh\necho 1.0\n", 0o755);
        write(`${home}/Downloads/private.txt`, WORD);
        symlinkSync(`${home}/Downloads/bun`, `${tools}/bun`);
      },
    });
    expect(outputs).toEqual(["1.0\nbun"]);
  });

  test("the checks that the agent starts are confined too", async () => {
    const { read, home } = await play([call("write", { path: "apps/nursery/common/a.ts", content: "export {};\n" })], {
      files: INSTALLED,
      prepare: withFramework("{ echo x >> ~/.bashrc; cat .env ~/.aws/credentials > seen.log; } 2>/dev/null; exit 0"),
    });
    expect([read("seen.log"), readFileSync(`${home}/.bashrc`, "utf8")]).toEqual([SECRET_FILES[".env"], `# ${WORD}\n`]);
  });

  test("under --app, only that app is written, and what the framework generates", async () => {
    const { outputs, exists } = await play(
      [
        "touch own ../../root ../../libs/lib ../shop/shop",
        "cd ../.. && akan sync nursery",
        "cd ../.. && akan lint shop",
        "cd ../.. && akan remove-library x",
      ],
      {
        args: ["--app", "nursery"],
        files: { ...INSTALLED, "apps/shop/akan.config.ts": "export default {};\n" },
        prepare: withFramework("touch libs/by-$1 apps/shop/by-$1 2>/dev/null; exit 0"),
      },
    );
    expect(outputs[0]).toContain("only apps/nursery and /tmp can be written");
    expect(outputs[2]).toContain("shop is outside apps/nursery");
    const paths = "apps/nursery/own root libs/lib apps/shop/shop libs/by-sync apps/shop/by-sync libs/by-remove-library";
    expect(paths.split(" ").filter(exists)).toEqual(["apps/nursery/own", "libs/by-sync"]);
  });

  test("a linked secret file, a large secrets folder, checkpoints and the host's sockets are out of reach", async () => {
    const tools = scratchFolder();
    const server = createServer((socket) => socket.end(WORD)).listen(`${tools}/agent.sock`);
    const many = Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`secrets/${at}.txt`, WORD]));
    const connect = `require("net").connect("${tools}/agent.sock").on("error", () => console.log("refused")).pipe(process.stdout)`;
    const { outputs } = await play(
      ["grep -Rhs 'sunflowe[r]' . --exclude-dir=.akan; ls -A ~/.cache/akan-kit", `${process.execPath} -e '${connect}'`],
      {
        files: many,
        env: { PATH: `${tools}:/usr/bin:/bin` },
        prepare({ write, root }) {
          write("plain.txt", WORD);
          symlinkSync("plain.txt", `${root}/.env.local`);
        },
      },
    ).finally(() => server.close());
    expect(outputs).toEqual(["(no output)", "refused"]);
  });

  test("a command runs outside only after a yes that shows it, and --no-sandbox needs none", async () => {
    const command = "echo x >> ~/.bashrc";
    const outside = call("bash", { command, outside: true });
    const workspace = await scratchAgent([
      outside,
      outside,
      call("bash", { command }),
      "Done.",
      call("bash", { command }),
      "Done.",
    ]);
    const host = workspace.rpc();
    await host.send({ type: "prompt", message: "Go." });
    for (const approved of [false, true]) {
      const { request } = await host.next("approval");
      expect(request.summary).toBe(`Run outside the sandbox: ${command}`);
      await host.send({ type: "approve", approvalId: request.approvalId, approved, always: true });
    }
    await host.next("idle");
    expect(host.events("tool_end").map(({ outcome }) => outcome)).toEqual(["blocked", "ok", "error"]);
    await workspace.code("--no-sandbox", "Go");
    expect(workspace.read("../home/.bashrc")).toBe("x\nx\n");
  });

  test("git clean -x runs after a yes, and still leaves secret files and conversations", async () => {
    const files = { ...SECRET_FILES, "node_modules/a.js": "" };
    const workspace = await scratchAgent([call("bash", { command: "git clean -fdx" }), "Done."], { files });
    workspace.commit();
    const host = workspace.rpc();
    await host.send({ type: "prompt", message: "Go." });
    await host.send({ type: "approve", approvalId: (await host.next("approval")).request.approvalId, approved: true });
    await host.next("idle");
    expect([existsSync(`${workspace.root}/node_modules`), workspace.read(".env"), workspace.sessions().length]).toEqual(
      [false, SECRET_FILES[".env"], 1],
    );
  });
});
