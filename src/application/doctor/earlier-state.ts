import { folderRole } from "../../domain/project/folder-roles";
import { childPath, isWithin } from "../../domain/project/paths";
import { type Project, query } from "../../domain/project/project";
import { filesIn, walk } from "../../domain/project/walk";
import type { FileReader } from "../ports/files";

/** The earlier text of each file that has changed; undefined for a file or a folder that was absent. */
export type EarlierTexts = ReadonlyMap<string, string | undefined>;

/** The linked files and folders among the source. Git and the journal know what is behind them by another path. */
export const sourceLinks = query("source-links", (project): string[] =>
  walk(project, "").flatMap(({ path, entries }) =>
    entries
      .filter(({ name, isLink }) => isLink && folderRole(name, "inner") === "source")
      .map(({ name }) => childPath(path, name)),
  ),
);

/** The same texts, also under each name that a link gives a changed file. */
export function underEveryName(
  project: Project,
  earlier: EarlierTexts,
  files: Pick<FileReader, "realPath">,
): EarlierTexts {
  const texts = new Map(earlier);
  for (const link of earlier.size > 0 ? sourceLinks(project) : []) {
    if (project.entry(link)?.kind === "other") continue;
    const target = files.realPath(link);
    for (const [path, text] of earlier) {
      if (isWithin(target, path)) texts.set(link + path.slice(target.length), text);
      else if (text === undefined && isWithin(path, target)) texts.set(link, undefined);
    }
  }
  return texts;
}

/** The project as it was. */
export function rewound(project: Project, texts: EarlierTexts): Project {
  const fork = project.fork();
  // Removals come first, since a file may have stood where a folder is now.
  for (const [path, text] of texts) {
    if (text !== undefined) continue;
    const inside = project.entry(path)?.kind === "folder" ? walk(project, path).flatMap(filesIn) : [];
    for (const absent of [...inside, path]) fork.set(absent, undefined);
  }
  for (const [path, text] of texts) if (text !== undefined) fork.set(path, text);
  return fork;
}
