import { parse as parseToml } from "@decimalturn/toml-patch";
import { claude } from "../../../src/adapters/editors/claude";
import { codex } from "../../../src/adapters/editors/codex";

const ENTRY = { command: "new $$ $& $1" };
const PAIR = 'command = "new $$ $& $1"';
const SECTION = `[mcp_servers.akan]\n${PAIR}`;
const INLINE = `akan = { ${PAIR} }`;
const json = (indent: string, margin: string) => `"akan": {\n${margin}${indent}"command": "new $$ $& $1"\n${margin}}`;
const WHOLE_JSON = `{\n  "mcpServers": {\n    ${json("  ", "    ")}\n  }\n}\n`;

/** Each row is a file in which `«old|new»` marks what changes. */
const JSON_FILES = {
  empty: `«|${WHOLE_JSON}»`,
  "only a comment": `// none yet\n«|\n${WHOLE_JSON}»`,
  "an empty object": `{«|${WHOLE_JSON.slice(1, -2)}»}\n`,
  "other keys": `{«|\n  "mcpServers": {\n    ${json("  ", "    ")}\n  },»\n  "n": 1.0\n}`,
  "tabs, comments and trailing commas": `// 한😀\n{\n\t"mcpServers": { // ours«|\n\t\t${json("\t", "\t\t")},»\n\t\t/* two */\n\t\t"akan2": { "args": [1, 2,], }, // kept\n\t},\n}\n`,
  "one line": `{"mcpServers":{«|\n  ${json("  ", "  ")},\n  »"other":{}}}\n`,
  "an old entry": `{\n  "mcpServers": {\n    "a": {}, // a\n    /* ours */ «"akan": { "env": {} }|${json("  ", "    ")}», // b\n    "b": {}\n  }\n}\n`,
  "a repeated key, of which the last counts": `{\n  "mcpServers": {},\n  "mcpServers": {«|\n    ${json("  ", "    ")}\n  »}\n}`,
};

const TOML_FILES = {
  empty: `«|${SECTION}\n»`,
  "comments and a like name": `# 한😀\nn = 1.0\n\n[mcp_servers.akan2] # two\ncommand = 'x'\n«|\n${SECTION}\n»`,
  "no final newline": `a = 1\nb = 2 # b«|\n\n${SECTION}\n»`,
  "an old table with sub-tables": `# ours 😀\n«[mcp_servers.akan]\ncommand = "x"\nargs = [\n  "a",\n]|${SECTION}»\n\n«[mcp_servers.akan.env]\nK = "v"\n|»\n# about two\n[mcp_servers.akan2]\nd = 1979-05-27T07:32:00Z\n«[mcp_servers.akan.tools.t]\n|»`,
  "quoted keys": `«[ "mcp_servers" . 'akan' ]\nurl = "x"|${SECTION}»\n`,
  "dotted keys in the parent": `[mcp_servers]\n«akan.command = "x"|${INLINE}»\nakan2.command = "😀" # two\n«akan.args = []\n|»`,
  "dotted keys at the top": `«mcp_servers.akan.command = "x"|mcp_servers.${INLINE}»\n«mcp_servers.akan.args = []\n|»model = "m"\n`,
  "dotted keys of another server": `mcp_servers.other.command = "x"\n«|\n${SECTION}\n»`,
  "an inline entry": `[mcp_servers]\n«akan = { command = "x" }|${INLINE}» # ours\nb = {command="y"}\n`,
  "an inline parent": `mcp_servers = {«| ${INLINE},» other = { command = "x" } } # all\n`,
  "an empty inline parent": `mcp_servers = {«| ${INLINE} »}\n`,
  "an inline parent with the entry": `mcp_servers = { a = { n = "😀" }, «akan.command = "x"|${INLINE}», b = {}«, akan.args = []|» }\n`,
  "look-alikes in a string and a profile": `note = """\n[mcp_servers.akan]\n"""\n[profile]\nmcp_servers = { akan = 1 }\n«|\n${SECTION}\n»`,
};

const SAVED_AS = {
  plain: (text: string) => text,
  BOM: (text: string) => `\uFEFF${text}`,
  CRLF: (text: string) => text.replaceAll("\n", "\r\n"),
};

describe.each([
  [claude, JSON_FILES],
  [codex, TOML_FILES],
])("$path", (editor, files) => {
  test.each(Object.entries(files))("changes only the entry: %s", (_, marked) => {
    const [before, after] = ["$1", "$2"].map((side) => marked.replace(/«(.*?)\|(.*?)»/gs, side));
    for (const [form, save] of Object.entries(SAVED_AS)) {
      if (form === "CRLF" && !before.includes("\n")) continue;
      const result = editor.withEntry(save(before), ENTRY);
      expect(result).toBe(save(after));
      expect(editor.readEntry(result)).toEqual(ENTRY);
    }
  });
});

test("a TOML entry holds any path as text", () => {
  const entry = { command: 'C:\\내 "작업"\\node.exe', args: ["'a'", "#b"], tool_timeout_sec: 1800 };
  expect(parseToml(codex.withEntry(undefined, entry))).toEqual({ mcp_servers: { akan: entry } });
});

test.each([
  [claude, '{\n"mcpServers": {"key": sk-made-up', "is not valid JSON, at line 2"],
  [claude, "[[]]", "does not hold an object"],
  [claude, '{"mcpServers": []}', "does not hold an object"],
  [codex, "a = 1\nkey = sk-made-up", "is not valid TOML, at line 2"],
  [codex, "mcp_servers = 3", "is not a table"],
  [codex, "[[mcp_servers]]", "is not a table"],
])("a file that does not fit is refused, and not quoted (%#)", (editor, text, cause) => {
  expect(() => editor.withEntry(text, ENTRY)).toThrow(cause);
  expect(() => editor.readEntry(text)).not.toThrow("sk-made-up");
});
