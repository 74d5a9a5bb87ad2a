import { parentPath } from "../../domain/project/paths";
import type { Backend, ResolvedRule } from "./backend";

/** Users, names, certificates, logs and file events. The keychain and the services that launch programs are not here. */
const SERVICES = [
  "com.apple.system.opendirectoryd.libinfo",
  "com.apple.system.opendirectoryd.membership",
  "com.apple.system.notification_center",
  "com.apple.system.logger",
  "com.apple.logd",
  "com.apple.bsd.dirhelper",
  "com.apple.FSEvents",
  "com.apple.PowerManagement.control",
  "com.apple.networkd",
  "com.apple.ocspd",
  "com.apple.trustd",
  "com.apple.trustd.agent",
  "com.apple.dnssd.service",
  "com.apple.SystemConfiguration.configd",
  "com.apple.SystemConfiguration.DNSConfiguration",
];

const BASE = [
  "(version 1)",
  "(deny default)",
  "(allow process-exec process-fork sysctl-read pseudo-tty system-socket ipc-posix-sem ipc-posix-shm)",
  "(allow signal process-info* (target same-sandbox))",
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  `(allow mach-lookup ${SERVICES.map((name) => `(global-name "${name}")`).join(" ")})`,
  '(allow network-bind network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
  "(allow file-read*)",
  '(allow file-write* file-ioctl (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx") (literal "/dev/dtracehelper") (subpath "/dev/fd"))',
  // Apple's git and compilers are launchers that keep this cache.
  '(allow file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/T/xcrun_db"))',
];

const quoted = (path: string): string => `"${path.replace(/["\\]/g, "\\$&")}"`;

/** Allows reading each ancestor folder, since programs open those to find their own folder or a package's root. */
function wayTo(path: string): string[] {
  const folders: string[] = [];
  for (let at = parentPath(path); at !== ""; at = parentPath(at)) folders.push(`(literal ${quoted(at)})`);
  return folders.length === 0 ? [] : [`(allow file-read* ${folders.join(" ")})`];
}

function linesOf({ path, source, access }: ResolvedRule): string[] {
  const below = `(subpath ${quoted(path)})`;
  // The rule for a link's target is there too, and the link itself needs only to be followed.
  if (source !== undefined) return [...wayTo(path), `(allow file-read* (literal ${quoted(path)}))`];
  switch (access) {
    case "write":
      return [...wayTo(path), `(allow file-read* file-write* network-bind network-outbound ${below})`];
    case "scratch":
      // The real folder holds other programs' sockets, so connecting stays denied.
      return [...wayTo(path), `(allow file-read* file-write* ${below})`];
    case "read":
      return [...wayTo(path), `(allow file-read* ${below})`, `(deny file-write* ${below})`];
    case "locked":
      return [`(deny file-write* ${below})`];
    case "hidden":
      return [`(deny file-read* file-write* ${below})`];
    case "denied":
      return [`(deny file-read-data file-write* network-outbound ${below})`];
    case "pinned":
      return [`(deny file-write-unlink (literal ${quoted(path)}))`];
  }
}

/** Of the rules that match a path the last one holds, and `rules` go from the outside in. */
export function seatbeltProfile(rules: readonly ResolvedRule[]): string {
  return [...BASE, ...rules.flatMap(linesOf)].join("\n");
}

export const seatbelt: Backend = {
  program: "/usr/bin/sandbox-exec",
  absence: "sandbox-exec is missing",
  canSubstitute: false,
  argumentsFor: (rules) => ["-p", seatbeltProfile(rules)],
};
