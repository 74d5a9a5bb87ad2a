// What all of doctor's rules find. A folder is checked again only after something that its check read has changed.

import type { Project } from "../project/project";
import { storedQuery } from "../project/project";
import { sourceFolders } from "../project/source-files";
import { noteNamesOf } from "../symbols/scope-names";
import { sortedByName } from "../text/name-order";
import type { Diagnostic } from "./diagnostic";
import { DOCTOR_RULES } from "./rules";
import { checkFolder, checkWorkspace, inReportOrder } from "./run-rules";

export const workspaceFindings = storedQuery("workspace-findings", (project) => checkWorkspace(project, DOCTOR_RULES));

export const folderFindings = storedQuery("folder-findings", (project, folder) => {
  noteNamesOf(project, folder);
  return checkFolder(project, DOCTOR_RULES, folder);
});

export function checkedFolders(project: Project): string[] {
  return project.scopes.flatMap((scope) => sourceFolders(project, scope.path));
}

export function allFindings(project: Project, strict: boolean): Diagnostic[] {
  const ofScopes = project.scopes.flatMap((scope) => {
    const folders = sourceFolders(project, scope.path).filter((folder) => {
      project.dropIfLarge();
      return folderFindings(project, folder).length > 0;
    });
    return sortedByName(folders, (folder) => folder).flatMap((folder) => folderFindings(project, folder));
  });
  return inReportOrder([...workspaceFindings(project), ...ofScopes], DOCTOR_RULES, strict);
}
