// Which of the user's variables each role inherits. Masking cannot follow a value through `rev` or `cut`, so a
// credential goes only to the programs that may read secret files.
import { credentialsInEnvironment } from "../../secrets/credentials";
import type { SandboxRole } from "./roles";

type Variables = Readonly<Record<string, string | undefined>>;

/** Proxy variables are inherited even if they hold a password, since nothing reaches the network without them. */
const PROXY = /(^|_)proxy$/i;
const FOR_REGISTRY = /^(npm|bun_config|yarn|pnpm|corepack|node_auth)_/i;
/** Git fails if only some of these are set, so withholding one withholds them all. */
const GIT_SETTING = /^GIT_CONFIG_(COUNT|KEY_\d+|VALUE_\d+)$/;

/** The names of the variables that the shell does not inherit. */
export function credentialVariables(env: Variables): string[] {
  const names = Object.keys(env);
  const found = names.filter((name) => !PROXY.test(name) && credentialsInEnvironment({ [name]: env[name] }).length > 0);
  const losesGitSetting = found.some((name) => GIT_SETTING.test(name));
  return names.filter((name) => found.includes(name) || (losesGitSetting && GIT_SETTING.test(name)));
}

/** Those of `names` that a text holds as words. */
export function namedIn(text: string, names: readonly string[]): string[] {
  const words = new Set(text.match(/\w+/g));
  return names.filter((name) => words.has(name));
}

/** The credentials that a role gets. `registrySettings` gives the text of `.npmrc` and its like, which name variables. */
export function credentialsFor(role: SandboxRole, names: readonly string[], registrySettings: () => string): string[] {
  if (role === "akan" || role === "generator") return [...names];
  if (role !== "packages") return [];
  const named = namedIn(registrySettings(), names);
  return names.filter((name) => FOR_REGISTRY.test(name) || named.includes(name));
}
