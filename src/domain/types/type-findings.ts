// Tells the compiler's real errors from those that only say that something is not installed or generated yet.

import { isGenerated } from "../akan/conventions";
import type { Diagnostic } from "../doctor/diagnostic";
import { objectAt } from "../json";
import { childPath, isWithin, parentPath, resolvePath } from "../project/paths";
import type { Project } from "../project/project";
import { isDenied } from "../secrets/denied-paths";
import { resolveImport } from "../symbols/imports";
import { clip } from "../text/clip";
import { listed } from "../text/words";
import { type CompilerError, unresolvedSpecifier } from "./compiler-error";

const MESSAGE_LENGTH = 600;
const NAMED_PACKAGES = 5;
const FRAMEWORK_FOLDERS = ["node_modules/akanjs", "node_modules/@akanjs", "pkgs/akanjs", "pkgs/@akanjs"];
const FIRST_SEMANTIC_CODE = 2000;
const MISSING_TYPE_PACKAGE = 2688;
const UNREADABLE_CONFIG = [5083, 6053];
const NO_JSX_TYPES = [2875, 7026];
/** A global that some package of types would declare. */
const MISSING_GLOBAL = [2503, 2550, 2580, 2581, 2582, 2591, 2592, 2593, 2867, 2868];
const UNKNOWN_NAME = [2304, 2552];
const RUNTIME_NAME = /^Cannot find name '(Bun|Buffer|BufferEncoding|global|process|__dirname|__filename|expect|jest)'/;
/** Duplicates, use before declaration or assignment, assignment to a constant, and unknown names. */
const NEEDS_NO_TYPES = [2300, 2393, 2448, 2449, 2451, 2454, 2588, ...UNKNOWN_NAME];
const PRIMITIVE = "'(string|number|boolean|null)'";
const PRIMITIVE_MISMATCH = new RegExp(
  `^(Type|Argument of type) ${PRIMITIVE} is not assignable to (parameter of )?type ${PRIMITIVE}\\.$`,
);

/** Something that is absent through no mistake in the code, such as a package that is not installed yet. */
interface Gap {
  /** `ignored` is a file that each developer makes, such as an environment's, so nothing is left unchecked. */
  kind: "framework" | "generated" | "package" | "ignored" | "config";
  name: string;
}

export interface TypeFindings {
  diagnostics: Diagnostic[];
  /** What could not be checked, and what would let it be. */
  notChecked: string[];
}

function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

function hasFramework(project: Project): boolean {
  return FRAMEWORK_FOLDERS.some((folder) => project.entry(folder));
}

function packageGap(project: Project, folder: string, specifier: string): Gap | undefined {
  if (/^(node|bun)(:|$)/.test(specifier)) return { kind: "package", name: `@types/${specifier.split(":")[0]}` };
  const name = packageOf(specifier);
  if (["", folder].some((top) => project.entry(childPath(top, `node_modules/${name}`)))) return undefined;
  const isDeclared = ["", folder].some((top) =>
    ["dependencies", "devDependencies", "peerDependencies"].some(
      (list) => name in objectAt(project.json(childPath(top, "package.json")), list),
    ),
  );
  // Before an install there is no telling which packages the declared ones bring along.
  return isDeclared || !hasFramework(project) ? { kind: "package", name } : undefined;
}

function gapOf(project: Project, error: CompilerError): Gap | undefined {
  const { code, message, place, folder } = error;
  const quoted = /'([^']+)'/.exec(message)?.[1] ?? "";
  if (code === MISSING_TYPE_PACKAGE) return { kind: "package", name: quoted };
  if (!place) return UNREADABLE_CONFIG.includes(code) ? { kind: "config", name: quoted } : undefined;
  const specifier = unresolvedSpecifier(error);
  // The compiler uses one error code for Node's missing globals and modules, so `typeFindings` decides on those.
  if (specifier === undefined || MISSING_GLOBAL.includes(code)) return undefined;
  const target = resolveImport(project, place.path, specifier);
  if (target.kind === "generated") return { kind: "generated", name: target.scope.name };
  if (target.kind === "framework")
    return hasFramework(project) ? undefined : { kind: "framework", name: packageOf(specifier) };
  // Generated files import the environment whether or not the app has one yet.
  if (target.kind === "missing" && specifier.includes("/env/") && isGenerated(place.path, project.scopeAt(place.path)))
    return { kind: "config", name: `${resolvePath(parentPath(place.path), specifier)}.ts` };
  if (target.kind !== "outside") return undefined;
  const isOwn =
    /^(\.|@apps\/|@libs\/)/.test(specifier) || project.scopes.some(({ name }) => isWithin(`@${name}`, specifier));
  return isOwn ? { kind: "ignored", name: specifier } : packageGap(project, folder, specifier);
}

function describeGaps(gaps: readonly Gap[]): string[] {
  const named = (...kinds: Gap["kind"][]): string => {
    const names = [...new Set(kinds.flatMap((kind) => gaps.flatMap((gap) => (gap.kind === kind ? gap.name : []))))];
    return listed(names, NAMED_PACKAGES);
  };
  const [packages, generated, files] = [named("framework", "package"), named("generated"), named("config")];
  return [
    packages && `Types that depend on packages that are not installed: ${packages}. Run: bun install`,
    generated && `Types that depend on the generated files of ${generated}. Run: akan repair generated`,
    files && `Types that depend on files that do not exist: ${files}.`,
  ].filter(Boolean);
}

export function diagnosticOf({ code, message, place, folder }: CompilerError): Diagnostic {
  return {
    severity: "error",
    code: `TS${code}`,
    // A message may quote literal values, so none from a secret file is shown.
    message:
      place && isDenied(place.path) ? "A type error in a file that may hold secrets." : clip(message, MESSAGE_LENGTH),
    ...(place ?? { path: childPath(folder, "tsconfig.json") }),
  };
}

/** Where a type is missing, all that is built on it looks wrong, so only errors that cannot come from that are kept. */
export function typeFindings(project: Project, errors: readonly CompilerError[]): TypeFindings {
  const gaps = new Map<CompilerError, Gap>();
  for (const error of errors) {
    const gap = gapOf(project, error);
    if (gap) gaps.set(error, gap);
  }
  const kinds = new Set([...gaps.values()].map(({ kind }) => kind));
  const lacksPackages = kinds.has("framework") || kinds.has("package");
  const lacksGlobals = [...gaps.keys()].some(({ place }) => !place);
  const lacksJsx = lacksPackages && errors.some(({ code }) => NO_JSX_TYPES.includes(code));
  const withOwnGap = new Set(
    [...gaps].flatMap(([{ place }, { kind }]) => (place && kind !== "ignored" ? place.path : [])),
  );
  const isReal = (error: CompilerError): boolean => {
    const { code, message, place, restsOnUnresolved } = error;
    // The other errors of a configuration are about options that TypeScript 7 has dropped.
    if (!place || code < FIRST_SEMANTIC_CODE) return code < FIRST_SEMANTIC_CODE;
    if (lacksPackages && (MISSING_GLOBAL.includes(code) || RUNTIME_NAME.test(message))) return false;
    if (lacksGlobals && UNKNOWN_NAME.includes(code)) return false;
    const isInDoubt =
      withOwnGap.has(place.path) ||
      (restsOnUnresolved && (kinds.has("framework") || kinds.has("generated"))) ||
      (lacksJsx && place.path.endsWith("x"));
    const isSure =
      unresolvedSpecifier(error) !== undefined || NEEDS_NO_TYPES.includes(code) || PRIMITIVE_MISMATCH.test(message);
    return !isInDoubt || isSure;
  };
  return {
    diagnostics: errors.filter((error) => !gaps.has(error) && isReal(error)).map(diagnosticOf),
    notChecked: describeGaps([...gaps.values()]),
  };
}
