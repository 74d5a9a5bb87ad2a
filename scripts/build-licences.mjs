// Gathers the licence of every package that has code in a bundle.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export function notice(folder) {
  const read = (name) => readFileSync(join(folder, name), "utf8").trim();
  const { name, version, license, author, repository } = JSON.parse(read("package.json"));
  const files = readdirSync(folder).sort();
  const texts = files.filter((file) => /^(licen[cs]e|copying|notice)/i.test(file)).map(read);
  // Some packages keep the text in their README, and some only name their licence.
  const readme = files.filter((file) => /^readme\.md$/i.test(file)).map(read);
  const section = /^#+ Licen[cs]e.*\n([\s\S]*)/im.exec(readme.join())?.[1].trim();
  const credit = [author?.name ?? author, repository?.url ?? repository].filter(Boolean).join(", ");
  return `${name} ${version} (${license})\n${credit}\n\n${texts.join("\n\n") || section || ""}`.trim();
}

export function licenceNotices(root, metafiles) {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].map((folder) => notice(resolve(root, folder))).sort();
  return `${["The bundles in this folder hold code of these packages.", ...notices].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}
