import type { Module } from "../../akan/module";
import type { Project } from "../../project/project";
import { lineStart } from "../../text/lines";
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

export function listUsages(project: Project, module: Module, field: string): { usages: Usage[]; unread: string[] } {
  const owner = requireField(project, module, field).module;
  const finder = new UsageFinder(project, owner);
  const usage = (path: string, offset: number, kind: Usage["kind"], proven: boolean): Usage => {
    const text = project.text(path) ?? "";
    // A long line is not quoted: cutting it could leave half a secret, which no mask would catch.
    const [code = ""] = text.slice(lineStart(text, offset), offset + 200).split("\n");
    return {
      path,
      ...project.positionAt(path, offset),
      kind,
      proven,
      code: code.length < 200 ? code.trim() : field,
    };
  };
  const { value: usages, failures } = project.catchingFailures(() => [
    ...finder.family
      .flatMap((member) => listingsOf(project, member, field))
      .map(({ path, item }) => usage(path, item.start, "declaration", true)),
    ...finder
      .candidates(field)
      .flatMap((path) => finder.usesIn(path, field))
      .map(({ path, reference, kind, isProven }) => usage(path, reference.start, kind, isProven)),
  ]);
  return { usages, unread: [...failures.values()].map(({ message }) => message) };
}
