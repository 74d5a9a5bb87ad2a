// Git goes on where it cannot replace a file. After a switch of branch, that file then looks like an edit that
// reverts the branch, and the next `commit -a` stores it. So such a command is refused before it starts.
import { gitCall } from "./roles";

const NAMES = ["--name-only", "--no-renames", "--no-relative", "--ignore-submodules", "-z"];
const UNCOMMITTED = ["diff", ...NAMES, "HEAD", "--"];
const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard", "--full-name", ":/"];

/** For each git command, the range whose diff lists the files that the command would rewrite. */
const RANGES: Readonly<Record<string, (revision: string) => string>> = {
  checkout: (revision) => `HEAD..${revision}`,
  switch: (revision) => `HEAD..${revision}`,
  reset: (revision) => `HEAD..${revision}`,
  rebase: (revision) => `HEAD..${revision}`,
  merge: (revision) => `HEAD...${revision}`,
  "cherry-pick": (revision) => (revision.includes("..") ? revision : `${revision}^!`),
  revert: (revision) => (revision.includes("..") ? revision : `${revision}^!`),
};

/**
 * The git calls that list the files which a command such as `checkout` would rewrite, in groups of alternatives.
 * Use the first of each group that succeeds; all fail for an operand that is not a revision.
 */
export function listingsOfRewrites(args: readonly string[]): string[][][] {
  const { options, subcommand, rest } = gitCall(args);
  const namesPaths = rest.includes("--") && rest.at(-1) !== "--";
  if (namesPaths || options.some((option) => /^(-C|--git-dir|--work-tree)/.test(option))) return [];
  if (subcommand === "stash") {
    const [action = "push"] = rest;
    if (["pop", "apply"].includes(action))
      return [[["stash", "show", "--name-only", "-z", ...rest.slice(1).filter((arg) => !arg.startsWith("-"))]]];
    if (!/^(-|push$|save$)/.test(action)) return [];
    return [[UNCOMMITTED], ...(rest.some((arg) => /^(-[a-z]*u|--include-untracked)/.test(arg)) ? [[UNTRACKED]] : [])];
  }
  const rangeOf = Object.hasOwn(RANGES, subcommand) ? RANGES[subcommand] : undefined;
  if (!rangeOf || (subcommand === "reset" && !rest.includes("--hard"))) return [];
  const revisions = rest.map((arg) => (arg === "-" ? "@{-1}" : arg)).filter((arg) => !arg.startsWith("-"));
  const diffOf = (revision: string): string[] => ["diff", ...NAMES, rangeOf(revision), "--"];
  // A checkout of a name that only the remote has makes that branch.
  const mayBeRemote = ["checkout", "switch"].includes(subcommand) && !rest.some((arg) => /^-[bBcC]$/.test(arg));
  return [
    ...revisions.map((revision) => [diffOf(revision), ...(mayBeRemote ? [diffOf(`origin/${revision}`)] : [])]),
    ...(subcommand === "reset" ? [[UNCOMMITTED]] : []),
  ];
}
