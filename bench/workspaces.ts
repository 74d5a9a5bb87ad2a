// Grows copies of the example workspace to a given number of modules.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const EXAMPLE = "examples/nursery";
const SUPPLIER = `${EXAMPLE}/apps/nursery/lib/supplier`;
const MODULES_PER_APP = 1000;
const TYPES = ["String", "Boolean", "Date", "[String]"];

/** Beside the two that the supplier has. */
const FIELDS = Array.from({ length: 10 }, (_, at) => `detail${at}`);

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function copyScope(scope: string, root: string, to: string, change = (text: string) => text): void {
  for (const name of readdirSync(`${EXAMPLE}/${scope}`, { recursive: true, encoding: "utf8" })) {
    const from = `${EXAMPLE}/${scope}/${name}`;
    if (statSync(from).isFile())
      write(`${root}/${to}/${change(name)}`, change(readFileSync(from, "utf8").replaceAll(scope, to)));
  }
}

function withFields(name: string, text: string): string {
  const before = (added: string[]): string =>
    text.replace(/^( +)name: /m, (line, indent) => `${added.map((code) => `${indent}${code},\n`).join("")}${line}`);
  if (name.endsWith("constant.ts"))
    return before(FIELDS.map((field, at) => `${field}: field(${TYPES[at % TYPES.length]})`));
  if (!name.endsWith("dictionary.ts")) return text;
  return before(
    FIELDS.map((field, at) => `${field}: t(["Detail ${at}", "항목 ${at}"]).desc(["About ${at}", "${at}번 설명"])`),
  );
}

/** A component of about 3 KB, the mean size in the framework's own libs. */
function component(at: number): string {
  const rows = FIELDS.map(
    (field, row) => `      <div className="flex items-center gap-${row} px-${at} text-sm">
        <span className={cn("w-24 font-semibold", isOpen && "text-primary")}>{l("supplier.${field}")}</span>
        <span className="truncate opacity-70">{String(supplier.${field} ?? "-")}</span>
      </div>`,
  );
  return `
export const Detail${at} = ({ supplier, isOpen }: { supplier: cnst.Supplier; isOpen: boolean }) => {
  const { l } = usePage();
  return (
    <section className="grid grid-cols-2 rounded-box border p-4">
${rows.join("\n")}
    </section>
  );
};
`;
}

/** The linters would spend their time on reporting these. */
function withoutUnusedParameters(text: string): string {
  return text.replace(/\(\w+\)(?= => \(\{(\s+\w+: \{\},)*\s*\}\))/g, "()");
}

/** What `component` needs of the client entry, beside what the file already takes from it. */
function withComponentImports(text: string): string {
  return text.replace(/import .*(?= from "@apps\/nursery\/client")/, (clause) =>
    /\bst\b/.test(clause) ? "import { type cnst, st, usePage }" : "import { type cnst, usePage }",
  );
}

function templateFiles(isReal: boolean): [string, string][] {
  const files = readdirSync(SUPPLIER).map((name): [string, string] => [
    name,
    withFields(name, readFileSync(join(SUPPLIER, name), "utf8")),
  ]);
  if (!isReal) return files.filter(([name]) => !name.endsWith(".tsx"));
  const imports = 'import { type cnst, usePage } from "@apps/nursery/client";\n';
  const all: [string, string][] = [...files, ["Supplier.Util.tsx", imports], ["Supplier.Zone.tsx", imports]];
  return all.map(([name, text], at) => [
    name,
    name.endsWith(".tsx") ? withComponentImports(text) + component(at) : withoutUnusedParameters(text),
  ]);
}

function withMissingLabel(text: string): string {
  return text.replace(/^ +detail9: t\(.*\n/m, "");
}

function addSurroundings(root: string): void {
  const recipes = Array.from({ length: 30 }, (_, at) => `panel${at}`);
  for (const [at, name] of recipes.entries()) {
    const base = `inline-grid ring-${at} bg-base-${at}00 shadow-md rounded-field`;
    write(
      `${root}/libs/garden/ui/Recipe/${name}.ts`,
      `import { recipe, tv } from "akanjs/ui";\n\nexport const ${name} = recipe(tv({ base: "${base}" }));\n`,
    );
    appendFileSync(`${root}/libs/garden/ui/Recipe/index.ts`, `export * from "./${name}";\n`);
  }
  const guide = `${root}/libs/garden/AGENTS.md`;
  const index = recipes.map((name) => `- \`${name}\`\n`).join("");
  write(guide, readFileSync(guide, "utf8").replace("- `stageBadge`", `${index}$&`));
  for (let at = 0; at < 20_000; at++)
    write(`${root}/node_modules/package${at % 1000}/lib/file${at}.js`, "export {};\n");
}

/**
 * Each added module is `item<n>`, with 12 fields. A real one also has five components, and the workspace
 * has one missing label, 30 more recipes and 20,000 files in node_modules.
 */
export function makeWorkspace(root: string, modules: number, isReal = false): string {
  cpSync(EXAMPLE, root, { recursive: true });
  const files = templateFiles(isReal);
  for (let at = 0; at < modules; at++) {
    const app = `apps/nursery${Math.floor(at / MODULES_PER_APP) || ""}`;
    if (at % MODULES_PER_APP === 0) copyScope("apps/nursery", root, app);
    const renamed = (text: string): string =>
      text.replaceAll("apps/nursery", app).replaceAll("supplier", `item${at}`).replaceAll("Supplier", `Item${at}`);
    for (const [name, text] of files)
      write(
        `${root}/${app}/lib/item${at}/${renamed(name)}`,
        renamed(isReal && at === 1 ? withMissingLabel(text) : text),
      );
  }
  if (isReal) addSurroundings(root);
  const git = (...args: string[]): unknown =>
    execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: root,
    });
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message", "Start");
  return root;
}

/** Copies of the example's lib, each with a module of its own name. */
export function addLibs(root: string, libs: number): void {
  for (let at = 0; at < libs; at++) {
    const renamed = (text: string): string =>
      text.replaceAll("member", `member${at}`).replaceAll("Member", `Member${at}`);
    copyScope("libs/garden", root, `libs/garden${at}`, renamed);
  }
}

export function addSecrets(root: string, secrets: number): void {
  const lines = Array.from({ length: secrets }, (_, at) => `SERVICE${at}_TOKEN=${randomBytes(16).toString("hex")}\n`);
  write(`${root}/.env`, lines.join(""));
}
