import type { Stats } from "node:fs";
import { errorCode } from "./fs-errors";
import type { Fs } from "./fs-reader";

const GROUP_WRITE = 0o020;
const WORLD_WRITE = 0o002;
const PERMISSIONS = 0o7777;

/** False where the system does not allow this user, or this file system, to set that owner. */
function tryChown(fs: Fs, descriptor: number, now: Stats, uid: number, gid: number): boolean {
  if (now.uid === uid && now.gid === gid) return true;
  try {
    fs.fchownSync(descriptor, uid, gid);
    return true;
  } catch (error) {
    if (["EPERM", "EINVAL", "ENOTSUP", "ENOSYS"].includes(errorCode(error))) return false;
    throw error;
  }
}

/** Gives an open file the owner, group and mode of the one that it replaces. False where it cannot have them. */
export function copyOwnership(fs: Fs, descriptor: number, old: Stats): boolean {
  if (!tryChown(fs, descriptor, fs.fstatSync(descriptor), old.uid, old.gid)) return false;
  // A change of owner clears the set-id bits, so the mode comes second.
  fs.fchmodSync(descriptor, old.mode & PERMISSIONS);
  return true;
}

/**
 * Leaves a new file or folder writable for those who can write the folder that holds it. What root makes goes to the
 * folder's owner, and what a member of the folder's group makes goes to that group.
 */
export function inheritOwnership(fs: Fs, descriptor: number, folder: Stats, isPrivate = false): void {
  const user = process.getuid?.();
  // Windows has no such owners, and a folder such as /tmp is everybody's.
  if (user === undefined || folder.mode & WORLD_WRITE) return;
  const isShared = (folder.mode & GROUP_WRITE) !== 0;
  if (user !== 0 && !isShared) return;
  const made = fs.fstatSync(descriptor);
  if (!tryChown(fs, descriptor, made, user === 0 ? folder.uid : made.uid, folder.gid)) return;
  // In a user's own folder, the umask decides a file's mode.
  const isForGroup = made.isDirectory() || (user !== 0 && user !== folder.uid);
  if (isShared && isForGroup && !isPrivate) fs.fchmodSync(descriptor, (made.mode & PERMISSIONS) | GROUP_WRITE);
}
