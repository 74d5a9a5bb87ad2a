// Where the sandbox cannot start, only the harmless commands listed here run unasked.
import { type ShellCommand, type ShellLine, valuesOf } from "../shell-line";
import { akanArguments, gitCall, isEverydayAkan } from "./roles";

export interface Reach {
  /** Whether the file tools may read this path, taken from the folder that the command starts in. */
  mayRead(path: string): boolean;
  isFolder(path: string): boolean;
  hasSecretFiles: boolean;
}

/** Programs that only read their arguments, each with the options that are allowed because they keep it read-only. */
const READERS: Readonly<Record<string, RegExp>> = {
  cat: /^-[nbsAevtET]+$/,
  head: /^-([nc]?\d*|q)$/,
  tail: /^-([nc]?\+?\d*|q)$/,
  wc: /^-[lwcmL]+$/,
  ls: /^-[1aAdFhlprRsStU]+$/,
  grep: /^(-[EFGPivwxclLnHhoqs]*([ABCm]\d*|e)?|--color=\w+)$/,
  sort: /^-[bfhnruV]*(k[\d,.]*|t.?)?$/,
  cut: /^-(d.?|[fcb][\d,-]*|s)$/,
  diff: /^-[uqwbBiU\d]+$/,
  find: /^-(i?name|i?path|type|m(ax|in)depth|not|o|a|prune|print0?|empty|size|newer|mtime|mmin)$/,
  sed: /^-n$/,
  uniq: /^-[cdui]+$/,
};
/** Programs that open no file. */
const TALKERS = ["echo", "pwd", "true", "false", "which", "basename", "dirname", "tr", "sleep"];
const GIT_LISTINGS = "status ls-files ls-tree rev-parse rev-list describe shortlog merge-base check-ignore".split(" ");
const GIT_CONTENTS = ["diff", "show", "log", "blame"];
const GIT_FLAGS =
  /^(--|-\d+|-[sbzuptrwcmoqvn]+|-[nUMLSG].*|-u(no|all|normal)|--(short|branch|porcelain|oneline|graph|all|decorate|stat|numstat|shortstat|name-only|name-status|cached|staged|patch|no-patch|format|pretty|max-count|since|until|author|grep|follow|reverse|abbrev-ref|show-toplevel|verify|count|others|exclude-standard|untracked-files|ignored|no-color|no-merges|date|unified|tags|always|check|quiet|exit-code|diff-filter)(=.*)?)$/;

function isHarmlessGit(args: string[], isPiped: boolean, mayRead: (path: string) => boolean, reach: Reach): boolean {
  const { options, subcommand, rest } = gitCall(args);
  if (options.some((option) => option !== "--no-pager")) return false;
  if (subcommand === "branch" || subcommand === "tag")
    return rest.every((arg) => /^(-[arvl]+|--(list|all|show-current))$/.test(arg));
  if (subcommand === "stash") return rest.join(" ") === "list";
  if (!rest.every((arg) => (arg.startsWith("-") ? GIT_FLAGS.test(arg) : mayRead(arg)))) return false;
  if (!GIT_CONTENTS.includes(subcommand)) return GIT_LISTINGS.includes(subcommand);
  const showsLines =
    rest.some((arg) => /^(-[a-z]*[puc][a-z]*|-[UL].*|--patch|--unified.*)$/.test(arg)) ||
    (subcommand !== "log" && !rest.some((arg) => /^--(stat|numstat|shortstat|name-only|name-status)/.test(arg)));
  // Masking finds a secret file's lines by the diff header above them, which a pipe could cut off.
  return !(showsLines && isPiped && reach.hasSecretFiles);
}

function isHarmlessCommand(command: ShellCommand, mayRead: (path: string) => boolean, reach: Reach): boolean {
  const [program = "", ...args] = valuesOf(command);
  const keepsFiles = command.redirects.every(({ operator, target }) =>
    operator === "<" ? mayRead(target) : target === "/dev/null" || (operator === ">&" && /^[12]$/.test(target)),
  );
  // A pattern could expand to a secret file, or to a link that leads out.
  const mayExpand = (value: string): boolean => program === "ls" && !/[{~]|(^|\/)\.|[*?[].*\//.test(value);
  if (!keepsFiles || command.words.some(({ isPattern, value }) => isPattern && !mayExpand(value))) return false;
  const akan = akanArguments([program, ...args]);
  // `npx` and `bunx` would fetch an unrelated package of that name where it is not installed.
  if (akan) return (program.startsWith("akan") || (program === "bun" && args[0] !== "x")) && isEverydayAkan(akan);
  if (program === "git") return isHarmlessGit(args, command.reader !== undefined, mayRead, reach);
  if (TALKERS.includes(program)) return true;
  const flags = Object.hasOwn(READERS, program) ? READERS[program] : undefined;
  const operands = args.filter((arg) => !arg.startsWith("-"));
  if (!flags || !args.every((arg) => !arg.startsWith("-") || flags.test(arg))) return false;
  if (program === "sed") return /^(\d+|\$)(,(\d+|\$))?p$/.test(operands[0] ?? "") && operands.slice(1).every(mayRead);
  // The second file of `uniq` is written, and `diff` opens every file of a folder.
  if ((program === "uniq" && operands.length > 1) || (program === "diff" && operands.some(reach.isFolder)))
    return false;
  return operands.every(mayRead);
}

export function isHarmless(line: ShellLine, reach: Reach): boolean {
  if (!line.isPlain || line.startsBackground) return false;
  // A `cd` may fail or be skipped, so a path must be allowed from every folder that the shell could be in.
  let folders = [""];
  const from = (path: string): string[] => (/^[/~]/.test(path) ? [path] : folders.map((folder) => folder + path));
  // After a link, `..` is not the folder that the text suggests.
  const mayRead = (path: string): boolean => !/(^|\/)\.\.(\/|$)|^~[^/]/.test(path) && from(path).every(reach.mayRead);
  const inFolders: Reach = { ...reach, isFolder: (path) => from(path).some(reach.isFolder) };
  return line.commands.every((command) => {
    const [program, target = "-", ...more] = valuesOf(command);
    if (program !== "cd") return isHarmlessCommand(command, mayRead, inFolders);
    const isSimple = more.length === 0 && command.redirects.length === 0 && !command.words[1]?.isPattern;
    if (!isSimple || target.startsWith("-") || !mayRead(target) || folders.length > 8) return false;
    folders = [...folders, ...from(`${target}/`)];
    return true;
  });
}
