// What each role sees of the file system. All paths here are absolute, and use `/`.
import { JOURNAL_FOLDER, LOCKS_FOLDER } from "../../akan/stored-data";
import { baseName, isWithin, parentPath } from "../../project/paths";
import { CREDENTIAL_FILE_NAMES } from "../../secrets/denied-paths";
import type { SandboxRole } from "./roles";

/**
 * - `write` and `read` grant a path, also inside a hidden folder.
 * - `scratch` is a folder that may be written, and shows nothing of what the host has there.
 * - `hidden` is a folder that looks empty.
 * - `denied` is a file or folder that is there, but cannot be opened, replaced or removed.
 * - `locked` takes writing away, and never grants reading.
 * - `pinned` is a folder that cannot be renamed, since the protection of what it holds goes by path.
 */
export type Access = "write" | "read" | "scratch" | "hidden" | "denied" | "locked" | "pinned";

export interface PathRule {
  path: string;
  access: Access;
}

export interface Repository {
  /** The top of the working tree, which may lie above the workspace. */
  top: string;
  /** The git folder, and for a linked working tree the shared one too. */
  folders: string[];
  /**
   * What git may not change: hooks, settings and the files that say where a git folder is, which it obeys outside the
   * sandbox too, and the records of the user's other working trees.
   */
  controls: string[];
}

/** What was found on this machine. */
export interface Places {
  workspace: string;
  home: string;
  /** The user's own folders, wherever they are: other homes, settings, and this program's caches. */
  privateFolders: string[];
  /** Programs, their libraries and certificates, and skills. */
  readable: string[];
  /** Package caches that the user has moved from their usual places. */
  caches: string[];
  sockets: string[];
  repository?: Repository;
  /** The secret files of the workspace and its repository; a folder stands for a large number of them. */
  secrets: string[];
  /** The secret files that git tracks. Git must see them, or it would report them as changed. */
  trackedSecrets: string[];
  /** Secret files that the workspace reaches through a link. */
  linkedSecrets: string[];
  /** Under `--app`: its folder, and the entries of the workspace's root. */
  app?: { folder: string; others: string[] };
}

const words = (text: string): string[] => text.split(/\s+/);

const TOOLCHAINS = words(`.bun .nvm .volta .fnm .asdf .deno .nodenv .pyenv .rbenv .rustup .cargo/bin .sdkman
  .local/bin .local/lib .local/share/fnm .local/share/mise .local/share/pipx .local/share/pnpm .local/share/uv/python
  .local/share/uv/tools .config/mise .tool-versions .nix-profile .linuxbrew .cache/ms-playwright .cache/puppeteer
  Library/pnpm Library/Caches/ms-playwright`);
const CREATED_CACHES = words(".npm .bun/install/cache");
const CACHES = words(`.local/share/pnpm/store .yarn/berry/cache .cache/pnpm .cache/yarn .cache/node/corepack .cache/pip
  Library/pnpm/store Library/Caches/pnpm Library/Caches/Yarn Library/Caches/node/corepack`);
export const REGISTRY_SETTINGS = words(".npmrc .bunfig.toml bunfig.toml .yarnrc .yarnrc.yml");
/** `/run` holds the sockets of Docker, the session bus and key agents. */
const SYSTEM_HIDDEN = words("/home /root /Users /run /mnt/c/Users /etc/ssl/private");
const SYSTEM_DENIED = words("/etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow-");
const SYSTEM_READABLE = words("/etc/resolv.conf /run/systemd/resolve /run/current-system /home/linuxbrew/.linuxbrew");
/** What an install writes in the workspace's root. */
const INSTALLED = words("node_modules package.json bun.lock bun.lockb package-lock.json pnpm-lock.yaml yarn.lock");
const GENERATED = [...INSTALLED, ...words(".akan libs dist local tsconfig.json AGENTS.md")];

const all = (access: Access, paths: readonly string[], folder?: string): PathRule[] =>
  paths.map((path) => ({ path: folder ? `${folder}/${path}` : path, access }));

function machineRules({ home, privateFolders, readable, caches, sockets }: Places, role: SandboxRole): PathRule[] {
  return [
    ...all("scratch", ["/tmp", "/var/tmp"]),
    ...all("hidden", [...SYSTEM_HIDDEN, home, ...privateFolders]),
    ...all("denied", [...SYSTEM_DENIED, ...sockets]),
    ...all("read", [...SYSTEM_READABLE, ...readable]),
    ...all("read", TOOLCHAINS, home),
    // A cache that the user does not have yet lasts as long as the sandbox.
    ...all("scratch", [".cache", ...CREATED_CACHES], home),
    ...all("write", [...CREATED_CACHES, ...CACHES], home),
    ...all("write", caches),
    ...all("read", role === "packages" || role === "generator" ? REGISTRY_SETTINGS : [], home),
  ];
}

function writableRules({ workspace, app }: Places, role: SandboxRole): PathRule[] {
  if (!app) return all("write", [workspace]);
  const alsoWritten = { generator: GENERATED, packages: INSTALLED }[role as string];
  if (!alsoWritten)
    return [
      ...all("read", [workspace]),
      ...all("write", [app.folder, ...(role === "akan" ? [`${workspace}/.akan`] : [])]),
    ];
  const kept = app.others.filter((path) => !alsoWritten.includes(baseName(path)));
  return [...all("write", [workspace]), ...all("locked", kept), ...all("write", [app.folder])];
}

function gitRules({ workspace, repository }: Places, role: SandboxRole): PathRule[] {
  if (!repository) return [];
  const { top, folders, controls } = repository;
  return [
    // Git must see the whole working tree, or it would report the files outside the workspace as deleted.
    ...all("read", role === "git" && top !== workspace ? [top] : []),
    ...all(role === "git" ? "write" : "read", folders),
    ...all("locked", controls),
  ];
}

function secretRules({ workspace, secrets, trackedSecrets, linkedSecrets }: Places, role: SandboxRole): PathRule[] {
  const isAkan = role === "akan" || role === "generator";
  const isShown = (path: string): boolean =>
    isAkan ||
    (role === "packages" && baseName(path) === ".npmrc") ||
    (role === "git" && trackedSecrets.some((tracked) => isWithin(path, tracked)));
  return [
    ...secrets.map((path): PathRule => ({ path, access: isShown(path) ? "locked" : "denied" })),
    ...all("read", isAkan ? linkedSecrets : []),
    ...all("locked", [".akan/code"], workspace),
    ...all("denied", CREDENTIAL_FILE_NAMES, `${workspace}/.akan/code`),
    // Only `akan` commands need the journal and the locks, since they write through them.
    ...(isAkan ? [] : [...all("hidden", [JOURNAL_FOLDER], workspace), ...all("locked", [LOCKS_FOLDER], workspace)]),
  ];
}

/** The rule for the deeper path wins. Of two rules for the same path, the later one wins. */
export function rulesFor(role: SandboxRole, places: Places): PathRule[] {
  return [
    ...machineRules(places, role),
    ...writableRules(places, role),
    ...gitRules(places, role),
    ...secretRules(places, role),
  ];
}

/**
 * Orders rules from the outside in, drops those that change nothing, and pins the folders around what is protected.
 * Everything is readable where no rule says otherwise.
 */
export function settle<Rule extends PathRule>(rules: readonly Rule[]): (Rule | PathRule)[] {
  const settled = new Map<string, Rule | PathRule>();
  const enclosing = (path: string): PathRule => {
    for (let at = path; at !== ""; at = parentPath(at)) {
      const rule = settled.get(at);
      if (rule && rule.access !== "pinned") return rule;
    }
    return { path: "", access: "read" };
  };
  const byDepth = (a: PathRule, b: PathRule): number => a.path.split("/").length - b.path.split("/").length;
  for (const rule of rules.toSorted(byDepth)) {
    const outer = enclosing(rule.path);
    const isVisible = ["read", "locked", "write"].includes(outer.access);
    const matters = {
      read: !isVisible || outer.access === "write",
      locked: outer.access === "write",
      hidden: isVisible || (outer.access === "scratch" && outer.path !== rule.path),
      denied: isVisible,
      write: outer.access !== "write",
      scratch: true,
      pinned: true,
    }[rule.access];
    if (!matters) continue;
    if (outer.access === "write")
      for (let at = parentPath(rule.path); at.length > outer.path.length; at = parentPath(at))
        settled.set(at, { path: at, access: "pinned" });
    settled.set(rule.path, rule);
  }
  return [...settled.values()].sort(byDepth);
}

/** `rules` must come from `settle`. */
export function isWritable(rules: readonly PathRule[], path: string): boolean {
  return rules.findLast((rule) => rule.access !== "pinned" && isWithin(rule.path, path))?.access === "write";
}
