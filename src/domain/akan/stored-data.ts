export const WORKFLOWS_FOLDER = ".akan/workflows";
export const JOURNAL_FOLDER = ".akan/journal";
export const LOCKS_FOLDER = ".akan/locks";
export const SESSIONS_FOLDER = ".akan/code/sessions";

/** The journal entry of a change that is being written, or was when its process died. */
export const PENDING_CHANGE = `${JOURNAL_FOLDER}/pending.json`;
export const WRITE_LOCK = "write";

/** Makes a folder that git ignores, whatever the workspace's own rules say. */
export function ensureIgnoredFolder(
  files: { kindOf(path: string): unknown; write(path: string, text: string): void },
  folder: string,
): void {
  if (!files.kindOf(`${folder}/.gitignore`)) files.write(`${folder}/.gitignore`, "*\n");
}
