import { seatbeltProfile } from "../../../src/adapters/sandbox/seatbelt";
import type { SandboxRole } from "../../../src/domain/agent/sandbox/roles";
import { rulesFor, settle } from "../../../src/domain/agent/sandbox/rules";

const HOME = "/Users/민수";
const WS = `${HOME}/my "shop") \\`;

function profileFor(role: SandboxRole): string {
  const places = {
    workspace: WS,
    home: HOME,
    privateFolders: [`${HOME}/.cache/akan-kit`],
    readable: [],
    caches: [],
    sockets: [],
    repository: { top: WS, folders: [`${WS}/.git`], controls: [`${WS}/.git/hooks`, `${WS}/.git/config`] },
    secrets: [`${WS}/.env`, `${WS}/certs/tls.pem`],
    trackedSecrets: [`${WS}/certs/tls.pem`],
    linkedSecrets: [],
  };
  return seatbeltProfile(settle(rulesFor(role, places)));
}

/** Reads a profile as Seatbelt does: the last rule that matches decides. */
function allows(profile: string, operation: string, path: string): boolean {
  const rule = profile.split("\n").findLast((line) => {
    const [, names = "", filters = ""] = /^\((?:allow|deny) ([^()]*)(.*)\)$/.exec(line) ?? [];
    const paths = [...filters.matchAll(/\((subpath|literal) ("(?:[^"\\]|\\.)*")\)/g)];
    const isNamed = names
      .split(" ")
      .some((name) => name === operation || (name.endsWith("*") && operation.startsWith(name.slice(0, -1))));
    const covers = ([, kind, text]: string[]) =>
      path === JSON.parse(text) || (kind === "subpath" && path.startsWith(`${JSON.parse(text)}/`));
    return isNamed && (filters === "" || paths.some(covers));
  });
  return rule?.startsWith("(allow") ?? false;
}

test.each<[SandboxRole, string, string, boolean]>([
  ["shell", "file-write-data", `${WS}/a.ts`, true],
  ["shell", "file-write-data", `${HOME}/.npm/entry`, true],
  ["shell", "file-read-data", `${HOME}/.bun/bin/bun`, true],
  ["shell", "file-write-data", `${HOME}/.bun/bin/bun`, false],
  ["shell", "file-write-data", "/usr/local/bin/a", false],
  ["shell", "file-read-data", `${HOME}/.ssh/id_ed25519`, false],
  ["shell", "file-read-data", `${HOME}/.cache/akan-kit/checkpoints/a`, false],
  ["shell", "file-read-data", `${HOME}/.npmrc`, false],
  ["shell", "file-read-data", `${WS}/.env`, false],
  ["shell", "file-write-unlink", `${WS}/.env`, false],
  ["shell", "file-write-unlink", `${WS}/certs`, false],
  ["shell", "file-write-data", `${WS}/.git/index`, false],
  ["shell", "file-write-data", `${WS}/.akan/code/sessions/a.jsonl`, false],
  ["shell", "network-outbound", "/private/var/run/docker.sock", false],
  ["shell", "network-outbound", "/tmp/launchd/Listeners", false],
  ["git", "file-write-data", `${WS}/.git/index`, true],
  ["git", "file-write-data", `${WS}/.git/hooks/pre-commit`, false],
  ["git", "file-read-data", `${WS}/certs/tls.pem`, true],
  ["git", "file-read-data", `${WS}/.env`, false],
  ["packages", "file-read-data", `${HOME}/.npmrc`, true],
  ["generator", "file-read-data", `${WS}/.env`, true],
  ["generator", "file-write-data", `${WS}/.env`, false],
])("%s: %s of %s is allowed: %s", (role, operation, path, isAllowed) => {
  expect(allows(profileFor(role), operation, path)).toBe(isAllowed);
});

test("the profile denies by default, and a path stays text in it", () => {
  const profile = profileFor("shell");
  expect(profile).toMatch(/^\(version 1\)\n\(deny default\)\n/);
  for (const line of profile.replace(/"(?:[^"\\]|\\.)*"/g, "").split("\n"))
    expect(line).toMatch(/^\([a-z1 *-]+(\([a-z #-]+\) ?)*\)$/);
});
