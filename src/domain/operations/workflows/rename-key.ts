import type { Role } from "../../akan/conventions";
import { sees } from "../../akan/dependencies";
import { type Module, moduleLabel, partPath } from "../../akan/module";
import { isPlainName } from "../../akan/module-shape";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import type { Project } from "../../project/project";
import { type AkanSymbol, type SymbolKind, symbolId, symbolsOf } from "../../symbols/declarations";
import { derivedNames, findDerived, type NameTable } from "../../symbols/derived-names";
import { BUILT_IN_FILTERS, BUILT_IN_MEMBERS, FRAMEWORK_ENDPOINTS } from "../../symbols/framework-names";
import { spell } from "../../symbols/links";
import { lineageOf } from "../../symbols/scope-names";
import { suggest } from "../../text/near-matches";
import { familyOf } from "../fields/field-usages";
import { APP_INPUT, MODULE_INPUT, TO_INPUT } from "../input-spec";
import { renameSymbol } from "../rename-symbol";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

const KEYS = {
  slice: { role: "signal", kind: "slice", tables: ["fetch", "state", "action", "slice"] },
  query: { role: "document", kind: "filter", tables: ["method"] },
  endpoint: { role: "signal", kind: "endpoint", tables: ["fetch"] },
} as const satisfies Record<string, { role: Role; kind: SymbolKind; tables: readonly NameTable[] }>;

type KeyKind = keyof typeof KEYS;

function requireKey(draft: Draft, module: Module, what: KeyKind, name: string): [AkanSymbol, ...AkanSymbol[]] {
  const { project } = draft;
  const { role, kind } = KEYS[what];
  const path = partPath(module, role);
  draft.outline(path);
  const visible = symbolsOf(project, lineageOf(project, module), role, kind);
  const inherited = visible.findLast((symbol) => symbol.name === name && symbol.path !== path);
  if (inherited)
    throw new Failure("rename-key-source-missing", `The ${what} "${name}" is declared in ${inherited.path}.`, {
      next: `Run this with "app": "${project.scopeAt(inherited.path)?.name}".`,
    });
  const [first, ...rest] = symbolsOf(project, familyOf(project, module), role, kind).filter(
    (symbol) => symbol.name === name,
  );
  if (first?.path === path) return [first, ...rest];
  throw new Failure("rename-key-source-missing", `${moduleLabel(module)} has no ${what} "${name}".`, {
    path,
    next: suggest(
      name,
      visible.map((symbol) => symbol.name),
    ),
  });
}

/** A name that the new key would derive, and that something already has. */
function takenName(project: Project, module: Module, what: KeyKind, key: AkanSymbol, to: string): string | undefined {
  const reserved: readonly string[] = {
    slice: [],
    // A filter that is keyed like its model stops the server from booting.
    query: [...BUILT_IN_FILTERS, module.name],
    endpoint: [...FRAMEWORK_ENDPOINTS, ...BUILT_IN_MEMBERS.fetch],
  }[what];
  if (reserved.includes(to)) return to;
  const family = familyOf(project, module);
  const methods = (["service", "document"] as const).flatMap((role) =>
    symbolsOf(project, [...family, ...lineageOf(project, module)], role, "method"),
  );
  const isTaken = (table: NameTable, name: string): boolean =>
    table === "method"
      ? methods.some((method) => method.name === name) ||
        family.some((member) => derivedNames(project, member, table).byName.has(name))
      : project.scopes.some((scope) => sees(project, scope, module.scope) && findDerived(project, scope, table, name));
  return KEYS[what].tables
    .flatMap((table) =>
      [...derivedNames(project, module, table).byName.values()]
        .filter(({ link }) => symbolId(link.symbol) === symbolId(key))
        .map(({ link }) => ({ table, name: spell(link, to) })),
    )
    .find(({ table, name }) => isTaken(table, name))?.name;
}

export const renameKey = defineWorkflow({
  name: "rename-key",
  description: "Rename a slice, a query or an endpoint, with its labels and every name that is derived from it.",
  whenToUse: "A slice, a filter's query or an endpoint has the wrong name.",
  example: "--app nursery --module plant --slice onSale --to inShop",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    slice: {
      type: "string",
      description: "The slice to rename. Give one of slice, query and endpoint.",
      cli: { letter: "i" },
    },
    query: { type: "string", description: "The key of the Filter class to rename.", cli: { letter: "q" } },
    endpoint: { type: "string", description: "The endpoint to rename." },
    to: TO_INPUT,
  },
  steps: [step("rename-key", "renameKey", "Rename the key and the names derived from it")],
  includes: ["dictionary"],
  completionCriteria: ["Each listed use has been checked by hand."],
  async build(draft, inputs, context) {
    const { to } = inputs;
    const [what, other] = (Object.keys(KEYS) as KeyKind[]).filter((kind) => inputs[kind] !== undefined);
    if (!what || other)
      throw new Failure("rename-key-source-invalid", 'Give exactly one of "slice", "query" and "endpoint".');
    const name = inputs[what] ?? "";
    const module = requireModule(draft, inputs, what === "endpoint" ? ["domain", "service"] : ["domain"]);
    if (!isPlainName(to))
      throw new Failure(
        "rename-key-name-invalid",
        `"${to}" cannot name a ${what}: use camelCase, with English letters and digits.`,
      );
    if (to === name) throw new Failure("rename-key-name-same", `The ${what} is already called "${to}".`);
    const symbols = requireKey(draft, module, what, name);
    const taken = takenName(draft.project, module, what, symbols[0], to);
    if (taken)
      throw new Failure("rename-key-exists", `"${to}" cannot name this ${what}: the name ${taken} is taken.`, {
        path: symbols[0].path,
      });
    await renameSymbol(draft, symbols, to, context);
    if (what !== "query")
      draft.warn(
        "workflow-endpoint-renamed",
        `Clients outside this workspace, and apps that are already installed, still call "${name}".`,
      );
  },
});
