// Turns a rename at the cursor into the workflow that makes it.

import type { JsonObject } from "../json";
import type { Project } from "../project/project";
import type { AkanSymbol, SymbolKind } from "../symbols/declarations";
import type { Link } from "../symbols/links";
import { decapitalise } from "../text/words";

type Inputs = (symbol: AkanSymbol) => JsonObject;

const WORKFLOWS: Partial<Record<SymbolKind, [workflow: string, inputs: Inputs]>> = {
  field: ["rename-field", ({ name }) => ({ field: name })],
  "enum-value": ["rename-enum-value", ({ name, owner = "" }) => ({ field: owner, value: name })],
  slice: ["rename-key", ({ name }) => ({ slice: name })],
  filter: ["rename-key", ({ name }) => ({ query: name })],
  endpoint: ["rename-key", ({ name }) => ({ endpoint: name })],
};

/** An editor that does not ask what to rename offers the whole word, so `setCostOnPlant` means `cost`. */
function newNameIn(typed: string, { before, after, isCapitalised }: Link): string {
  const isWhole = typed.length > before.length + after.length && typed.startsWith(before) && typed.endsWith(after);
  const name = isWhole ? typed.slice(before.length, typed.length - after.length) : typed;
  // `listed` typed over `listActive` is a whole new name, and not `list` + `ed`: the part must start with a capital.
  if (!isCapitalised) return name;
  return decapitalise(/^[A-Z]/.test(name) ? name : typed);
}

/** Undefined where no workflow renames such a symbol. */
export function renameRequest(
  project: Project,
  link: Link,
  typed: string,
): { workflow: string; inputs: JsonObject } | undefined {
  const { symbol } = link;
  const module = project.moduleHolding(symbol.path);
  const [workflow, inputs] = WORKFLOWS[symbol.kind] ?? [];
  if (!module || !workflow || !inputs) return undefined;
  const target = { app: module.scope.path, module: module.name };
  return { workflow, inputs: { ...target, ...inputs(symbol), to: newNameIn(typed.trim(), link) } };
}
