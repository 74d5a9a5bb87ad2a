import picomatch from "picomatch";
import { parse } from "unbash";
import type { ShellParser } from "../../application/ports/shell-parser";
import type { ShellWord } from "../../domain/agent/shell-policy";
import { isObject, type JsonObject, objectAt, stringAt } from "../../domain/json";

const SHELLS = /(^|\/)(eval|(ba|z|da|k)?sh)$/;
const EXPANDING_PARTS = ["Glob", "ExtendedGlob", "BraceExpansion"];
const NESTING_LIMIT = 4;

function wordOf(node: JsonObject, isRedirected: boolean): ShellWord {
  const value = String(node.value);
  const expands =
    Array.isArray(node.parts) && node.parts.some((part) => EXPANDING_PARTS.includes(stringAt(part, "type") ?? ""));
  // A bare `*` names nothing in particular.
  const isTelling = expands && /[^*/]/.test(value.slice(value.lastIndexOf("/") + 1));
  return { value, isRedirected, matches: isTelling ? picomatch(value) : undefined };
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

function wordsOf(script: string, depth: number): ShellWord[] {
  const words: ShellWord[] = [];
  const visit = (node: unknown, parent?: JsonObject): void => {
    if (Array.isArray(node)) for (const item of node) visit(item, parent);
    if (!isObject(node)) return;
    if (node.type === "Word") words.push(wordOf(node, parent?.type === "Redirect"));
    if (node.type === "Command" && depth < NESTING_LIMIT)
      words.push(...scriptsOf(node).flatMap((inner) => wordsOf(inner, depth + 1)));
    for (const child of Object.values(node)) visit(child, node);
  };
  // Parts of the tree are lazy getters, which only serialising it reaches.
  visit(JSON.parse(JSON.stringify(parse(script))));
  return words;
}

export const unbashParser: ShellParser = { words: (command) => wordsOf(command, 0) };
