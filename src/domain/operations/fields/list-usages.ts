import type { Module } from "../../akan/module";
import { tolerant } from "../../project/tolerant-view";
import { type SourceWorkspace, Workspace } from "../../project/workspace";
import { lineStart, positionsIn } from "../../text/lines";
import { listingsOf, requireField } from "./declarations";
import { UsageFinder } from "./field-usages";

export interface Usage {
  path: string;
  line?: number;
  column?: number;
  kind: "declaration" | "property" | "label-key" | "setter";
  /** False where it only may be this field. */
  proven: boolean;
  code: string;
}

export function listUsages(
  source: SourceWorkspace,
  module: Module,
  field: string,
): { usages: Usage[]; unread: string[] } {
  const owner = requireField(source, module, field).module;
  const { view, failures } = tolerant(source.view);
  const workspace = new Workspace(view);
  const finder = new UsageFinder(workspace, owner);
  const usage = (path: string, offset: number, kind: Usage["kind"], proven: boolean): Usage => {
    const text = view.text(path) ?? "";
    // A long line is not quoted: cutting it could leave half a secret, which no mask would catch.
    const [code = ""] = text.slice(lineStart(text, offset), offset + 200).split("\n");
    return {
      path,
      ...view.derive(path, "positions", positionsIn)?.(offset),
      kind,
      proven,
      code: code.length < 200 ? code.trim() : field,
    };
  };
  const usages = [
    ...finder.family
      .flatMap((member) => listingsOf(workspace, member, field))
      .map(({ path, item }) => usage(path, item.start, "declaration", true)),
    ...finder
      .candidates(field)
      .flatMap((path) => finder.usesIn(path, field))
      .map(({ path, reference, kind, isProven }) => usage(path, reference.start, kind, isProven)),
  ];
  return { usages, unread: [...failures.values()].map(({ message }) => message) };
}
