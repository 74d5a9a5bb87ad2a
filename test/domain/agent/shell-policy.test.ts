import { unbashParser } from "../../../src/adapters/shell/unbash-parser";
import { isHarmless } from "../../../src/domain/agent/sandbox/harmless";
import { delegationOf, removesIgnoredFiles } from "../../../src/domain/agent/sandbox/roles";
import { deniedNameIn } from "../../../src/domain/agent/shell-policy";
import { isDenied } from "../../../src/domain/secrets/denied-paths";

const reach = {
  mayRead: (path: string) => !/^[/~]/.test(path) && !isDenied(path) && path !== "apps/link-out",
  isFolder: (path: string) => path === "apps",
  hasSecretFiles: true,
};
const harmless = (command: string) => isHarmless(unbashParser.parse(command), reach);

test.each([
  "akan test nursery 2>&1 | tail -20",
  "bun run akan sync nursery && akan add-field --module plant --field 키",
  "git status --short; git log --oneline -5 | head -3",
  "git diff HEAD~1 -- apps",
  "git diff --stat | tail -1",
  "git branch -a",
  "cd apps && ls -la *.ts",
  "grep -n 'a b' package.json | sort -u | wc -l",
  "sed -n 1,20p package.json 2>/dev/null",
  "find apps -name '*.ts' -type f",
])("%s is harmless", (command) => expect(harmless(command)).toBe(true));

test.each([
  ...[
    "rm a",
    "./ls",
    "echo a > b",
    "echo a >& b",
    "ls &",
    "ls; (rm a)",
    "ls 'a",
    "PATH=. ls",
    "echo $(rm a)",
    "echo `rm a`",
  ],
  ...[
    "cat $HOME/a",
    'cat "$HOME"/a',
    "cat ~/a",
    "cat ~root/a",
    "cat ../a",
    "cat < /etc/passwd",
    "cat *",
    "cat {a,/b}",
    "ls /*",
  ],
  ...[
    "cd apps; cat link-out",
    "cd; cat a",
    "cd -; cat a",
    "grep -r a .",
    "grep -f/etc/passwd a",
    "diff apps b",
    "constructor",
  ],
  ...["sort -o a b", "uniq a b", "sed -i s/a/b/ c", "sed -n 1wout a", "find . -delete", "find . -exec rm {} +"],
  ...[
    "git commit -m a",
    "git -c core.pager=x log",
    "git branch -D a",
    "git diff --output=a",
    "git diff --no-index a b",
  ],
  ...[
    "git diff | tail -3",
    "git log -p | tail",
    "git stash",
    "akan remove-application a",
    "akan script a",
    "npx akan test",
  ],
])("%s is not", (command) => expect(harmless(command)).toBe(false));

test.each([
  ["echo .env >> .gitignore", undefined],
  ["grep -qx .env .gitignore || printf '%s\\n' .env | tee -a .gitignore", undefined],
  ["ls -l .env; test -f .env; git check-ignore .env; git commit -m \"Ignore '.env'\"", undefined],
  ["echo a >> .env", ".env"],
  ["echo .env | xargs cat", ".env"],
  ["cat $(echo .env)", ".env"],
  ["grep a .env", ".env"],
  ["grep -ea .env", ".env"],
  ["grep .en*", ".env"],
  ["git commit -F .env", ".env"],
])("%s names %s", (command, name) => {
  const surroundings = { secretFiles: [".env"], leadsToSecret: (path: string) => path === ".env" };
  expect(deniedNameIn(unbashParser.parse(command), surroundings)).toBe(name);
});

test.each([
  ["clean -fdx", true],
  ["-C apps clean -f -X", true],
  ["stash push --all", true],
  ["clean -fd -exyz", false],
  ["clean -ndx", false],
  ["stash -mdraft", false],
])("git %s removes ignored files: %s", (args, removes) => expect(removesIgnoredFiles(args.split(" "))).toBe(removes));

test.each([
  ["bun run akan test a", "generator"],
  ["npm run akan -- doctor", "akan"],
  ["bun install", "packages"],
  ["bun run dev", undefined],
  ["npx install", undefined],
  ["cat akan", undefined],
])("%s gets the role %s", (line, role) => expect(delegationOf(line.split(" "))?.role).toBe(role));
