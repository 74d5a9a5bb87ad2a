/** What a confined program may access. The shell runs as `shell`, and delegates some programs to another role. */
export type SandboxRole = "shell" | "git" | "packages" | "akan" | "generator";

export interface Delegation {
  role: Exclude<SandboxRole, "shell">;
  program: string;
  args: string[];
}

const words = (text: string): string[] => text.split(" ");

const INSTALLS = words("install i ci add a remove rm uninstall update up upgrade dedupe outdated view info audit");

/**
 * The programs that the shell may delegate, each with the first arguments for which it may; an empty list means any.
 * The other uses of `bun` or `npm` run the workspace's code, and stay in the shell's role.
 */
export const DELEGATED_PROGRAMS: Readonly<Record<string, readonly string[]>> = {
  git: [],
  akan: [],
  "akan-kit": [],
  bun: [...INSTALLS, ...words("akan run x")],
  npm: [...INSTALLS, ...words("run exec")],
  pnpm: [...INSTALLS, ...words("akan run exec")],
  yarn: [...INSTALLS, ...words("akan run")],
  bunx: words("akan akan-kit --bun"),
  npx: words("akan akan-kit"),
};

/** The framework's commands that start with a sync, and so write generated files outside one app. */
const GENERATING = words("sync sync-all lint typecheck t test build b verify preview start s script console");
const OWN_GENERATING = ["workflow validate", "repair generated", "repair format"];

/**
 * Whether this is one of our workspace commands, or a command of the framework that does not delete, publish, migrate
 * or run a script of the caller's choice.
 */
export function isEverydayAkan([command = "--help"]: readonly string[]): boolean {
  const isOwn =
    /^(context|doctor|guideline|workflow|repair|graph|api|usages|(create|add|rename)-[a-z-]+|remove-field)$/;
  const isReading = words("help --help -h version --version -v quality logs library-status").includes(command);
  const isGenerating = GENERATING.includes(command) && command !== "script" && command !== "console";
  return isReading || isGenerating || (isOwn.test(command) && command !== "create-workspace");
}

/** The arguments that `akan` gets from a command line such as `bun run akan test`, if it runs `akan` at all. */
export function akanArguments([program = "", ...args]: readonly string[]): string[] | undefined {
  const isAkan = (word?: string): boolean => word === "akan" || word === "akan-kit";
  if (isAkan(program)) return args;
  if (program === "git" || !Object.hasOwn(DELEGATED_PROGRAMS, program)) return undefined;
  const at = args.findIndex((arg) => !["run", "x", "exec", "--bun", "--"].includes(arg));
  if (!isAkan(args[at])) return undefined;
  return args.slice(args[at + 1] === "--" ? at + 2 : at + 1);
}

/** The role that a command line gets, or undefined where it stays in the shell's. */
export function delegationOf(line: readonly string[]): Delegation | undefined {
  const [program = "", ...args] = line;
  const akan = akanArguments(line);
  if (akan) {
    const generates = GENERATING.includes(akan[0] ?? "") || OWN_GENERATING.includes(akan.slice(0, 2).join(" "));
    return { role: generates ? "generator" : "akan", program: "akan", args: akan };
  }
  if (program === "git") return { role: "git", program, args };
  const isPackageManager = ["bun", "npm", "pnpm", "yarn"].includes(program);
  return isPackageManager && INSTALLS.includes(args[0] ?? "") ? { role: "packages", program, args } : undefined;
}

/** Divides git's arguments into its own options, the subcommand and the rest. */
export function gitCall(args: readonly string[]): { options: string[]; subcommand: string; rest: string[] } {
  const takesValue = words("-C -c --git-dir --work-tree --namespace --config-env");
  let at = 0;
  while (args[at]?.startsWith("-")) at += takesValue.includes(args[at] ?? "") ? 2 : 1;
  return { options: args.slice(0, at), subcommand: args[at] ?? "", rest: args.slice(at + 1) };
}

/** Whether git would delete ignored files, which no checkpoint holds. */
export function removesIgnoredFiles(args: readonly string[]): boolean {
  const { subcommand, rest } = gitCall(args);
  const flags = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  // What follows `-e` or `-m` in one word is that option's value.
  const letters = flags.map((flag) => /^-([a-df-ln-zA-Z]*)/.exec(flag)?.[1] ?? "").join("");
  if (subcommand === "clean") return /x/i.test(letters) && !letters.includes("n") && !flags.includes("--dry-run");
  return subcommand === "stash" && (letters.includes("a") || flags.includes("--all"));
}

/**
 * Whether a delegated program reads stdin. Stdin is forwarded only then, since forwarding it would use up the lines
 * that a surrounding `while read` loop waits for.
 */
export function readsInput({ role, args }: Delegation): boolean {
  if (args.some((arg) => /^(-|-F-|--stdin.*|--batch.*|--index-info|--[\w-]+=-|\/dev\/stdin)$/.test(arg))) return true;
  if (role !== "git") return args[0] === "console" || args[0] === "mcp";
  const { subcommand, rest } = gitCall(args);
  const asks = rest.some((arg) => ["-p", "--patch", "-i", "--interactive"].includes(arg));
  return (
    words("apply am patch-id stripspace mktree commit-tree fast-import interpret-trailers").includes(subcommand) ||
    (asks && words("add checkout restore reset stash commit clean").includes(subcommand))
  );
}
