import { Failure } from "../failure";
import type { FileView, SourceView } from "./file-view";

/** A view whose reads give undefined where they would fail, and the failures by path. */
export interface Tolerant<View extends FileView> {
  view: View;
  failures: Map<string, Failure>;
}

export function tolerant<View extends FileView>(view: View): Tolerant<View> {
  const failures = new Map<string, Failure>();
  const source = view as FileView as SourceView;
  const record = (path: string, error: unknown): undefined => {
    if (!(error instanceof Failure)) throw error;
    failures.set(error.path ?? path, error);
    return undefined;
  };
  const guarded =
    <Args extends unknown[], T>(read: (path: string, ...args: Args) => T) =>
    (path: string, ...args: Args): T | undefined => {
      try {
        return read.call(source, path, ...args);
      } catch (error) {
        return record(path, error);
      }
    };
  const list = guarded(source.list);
  const isIgnored = guarded(source.isIgnored);
  const wrapped: SourceView = {
    list: (folder) => list(folder) ?? [],
    entry: guarded(source.entry),
    text: guarded(source.text),
    json: guarded(source.json),
    derive: guarded(source.derive) as SourceView["derive"],
    outline: guarded(source.outline),
    passingOutline: guarded(source.passingOutline),
    details: guarded(source.details) as SourceView["details"],
    isIgnored: (path) => isIgnored(path) ?? false,
    fork: () => source.fork(),
  };
  return { view: wrapped as FileView as View, failures };
}
