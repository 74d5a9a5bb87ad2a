import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROJECT } from "./support/example";

const markdownIn = (folder: string, recursive: boolean) =>
  readdirSync(join(PROJECT, folder), { recursive, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
const proseOf = (page: string) => readFileSync(join(PROJECT, page), "utf8").replace(/^```.*?^```/gms, "");
const linksOf = (page: string) =>
  [
    ...proseOf(page)
      .replace(/`[^`\n]*`/g, "")
      .matchAll(/\]\(([^):]+)\)/g),
  ].map(([, target]) => target);

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads to a file, and to a heading that it has", () => {
  const broken = [...markdownIn(".", false), ...markdownIn("docs", true)].flatMap((page) =>
    linksOf(page)
      .filter((link) => {
        const [path, anchor] = link.split("#");
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(PROJECT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test.each(["README.md", "README.ko.md"])("%s links to every page of the manual", (readme) => {
  const linked = linksOf(readme);
  expect(markdownIn("docs", false).filter((page) => !linked.includes(page))).toEqual([]);
});
