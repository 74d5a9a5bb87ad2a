import { Failure } from "../failure";
import { isObject } from "../json";

const SERVER_ENVIRONMENTS = "{local,debug,develop,main,testing}";

/** The files in `.akan/code` that hold keys, or decide what may run. */
export const CREDENTIAL_FILE_NAMES = ["auth.json", "mcpAuth.json", "models.json", "mcp.json", "trust.json"];

/** Files that no tool reads, writes or prints, in any letter case. */
export const DENIED_GLOBS: readonly string[] = [
  "**/.env",
  "**/.env.*",
  "**/secrets/**",
  "**/*.pem",
  "**/*.key",
  "**/{.npmrc,.netrc,.pypirc,.git-credentials}",
  `**/env/env.server.${SERVER_ENVIRONMENTS}.ts`,
  `**/.akan/code/{${CREDENTIAL_FILE_NAMES.join(",")}}`,
  // The undo journal is the one store that keeps raw bytes.
  "**/.akan/journal/**",
];

const ANY_NAME = "[^/]*";

function globSource(glob: string): string {
  return glob
    .slice("**/".length)
    .replace(/\/\*\*$/, "\0")
    .replaceAll(".", "\\.")
    .replaceAll("*", ANY_NAME)
    .replace(/\{(.*?)\}/g, (_, options: string) => `(?:${options.replaceAll(",", "|")})`)
    .replace("\0", "(?:/.*)?");
}

function compile(globs: readonly string[]): RegExp {
  const sources = globs.map((glob) => globSource(glob.toLowerCase()));
  const names = sources.filter((source) => !source.startsWith(ANY_NAME));
  const endings = sources
    .filter((source) => source.startsWith(ANY_NAME))
    .map((source) => source.slice(ANY_NAME.length));
  // Windows opens `.env.`, `.env ` and `.env::$DATA` as `.env`.
  return new RegExp(`(?:(?:^|/)(?:${names.join("|")})|${endings.join("|")})(?:[. ]*|:[^/]*)$`, "s");
}

const DENIED = compile(DENIED_GLOBS);

export function isDenied(path: string): boolean {
  // A pattern that ignores case takes four times as long to compile, which every start would pay.
  return DENIED.test(path.toLowerCase().replaceAll("\\", "/"));
}

/** The texts in a tool's input that are under a name such as `path`, `files` or `source`. */
export function pathArguments(value: unknown, name = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => pathArguments(item, name));
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => pathArguments(item, key));
  const isPath = /(path|file|filename|dir|directory|folder|source|destination)s?$/i.test(name);
  return isPath && typeof value === "string" ? [value] : [];
}

export function deniedFailure(path: string): Failure {
  return new Failure("path-denied", `${path} is, or leads to, a file that may hold secrets, so it is not opened.`, {
    path,
  });
}
