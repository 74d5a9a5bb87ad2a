import { dirname, join } from "node:path";
import type { Fs } from "../fs-reader";

/** Whether the folder can be written, or else made. */
function isWritable(fs: Fs, folder: string): boolean {
  if (!fs.existsSync(folder)) return dirname(folder) !== folder && isWritable(fs, dirname(folder));
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return fs.statSync(folder).isDirectory();
  } catch {
    return false;
  }
}

/** Anyone can take a name in the temporary folder, so what is found there must be this user's alone. */
function makePrivate(fs: Fs, folder: string, user: number): boolean {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const stats = fs.lstatSync(folder);
    return stats.isDirectory() && stats.uid === user && (stats.mode & 0o077) === 0;
  } catch {
    return false;
  }
}

/** Where checkpoints lie: in the cache folder, or in the temporary one where that is read-only, as in many containers. */
export function storeFolder(fs: Fs, cacheFolder: string, temporaryFolder: string): string {
  const usual = join(cacheFolder, "checkpoints");
  const user = process.getuid?.();
  if (user === undefined || isWritable(fs, usual)) return usual;
  const spare = join(temporaryFolder, `akan-kit-${user}`);
  return makePrivate(fs, spare, user) ? join(spare, "checkpoints") : usual;
}
