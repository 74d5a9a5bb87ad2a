// Installs the development dependencies when one is absent, so that a fresh clone needs only Node.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const names = Object.keys({ ...dependencies, ...devDependencies });

if (!names.every((name) => existsSync(join(root, "node_modules", name)))) {
  // npm passes its settings down to this script, such as a global install's location. These flags override them.
  const settings = "--global=false --location=project --prefix . --include=dev --include=optional --dry-run=false";
  execSync(`npm ci ${settings} --ignore-scripts --no-audit --no-fund`, { cwd: root, stdio: ["ignore", 2, 2] });
}
