import type { KeptFile } from "../../../domain/change/change-set";
import type { OuterIgnoreFile } from "../../../domain/project/inputs";
import { sha256Of } from "./object-store";

export interface SeenFile {
  file: KeptFile;
  size: number;
  ino: number;
  ctimeMs: number;
  /** False where it changed so shortly before it was read that a further change could carry the same time. */
  isSettled: boolean;
}

/** The workspace at one moment. */
export interface Snapshot {
  files: Map<string, SeenFile>;
  folders: Set<string>;
  /** Folders that could not be listed, so nothing is known of what they hold. */
  unlisted: string[];
  /** The text of each `.gitignore`, by path. */
  ignoreFiles: Map<string, string>;
  outerIgnoreFiles: OuterIgnoreFile[];
}

export function emptySnapshot(): Snapshot {
  return { files: new Map(), folders: new Set(), unlisted: [], ignoreFiles: new Map(), outerIgnoreFiles: [] };
}

/** A digest and then JSON, so that damage is noticed. */
export function encodeSnapshot({ files, folders, ignoreFiles, ...rest }: Snapshot): Buffer {
  const json = Buffer.from(
    JSON.stringify({ ...rest, files: [...files], folders: [...folders], ignoreFiles: [...ignoreFiles] }),
  );
  return Buffer.concat([Buffer.from(`${sha256Of(json)}\n`), json]);
}

export function decodeSnapshot(text = ""): Snapshot | undefined {
  const json = text.slice(text.indexOf("\n") + 1);
  if (!text.startsWith(sha256Of(json))) return undefined;
  const { files, folders, ignoreFiles, ...rest } = JSON.parse(json);
  return { ...rest, files: new Map(files), folders: new Set(folders), ignoreFiles: new Map(ignoreFiles) };
}
