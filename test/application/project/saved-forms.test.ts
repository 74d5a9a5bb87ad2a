import { exampleFiles, type Overrides, PLANT } from "../../support/example";
import { swap } from "../../support/findings";
import { memoryWorkspace } from "../../support/memory-workspace";

const APP = "apps/nursery";
const SECRET = "made-up-9f8e7d6c5b4a";

/** Each kind of file decides one finding, so misreading any of them shows. */
const FILES = exampleFiles({
  "package.json": swap("3.0.0", "3.1.0"),
  ".gitignore": "메모.txt\nout/\n",
  ".env": `AKAN_PUBLIC_REPO_NAME=mycompany\n# 결제\nPAY_SECRET="${SECRET}"\n`,
  [`${APP}/메모.txt`]: "",
  [`${APP}/out/a`]: "",
  [`${APP}/AGENTS.md`]: swap("- `stageBadge`", "- `gone`\n- `stageBadge`"),
  [`${APP}/akan.config.ts`]: swap("greenleaf.", "example."),
  "apps/depot/akan.config.ts": "export default { native: {} };\n",
  [`${PLANT}/plant.abstract.md`]: `# 식물\n\n## 규칙\n\n- 열쇠는 ${SECRET}\n`,
  [`${PLANT}/plant.dictionary.ts`]: swap("price:", "prize:"),
  [`${PLANT}/Plant.Unit.tsx`]:
    'export const Card = () => (\n  <p className="flex items-center\n    rounded-box border" />\n);\n',
}) as Record<string, string>;

async function readAll(files: Overrides) {
  const { use } = memoryWorkspace(files);
  const doctor = await use("doctor");
  const diagnostics = [...(await doctor.execute()).diagnostics, ...(await doctor.ios()).diagnostics];
  const { value } = await (await use("tools")).call("readonly", "get_module_context", { module: "plant" });
  const [{ abstract, ...details }] = JSON.parse(JSON.stringify(value));
  return {
    findings: diagnostics.map(({ code, line }) => `${code} ${line}`),
    headings: abstract.headings,
    lastLine: abstract.content.trim().split("\n").at(-1),
    details,
  };
}

test.each<[string, (text: string) => string]>([
  ["as they are", (text) => text],
  ["with a BOM", (text) => `\uFEFF${text}`],
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  // Git ends no line at a CR alone.
  ["with CR", (text) => (text === FILES[".gitignore"] ? text : text.replaceAll("\n", "\r"))],
  ["with mixed line ends", (text) => text.replace(/\n(.*\n)?/g, "\r$&")],
  ["with tabs", (text) => text.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2))],
  ["with trailing spaces", (text) => text.replaceAll("\n", " \n")],
  ["with no final newline", (text) => text.trimEnd()],
  ["with blank lines at the end", (text) => `${text}\n \n\n`],
  ["with decomposed Hangul", (text) => text.normalize("NFD")],
])("all files saved %s read alike", async (_, save) => {
  expect(await readAll(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, save(text)])))).toEqual({
    findings: [
      "agent-guide-stale 11",
      "dictionary-label-missing 9",
      "dictionary-label-orphan 11",
      "recipe-inline-duplicate 2",
      "recipe-index-stale 14",
      "mobile-appid-placeholder 1",
      "mobile-appid-placeholder 6",
    ],
    headings: ["식물", "규칙"],
    lastLine: "- 열쇠는 [akan:masked]",
    details: (await readAll(FILES)).details,
  });
});

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

test.each<[string, string, (text: string) => string | Buffer]>([
  ...["package.json", ".gitignore", "AGENTS.md", `${APP}/AGENTS.md`, `${PLANT}/plant.constant.ts`].map(
    (path): [string, string, typeof utf16] => [path, "is not UTF-8 text", utf16],
  ),
  ["package.json", "is not valid JSON", (text) => `\`\`\`json\n${text}\`\`\`\n`],
  ["package.json", "is not valid JSON", () => ""],
])("doctor says that %s %s", async (path, cause, save) => {
  const { use } = memoryWorkspace({ ...FILES, [path]: save(FILES[path]) });
  const { diagnostics } = await (await use("doctor")).execute();
  expect(diagnostics.filter(({ code }) => /source-invalid|unknown-entry|unstamped/.test(code))).toMatchObject([
    { code: "source-invalid", path, message: expect.stringContaining(cause) },
  ]);
});
