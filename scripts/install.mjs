// Installs the development dependencies when one is absent, so that a fresh clone needs only Node.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const names = Object.keys({ ...dependencies, ...devDependencies });

if (!names.every((name) => existsSync(join(root, "node_modules", name)))) {
  // A global install from git passes its own location down to this script; the flags take it back.
  const flags = "--global=false --location=project --prefix . --include=dev --ignore-scripts --no-audit --no-fund";
  execSync(`npm ci ${flags}`, { cwd: root, stdio: ["ignore", 2, 2] });
}
