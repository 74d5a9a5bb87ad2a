import picomatch from "picomatch";
import { parse } from "unbash";
import type { ShellParser } from "../../application/ports/shell-parser";
import type { ShellCommand, ShellLine, ShellWord } from "../../domain/agent/shell-line";
import { isObject, type JsonObject, objectAt, stringAt } from "../../domain/json";

const SHELLS = /(^|\/)(eval|(ba|z|da|k)?sh)$/;
const EXPANDING_PARTS = ["Glob", "ExtendedGlob", "BraceExpansion"];
const NESTING_LIMIT = 4;
const PLAIN_NODES = new Set([
  ...["Script", "Statement", "AndOr", "Pipeline", "Command", "Redirect", "FileDescriptor"],
  ...["Word", "Literal", "SingleQuoted", "DoubleQuoted", "Glob"],
]);
const SUBSTITUTIONS = ["CommandExpansion", "ProcessSubstitution"];

const listAt = (node: JsonObject, key: string): JsonObject[] =>
  Array.isArray(node[key]) ? node[key].filter(isObject) : [];

function wordOf(node: JsonObject, isRedirected: boolean): ShellWord {
  const value = String(node.value);
  const expands =
    Array.isArray(node.parts) && node.parts.some((part) => EXPANDING_PARTS.includes(stringAt(part, "type") ?? ""));
  // A pattern that ends in a bare `*`, such as `src/*`, singles out no file, so it gets no matcher.
  const isTelling = expands && /[^*/]/.test(value.slice(value.lastIndexOf("/") + 1));
  return { value, isRedirected, isPattern: expands, matches: isTelling ? picomatch(value) : undefined };
}

/** The arguments and here-documents that follow a shell's name are scripts too. */
function scriptsOf(command: JsonObject): string[] {
  const parts = [command.name, ...(Array.isArray(command.suffix) ? command.suffix : [])];
  const shellAt = parts.findIndex((part) => SHELLS.test(stringAt(part, "value") ?? ""));
  const textOf = (part: unknown): string =>
    stringAt(part, "value") ??
    stringAt(objectAt(part, "body"), "text") ??
    stringAt(objectAt(part, "target"), "value") ??
    "";
  return shellAt === -1 ? [] : parts.slice(shellAt + 1).map(textOf);
}

/** Adds a script to `line`. `reader` is what takes the script's output. */
function collect(script: string, line: ShellLine, depth: number, reader?: string): void {
  const words = new Map<unknown, ShellWord>();
  const commandOf = (node: JsonObject, readBy?: string): ShellCommand => ({
    words: [node.name, ...listAt(node, "suffix")].flatMap((part) => words.get(part) ?? []),
    redirects: [...listAt(node, "prefix"), ...listAt(node, "suffix")]
      .filter(({ type }) => type === "Redirect")
      .map(({ operator, target }) => ({ operator: String(operator), target: stringAt(target, "value") ?? "" })),
    reader: readBy,
  });
  const visit = (node: unknown, parent: JsonObject | undefined, readBy?: string): void => {
    if (Array.isArray(node)) for (const item of node) visit(item, parent, readBy);
    if (!isObject(node)) return;
    const type = stringAt(node, "type") ?? "";
    if (!PLAIN_NODES.has(type)) line.isPlain = false;
    if (node.background === true) line.startsBackground = true;
    if (type === "Word") words.set(node, wordOf(node, parent?.type === "Redirect"));
    const piped = parent?.type === "Pipeline" ? listAt(parent, "commands") : [];
    const next = piped.includes(node) ? piped[piped.indexOf(node) + 1] : undefined;
    const own = next ? (stringAt(next.name, "value") ?? "$()") : SUBSTITUTIONS.includes(type) ? "$()" : readBy;
    for (const child of Object.values(node)) visit(child, node, own);
    if (type !== "Command") return;
    line.commands.push(commandOf(node, own));
    if (depth < NESTING_LIMIT) for (const inner of scriptsOf(node)) collect(inner, line, depth + 1, own);
  };
  // Parts of the tree are lazy getters, which only serialising it reaches.
  visit(JSON.parse(JSON.stringify(parse(script))), undefined, reader);
  for (const word of words.values()) line.words.push(word);
}

export const unbashParser: ShellParser = {
  parse(command) {
    const line: ShellLine = { words: [], commands: [], isPlain: true, startsBackground: false };
    collect(command, line, 0);
    return line;
  },
};
