import { isWithin } from "../../domain/project/paths";
import type { Backend, ResolvedRule } from "./backend";

// There is no `--die-with-parent`, which would end a server together with the command that started it, and no
// `--new-session`: the process is started in a session of its own, and ending that group ends the namespace.
const ISOLATION = ["--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL"];
const BASE = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];
/** With these root can still work in another user's workspace. None of them opens a read-only or masked path. */
const ROOT_CAPABILITIES = ["CAP_DAC_OVERRIDE", "CAP_FOWNER", "CAP_CHOWN"].flatMap((name) => ["--cap-add", name]);

/**
 * A `pinned` folder gets a mount, since a mount point cannot be renamed, even when it is covered. The writable folder
 * is then mounted again on top, because visible mounts would make every rename across them fail.
 */
function writable({ path, source = path }: ResolvedRule, rules: readonly ResolvedRule[]): string[] {
  const bind = ["--bind", source, path];
  const pins = rules.filter((rule) => rule.access === "pinned" && isWithin(path, rule.path)).reverse();
  return pins.length === 0 ? bind : [...bind, ...pins.flatMap((pin) => ["--tmpfs", pin.path]), ...bind];
}

function mountsOf(rule: ResolvedRule, rules: readonly ResolvedRule[]): string[] {
  const { path, source = path, access, isFolder } = rule;
  switch (access) {
    case "write":
    case "scratch":
      return writable(rule, rules);
    case "read":
    case "locked":
      return ["--ro-bind", source, path];
    case "hidden":
      return ["--tmpfs", path];
    case "denied":
      // Devices cannot be opened through this mount, so nothing reads the file as empty, and searches skip it.
      return isFolder ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
    case "pinned":
      return [];
  }
}

export function bubblewrap(isRoot: boolean): Backend {
  return {
    program: "bwrap",
    absence: "bubblewrap is not installed",
    canSubstitute: true,
    argumentsFor(rules) {
      const denied = rules.filter(({ access, isFolder }) => access === "denied" && isFolder);
      const hidden = rules.filter(({ access }) => access === "hidden");
      return [
        ...ISOLATION,
        ...(isRoot ? ROOT_CAPABILITIES : []),
        ...BASE,
        ...rules.flatMap((rule) => mountsOf(rule, rules)),
        // A plain tmpfs would accept writes and lose them. It is made read-only last, once its mount points exist.
        ...[...hidden, ...denied].flatMap(({ path }) => ["--remount-ro", path]),
        "--",
      ];
    },
  };
}
