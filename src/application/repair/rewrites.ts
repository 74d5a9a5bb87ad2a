import type { AnyChange, KeptFile } from "../../domain/change/change-set";
import type { KeptCopies } from "../../domain/change/kept-files";
import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { attempt, Failure } from "../../domain/failure";
import { textFilesOf } from "../../domain/project/source-files";
import type { Files } from "../ports/files";
import type { Projects } from "../project/projects";
import { secretFilesOf } from "../secrets/secret-files";

/** A file that is not read as text, being secret, too large or in another encoding. */
interface Unread {
  /** Its size and time. */
  stamp: string;
  copy?: KeptFile;
}

type Content = string | Unread | undefined;

export interface Rewrites {
  changes: AnyChange[];
  /** One for each rewritten file of which no copy could be kept. */
  warnings: Diagnostic[];
}

/** A sync also writes to the root and to the libs of its target, so every text is looked at. */
function contentsOf(projects: Projects, files: Files, kept: KeptCopies): Map<string, Content> {
  const project = projects.layout();
  const unread = (path: string): Unread => {
    const copy = attempt(() => kept.keep(path));
    const isKept = copy && !(copy instanceof Failure) && kept.canRestore(copy);
    return { stamp: JSON.stringify(attempt(() => files.measure(path))), copy: isKept ? copy : undefined };
  };
  return new Map([
    ...textFilesOf(project).map((path): [string, Content] => [path, project.text(path) ?? unread(path)]),
    ...secretFilesOf(project).files.map((path): [string, Content] => [path, unread(path)]),
  ]);
}

/** Undefined where undo could not restore it. */
function changeOf(path: string, before: Content, after: Content, kept: KeptCopies): AnyChange | undefined {
  if (typeof before !== "object" && typeof after !== "object") return { path, before, after };
  if ([before, after].some((side) => typeof side === "object" && !side.copy)) return undefined;
  const now = kept.keep(path);
  return { path, before: typeof before === "string" ? kept.keepText(before, now) : before?.copy, after: now };
}

/** Notes the files as they are. The function that it returns tells what another program has changed since. */
export function watchRewrites(projects: Projects, files: Files, kept: KeptCopies): () => Rewrites {
  const earlier = contentsOf(projects, files, kept);
  return () => {
    const present = contentsOf(projects, files, kept);
    const rewrites: Rewrites = { changes: [], warnings: [] };
    for (const path of new Set([...earlier.keys(), ...present.keys()])) {
      const [before, after] = [earlier.get(path), present.get(path)];
      if (before === after || JSON.stringify(before) === JSON.stringify(after)) continue;
      const change = changeOf(path, before, after, kept);
      if (change) rewrites.changes.push(change);
      else if (before !== undefined) {
        const message = `The framework changed ${path}. No copy of it is kept, so undo leaves it as it is.`;
        rewrites.warnings.push({ severity: "warning", code: "repair-not-undoable", message, path });
      }
    }
    return rewrites;
  };
}
