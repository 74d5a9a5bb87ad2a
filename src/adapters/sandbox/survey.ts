// Finds out where things are on this machine.
import { userInfo } from "node:os";
import type { Host } from "../../application/ports/host";
import { DELEGATED_PROGRAMS } from "../../domain/agent/sandbox/roles";
import { type Places, REGISTRY_SETTINGS } from "../../domain/agent/sandbox/rules";
import { Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { baseName, isWithin, parentPath } from "../../domain/project/paths";
import { isDenied } from "../../domain/secrets/denied-paths";
import { ensureFolder, entriesOf, lookUp, textOrEmpty } from "./look-up";

const CERTIFICATE_VARIABLES = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "SSL_CERT_DIR",
  "CURL_CA_BUNDLE",
  "GIT_SSL_CAINFO",
];
const LINKED_PROGRAMS = ["node", ...Object.keys(DELEGATED_PROGRAMS)];
const PRIVATE_VARIABLES = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR", "GNUPGHOME"];
/** A `secrets` folder with more files than this is masked whole, since each mask slows every command. */
const FILES_MASKED_SINGLY = 32;

const absolute = (paths: (string | undefined)[]): string[] =>
  paths.flatMap((path) => (path?.startsWith("/") ? path.replace(/\/+$/, "") : []));

function ancestorsOf(path: string): string[] {
  return path === "" ? [] : [path, ...ancestorsOf(parentPath(path))];
}

function accountHome(): string | undefined {
  try {
    const { homedir } = userInfo();
    // A service account's "home" can be a system folder.
    return /^\/(usr|bin|sbin|dev)(\/|$)/.test(homedir) ? undefined : homedir;
  } catch {
    // A container's user may have no account.
    return undefined;
  }
}

export function privateFolders({ env, homeFolder }: Host): string[] {
  const cache = `${env.XDG_CACHE_HOME || `${homeFolder}/.cache`}/akan-kit`;
  return absolute([accountHome(), env.AKAN_CODE_HOME, cache, ...PRIVATE_VARIABLES.map((name) => env[name])]);
}

export function packageCaches({ env }: Host, home: string): string[] {
  const bun = env.BUN_INSTALL || `${home}/.bun`;
  // Bun's own folder is read-only in the sandbox, so a first install could not make its cache there.
  if (lookUp(bun)) ensureFolder(`${bun}/install/cache`);
  const caches = [`${bun}/install/cache`, env.BUN_INSTALL_CACHE_DIR, env.npm_config_cache, env.NPM_CONFIG_CACHE];
  return absolute(caches).filter((path) => !isWithin(path, home));
}

/** The programs on PATH with their libraries, this program, and the packages that the workspace links to. */
export function toolchains({ env, runtime, packageRoot }: Host, workspace: string, home: string): string[] {
  const programs = absolute([...(env.PATH ?? "").split(":"), parentPath(runtime)]);
  // A program on PATH may be a link into a hidden folder. One from a package needs the packages beside it.
  const targets = programs
    .flatMap((folder) => LINKED_PROGRAMS.flatMap((name) => lookUp(`${folder}/${name}`)?.real ?? []))
    .filter((real) => !isWithin(workspace, real))
    .map((real) => /^.*?\/node_modules(?=\/)/.exec(real)?.[0] ?? real);
  const libraries = programs.flatMap((folder) =>
    baseName(folder) === "bin" ? ["lib", "libexec"].map((name) => `${parentPath(folder)}/${name}`) : [],
  );
  const packages = [packageRoot, workspace].flatMap(ancestorsOf).map((folder) => `${folder}/node_modules`);
  const scopes = ["apps", "libs", "pkgs"].flatMap((folder) => entriesOf(`${workspace}/${folder}`));
  // A link in the workspace can lead anywhere, so its target counts only if it looks like a package or `node_modules`.
  const linked = [`${workspace}/node_modules`, ...scopes].flatMap((path) => {
    const real = lookUp(path)?.real ?? path;
    const isPackage =
      baseName(real) === "node_modules" || ["package.json", "akan.config.ts"].some((name) => lookUp(`${real}/${name}`));
    return !isWithin(workspace, real) && isPackage ? real : [];
  });
  const certificates = absolute(CERTIFICATE_VARIABLES.map((name) => env[name]));
  return [
    ...new Set([...programs, ...targets, ...libraries, packageRoot, ...packages, ...linked, ...certificates]),
  ].filter((path) => {
    const real = lookUp(path)?.real;
    return real && !isWithin(workspace, path) && !isWithin(real, home) && !isWithin(real, workspace);
  });
}

/** The sockets that the host's programs listen on, wherever they lie. */
export function hostSockets({ env }: Host, workspace: string): string[] {
  const listening = [...textOrEmpty("/proc/net/unix").matchAll(/ 00010000 \w+ \w+ +\d+ (\/.+)$/gm)].map(
    ([, path]) => path,
  );
  const named = [env.SSH_AUTH_SOCK, env.DOCKER_HOST?.replace(/^unix:\/\//, "")];
  return [...new Set(absolute([...listening, ...named]))].filter((path) => !isWithin(workspace, path));
}

/** Takes paths below `workspace`, and gives absolute ones. */
export function secretPlaces(files: readonly string[], workspace: string): string[] {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const folder = /^(.*?\/)??secrets(?=\/)/i.exec(file)?.[0] ?? file;
    const group = groups.get(folder) ?? [];
    group.push(file);
    groups.set(folder, group);
  }
  const paths = [...groups].flatMap(([folder, group]) => (group.length > FILES_MASKED_SINGLY ? [folder] : group));
  if (paths.length > LIMITS.sandboxedSecretFiles)
    throw new Failure(
      "sandbox-too-many-secrets",
      `The workspace has ${paths.length} secret files, and the sandbox hides at most ${LIMITS.sandboxedSecretFiles}.`,
      { next: "Move them into a folder named secrets, which counts as one." },
    );
  return paths.map((path) => `${workspace}/${path}`);
}

/** The targets of secret files that link out of the workspace, but only those whose own path is secret too. */
export function linkedSecrets(secrets: readonly string[], workspace: string): string[] {
  return secrets.flatMap((path) => {
    const real = lookUp(path)?.real;
    return real && !isWithin(workspace, real) && isDenied(real) ? real : [];
  });
}

export function appPlaces(boundary: string, workspace: string): Places["app"] {
  if (boundary === "") return undefined;
  // With an app as the boundary the workspace's root is read-only, so our commands could not create `.akan` there.
  ensureFolder(`${workspace}/.akan`);
  const folder = `${workspace}/${boundary}`;
  return { folder: lookUp(folder)?.real ?? folder, others: entriesOf(workspace) };
}

/** The registry that `.npmrc` names. The file is hidden for its tokens, but `npx` and `bunx` still need the address. */
export function registryOf(folders: readonly string[]): string | undefined {
  const texts = folders.map((folder) => textOrEmpty(`${folder}/.npmrc`));
  return texts.map((text) => /^\s*registry\s*=\s*["']?(https?:\/\/[^\s"'@$]+)["']?\s*$/m.exec(text)?.[1]).find(Boolean);
}

export function registrySettingsIn(folders: readonly string[]): string {
  return folders.flatMap((folder) => REGISTRY_SETTINGS.map((name) => textOrEmpty(`${folder}/${name}`))).join("\n");
}
