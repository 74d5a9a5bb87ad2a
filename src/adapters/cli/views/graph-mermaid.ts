// The models as a Mermaid entity-relationship diagram.
import type { Graph, GraphField, GraphNode } from "../../../domain/symbols/graph/graph";

/** Mermaid has no escapes inside a name, so whatever is not part of a word is replaced. */
function word(text: string): string {
  const plain = text.replace(/[^\p{L}\p{N}_]/gu, "_");
  // Mermaid would read `PK`, `FK` and `UK` as key constraints.
  return /^([^\p{L}_]|$|(PK|FK|UK)$)/iu.test(plain) ? `_${plain}` : plain;
}

function fieldLine({ name, type, array, optional, flags = [], change }: GraphField): string {
  const notes = [change, optional && "optional", ...flags.filter((flag) => flag !== "light")]
    .filter(Boolean)
    .join(", ");
  return `    ${word(type ?? "unknown")}${array ? "[]" : ""} ${word(name)}${notes ? ` "${notes}"` : ""}`;
}

/** `graph` holds models, scalars and enums. */
export function mermaidView({ nodes, edges }: Graph): string {
  const entities = nodes.filter(({ kind }) => kind !== "enum");
  const namesakes = new Map<string, number>();
  for (const { name } of entities) namesakes.set(word(name), (namesakes.get(word(name)) ?? 0) + 1);
  const titleOf = ({ name, owner, change }: GraphNode): string =>
    [
      word(name),
      namesakes.get(word(name)) !== 1 && `in ${(owner ?? "").split("/").map(word).join("/")}`,
      change && `(${change})`,
    ]
      .filter(Boolean)
      .join(" ");
  const byId = new Map(entities.map((node) => [node.id, node]));
  const lines = entities.flatMap((node) => [`  "${titleOf(node)}" {`, ...(node.fields ?? []).map(fieldLine), "  }"]);
  for (const { from, to, label, kind, change } of edges) {
    const [holder, held] = [byId.get(from), byId.get(to)];
    if (!holder || !held) continue;
    const field = kind === "field" ? holder.fields?.find(({ name }) => name === label) : undefined;
    const many = field?.array || field?.flags?.includes("map") ? "o{" : field?.optional ? "o|" : "||";
    const line = !field ? "||..||" : `${held.kind === "scalar" ? "||" : "}o"}--${many}`;
    lines.push(
      `  "${titleOf(holder)}" ${line} "${titleOf(held)}" : "${word(label ?? "")}${change ? ` (${change})` : ""}"`,
    );
  }
  return ["erDiagram", ...lines].join("\n");
}
