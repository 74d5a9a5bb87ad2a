// The framework's conventions for what lies where.

export const SCOPE_CONFIG = "akan.config.ts";
export const GUIDE_FILE = "AGENTS.md";

export type ScopeType = "app" | "lib";
export type ModuleKind = "domain" | "service" | "scalar";
export type Role = "constant" | "dictionary" | "document" | "service" | "signal" | "store";
export type Surface = "Template" | "Unit" | "Util" | "View" | "Zone";

export const SURFACES: readonly Surface[] = ["Template", "Unit", "Util", "View", "Zone"];

export interface ModuleShape {
  /** Without this file the framework does not see the module. */
  defining: Role;
  required: readonly Role[];
  optional: readonly Role[];
  surfaces: readonly Surface[];
}

export const MODULE_SHAPES: Record<ModuleKind, ModuleShape> = {
  domain: {
    defining: "constant",
    required: ["constant", "dictionary", "service", "store", "signal"],
    optional: ["document"],
    surfaces: SURFACES,
  },
  service: {
    defining: "service",
    required: ["dictionary", "service", "signal"],
    optional: ["store"],
    surfaces: ["Util", "Zone"],
  },
  scalar: {
    defining: "constant",
    required: ["constant", "dictionary"],
    optional: ["document"],
    surfaces: ["Template", "Unit"],
  },
};

const words = (text: string): string[] => text.split(" ");

const COMMON_FILES = words(
  "AGENTS.md CLAUDE.md akan.config.ts akan.baseline.json client.ts server.ts package.json tsconfig.json tsconfig.tsbuildinfo",
);
const COMMON_FOLDERS = words("common env lib native page plugin private public srvkit ui webkit");

/** What any 3.x release allows in a scope's root. */
export const ROOT_ENTRIES: Record<ScopeType, { files: string[]; folders: string[] }> = {
  app: {
    files: [...COMMON_FILES, ...words("akan.app.json akan.budget.json main.ts")],
    folders: [...COMMON_FOLDERS, ...words("script secrets")],
  },
  lib: {
    files: [...COMMON_FILES, ...words("akan.lib.json index.ts README.md tsconfig.spec.json")],
    folders: [...COMMON_FOLDERS, "script"],
  },
};

/** What the releases before 3.0 also had in a scope's root. */
export const EARLIER_ROOT_ENTRIES = words(
  "app base nest next android ios mobile capacitor.config.ts instrumentation.ts jest.config.ts next.config.ts next-env.d.ts postcss.config.js proxy.ts tsconfig.spec.json",
);

/** Folders whose `index.ts` is generated. */
export const FACETS = words("ui webkit srvkit common plugin");
const GENERATED_LIB_FILES = words("cnst.ts db.ts dict.ts sig.ts srv.ts st.ts useClient.ts useServer.ts");

export const GENERATED_FILE_PATTERNS = [
  "apps/*/client.ts",
  "apps/*/server.ts",
  ...GENERATED_LIB_FILES.map((file) => `*/lib/${file}`),
  "*/lib/**/index.ts",
  ...words("ui webkit srvkit common").map((facet) => `*/${facet}/index.ts`),
];

export const VALIDATION_COMMANDS = [
  "akan sync <app-or-lib>",
  "akan lint <app-or-lib-or-pkg>",
  "akan typecheck <app-or-lib>",
  "akan test <app-or-lib-or-pkg>",
  "akan build <app-name>",
  "akan doctor --strict --format json",
  "akan quality scan [--format json]",
  "akan quality ssr [--format json]",
];

export function isBarrel(name: string): boolean {
  return name === "index.ts" || name === "index.tsx";
}

export function isTestFile(name: string): boolean {
  return /\.(test|spec)\.tsx?$/.test(name);
}

export function isSourceFile(name: string): boolean {
  return name.endsWith(".ts") || name.endsWith(".tsx");
}

/** A source, a config or a document. */
export function isTextFile(path: string): boolean {
  return /\.([cm]?[jt]sx?|jsonc?|mdc?|css|ya?ml|toml)$|(^|\/)\.gitignore$/.test(path);
}

const GENERATED = new Set([
  ...words("client.ts server.ts env/env.server.type.ts lib/usePage.ts"),
  ...FACETS.map((facet) => `${facet}/index.ts`),
  ...GENERATED_LIB_FILES.map((file) => `lib/${file}`),
]);
const GENERATED_BELOW_LIB = /^lib\/(__lib\/|__client\/|.+\/index\.tsx?$)/;

/** Whether a sync of the scope writes this workspace path. Outside any scope, none does. */
export function isGenerated(path: string, scope: { path: string; type: ScopeType } | undefined): boolean {
  if (!scope) return false;
  const pathInScope = path.slice(scope.path.length + 1);
  if (pathInScope === "index.ts") return scope.type === "lib";
  return GENERATED.has(pathInScope) || GENERATED_BELOW_LIB.test(pathInScope);
}
