import type { Module } from "../../akan/module";
import type { Project } from "../../project/project";
import type { SymbolUse } from "../../symbols/find-uses";
import { UseFinder } from "../../symbols/find-uses";
import { quotedLine } from "../../text/lines";
import { requireField } from "./field-lookups";
import { fieldSymbols } from "./field-usages";

export interface ListedUse {
  path: string;
  line?: number;
  column?: number;
  kind: "declaration" | "property" | "label-key" | "setter";
  /** False where the word is spelled like the field, but nothing proves that it is the field. */
  proven: boolean;
  code: string;
}

function kindOf({ link, isListing, namespace }: SymbolUse): ListedUse["kind"] {
  if (isListing) return "declaration";
  return link?.isCapitalised ? "setter" : namespace === "label-key" ? "label-key" : "property";
}

export function listUsages(project: Project, module: Module, field: string): { usages: ListedUse[]; unread: string[] } {
  const symbols = fieldSymbols(project, requireField(project, module, field).module, field);
  const { uses, unread } = new UseFinder(project, symbols).all();
  const usage = (path: string, offset: number, kind: ListedUse["kind"], proven: boolean): ListedUse => {
    const code = quotedLine(project.text(path) ?? "", offset, field);
    return { path, ...project.positionAt(path, offset), kind, proven, code };
  };
  const usages = [
    ...symbols.map(({ path, start }) => usage(path, start, "declaration", true)),
    ...uses
      .sort((a, b) => Number(b.isListing) - Number(a.isListing))
      .map((use) => usage(use.path, use.reference.start, kindOf(use), use.link !== undefined)),
  ];
  return { usages, unread: [...unread.values()].map(({ message }) => message) };
}
