// TypeScript 7 has other defaults than 5, and has dropped `baseUrl`. A workspace is checked as its own compiler would.
import { posix } from "node:path";
import type { API, CompilerOptions } from "typescript-native/async";

const CONFIG = "tsconfig.json";
const DERIVED_CONFIG = "tsconfig.akan-kit.json";
const DEFAULTS_CONFIG = "tsconfig.akan-kit-defaults.json";

const DEFAULTS_BEFORE_6 = { strict: false, noUncheckedSideEffectImports: false, types: ["*"] };

export interface ConfigSetting {
  /** Absolute, with `/`. */
  root: string;
  /** The major version of the workspace's own TypeScript, where it is installed. */
  ownVersion?: number;
  exists(path: string): boolean;
}

export interface DerivedConfig {
  path: string;
  /** Virtual files that the compiler sees on top of the disk, by absolute path. Nothing is written. */
  files: Record<string, string>;
  /** What it takes from the workspace's configuration, which a snapshot does not read again when it is updated. */
  inherited: { options: CompilerOptions; fileNames: readonly string[] };
}

function pathsWithoutBaseUrl(options: CompilerOptions): Record<string, string[]> | undefined {
  // The compiler still reads `baseUrl`, and only its types have dropped it.
  const { baseUrl, paths = {} }: CompilerOptions & { baseUrl?: string } = options;
  if (baseUrl === undefined) return undefined;
  const rooted = (target: string): string => (posix.isAbsolute(target) ? target : posix.join(baseUrl, target));
  const entries = Object.entries({ "*": ["*"], ...paths });
  return Object.fromEntries(entries.map(([pattern, targets]) => [pattern, targets.map(rooted)]));
}

/** Undefined where neither the folder nor the workspace has a configuration. */
export async function deriveConfig(
  api: API,
  folder: string,
  { root, ownVersion = 5, exists }: ConfigSetting,
): Promise<DerivedConfig | undefined> {
  const base = [posix.join(folder, CONFIG), CONFIG].find(exists);
  if (!base) return undefined;
  const [path, defaults] = [posix.join(root, folder, DERIVED_CONFIG), posix.join(root, folder, DEFAULTS_CONFIG)];
  const { options, fileNames } = await api.parseConfigFile(posix.join(root, base));
  const derived = {
    // Project references are not inherited, so other folders are read from source and need no build.
    extends: [defaults, posix.join(root, base)],
    compilerOptions: {
      noEmit: true,
      composite: false,
      incremental: false,
      stripInternal: false,
      rootDir: root,
      paths: pathsWithoutBaseUrl(options),
    },
    include: base === posix.join(folder, CONFIG) ? undefined : ["**/*"],
  };
  return {
    path,
    inherited: { options, fileNames },
    files: {
      [path]: JSON.stringify(derived),
      [defaults]: JSON.stringify({ compilerOptions: ownVersion < 6 ? DEFAULTS_BEFORE_6 : {} }),
    },
  };
}
