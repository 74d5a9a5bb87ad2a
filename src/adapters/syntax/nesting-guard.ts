// The native parser recurses without a limit, and a stack overflow there kills the process.
import { createRequire } from "node:module";
import { dirname } from "node:path";

// With 8 MiB of stack, the parser survives over 4,500 nested costly tokens, or over 28,000 cheap ones.
const COSTLY_LEVEL = /[([{<?=:]|\b(?:do|extends)\b/g;
const CHEAP_LEVEL = /[!~+\-*/%&|^.>@`]|\b(?:new|typeof|void|delete|await|yield|keyof|readonly|as|satisfies|in\w*)\b/g;
const SAFE_COSTLY_LEVELS = 3500;
const SAFE_CHEAP_LEVELS = 20_000;
const FLAT_LINE_LENGTH = 1000;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
/** A comment, a pattern, a template or a stray quote, any of which may hold a bracket that closes nothing. */
const UNCOUNTABLE = /[/`"']/;

/** The trial script. It parses from deeper in the stack than any real caller, so a text that passes is safe for all. */
const TRIAL = `
const [parser, path] = process.argv.slice(-2);
const { parseSync } = require(parser);
const text = require("node:fs").readFileSync(0, "utf8");
const descend = (levels) => { if (levels > 0) descend(levels - 1); else parseSync(path, text, { sourceType: "module" }); return levels; };
descend(4000);`;

function count(text: string, token: RegExp): number {
  return text.match(token)?.length ?? 0;
}

/** Whether a line cannot deepen the nesting: it is short, closes all of its brackets, and ends in `,` or `;`. */
function isFlat(line: string): boolean {
  // A line with `<` is never flat: its `>` may be an operator, and a quote after it may be JSX text.
  if (line.length >= FLAT_LINE_LENGTH || !/[,;]\s*$/.test(line) || /<|else/.test(line)) return false;
  const code = line.replace(STRING, "");
  if (UNCOUNTABLE.test(code)) return false;
  let depth = 0;
  for (const character of code) {
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && depth > 0) depth--;
  }
  return depth === 0;
}

/** Every level needs a token that opens it, so a text with few of those cannot be deep. */
function hasManyLevels(text: string): boolean {
  if (text.length <= SAFE_COSTLY_LEVELS) return false;
  return count(text, COSTLY_LEVEL) / SAFE_COSTLY_LEVELS + count(text, CHEAP_LEVEL) / SAFE_CHEAP_LEVELS > 1;
}

function mayOverflow(text: string): boolean {
  return (
    hasManyLevels(text) &&
    hasManyLevels(
      text
        .split("\n")
        .filter((line) => !isFlat(line))
        .join("\n"),
    )
  );
}

/** Tries a text that might be too deep in a process of its own. */
export function crashesParser(path: string, text: string): boolean {
  if (!mayOverflow(text)) return false;
  const load = createRequire(import.meta.url);
  const { spawnSync } = load("node:child_process") as typeof import("node:child_process");
  const parser = load.resolve("oxc-parser");
  // Bun reads its config from the current folder, and may report a crash to its makers.
  const options = { input: text, cwd: dirname(parser), env: { DO_NOT_TRACK: "1" } };
  const { status, signal } = spawnSync(process.execPath, ["-e", TRIAL, parser, `./${path}`], options);
  // A script's own error exits with 1; Windows reports a crash as a larger code.
  return signal !== null || (status ?? 0) > 1;
}
