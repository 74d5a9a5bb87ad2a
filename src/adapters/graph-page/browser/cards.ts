import type { GraphField, GraphNode, Mark } from "../../../domain/symbols/graph/graph";
import { isDataNode } from "../../../domain/symbols/graph/graph";
import type { Atlas } from "./atlas";
import type { Child } from "./dom";
import { element } from "./dom";

const SIGNS: Record<Mark, string> = { added: "+", removed: "−", changed: "±" };

export function markChip(atlas: Atlas, change: Mark | undefined, amount?: number): Child {
  return change && element("span", `chip mark ${change}`, `${SIGNS[change]}${amount ?? ""} ${atlas.words[change]}`);
}

export function accessChip({ access, detail }: GraphNode): Child {
  return access && element("span", `chip ${access}`, detail.at(-1));
}

/** A label that only spells the name in words says nothing new. */
function labelBeside(atlas: Atlas, key: string, name: string): Child {
  const label = atlas.label(key);
  return label?.replaceAll(" ", "").toLowerCase() !== name.toLowerCase() && label && element("span", "label", label);
}

export function typeOf({ type, array, optional, flags }: GraphField): string {
  const held = array ? `[${type ?? "?"}]` : (type ?? "?");
  return (flags?.includes("map") ? `Map<${held}>` : held) + (optional ? "?" : "");
}

export function rowsOf(atlas: Atlas, { id, fields, values }: GraphNode): HTMLElement[] {
  if (values)
    return values.map((value) =>
      element("div", "row", element("span", "name", value), labelBeside(atlas, `${id}#${value}`, value)),
    );
  return (fields ?? []).map((field) => {
    const { name, change, flags = [], ref } = field;
    const flag = (["secret", "hidden", "resolve"] as const).find((known) => flags.includes(known));
    const row = element(
      "div",
      `row ${change ?? ""}`,
      change && element("span", "sign", SIGNS[change]),
      element("span", "name", name),
      labelBeside(atlas, `${id}#${name}`, name),
      flag && element("span", `chip ${flag}`, atlas.words[flag]),
      element("span", `type ${ref?.split(":")[0] ?? ""}`, typeOf(field)),
    );
    row.title = [name, atlas.label(`${id}#${name}`), typeOf(field)].filter(Boolean).join(" · ");
    return row;
  });
}

/** Within its own module a node needs no module's name. */
function shortName({ label, module, kind }: GraphNode, isNeighbour: boolean): string {
  if (isNeighbour || !module) return label;
  return label.toLowerCase().startsWith(`${module.toLowerCase()}.`) && kind !== "route"
    ? label.slice(module.length + 1)
    : label;
}

export function cardOf(atlas: Atlas, node: GraphNode, isInModule: boolean, isNeighbour: boolean): HTMLElement {
  const { id, kind, change, generated, owner } = node;
  const name = shortName(node, !isInModule || isNeighbour);
  const label = atlas.label(id);
  const kindWord = element("span", "kind-word", atlas.words[kind]);
  const head = isDataNode(node)
    ? [
        element("div", "title", element("span", "text", label ?? name), markChip(atlas, change)),
        element("div", "sub", kindWord, element("span", "text", label ? `${name} · ${owner}` : owner)),
      ]
    : [
        element("div", "title", element("span", "text", name)),
        element(
          "div",
          "sub",
          markChip(atlas, change) || kindWord,
          element("span", "text", generated ? atlas.words.generated : label),
          accessChip(node),
        ),
      ];
  const rows = rowsOf(atlas, node);
  const classes = ["card", kind, isDataNode(node) ? "data" : "step", change, isNeighbour && "neighbour"].filter(
    Boolean,
  );
  const card = element(
    "div",
    classes.join(" "),
    element("div", "head", ...head),
    rows.length > 0 && element("div", "rows", ...rows),
  );
  card.dataset.id = id;
  card.title = node.label;
  card.tabIndex = 0;
  card.setAttribute("role", "button");
  return card;
}
