export interface DiskChange {
  path: string;
  /** It was made, removed or renamed, and not just written to. */
  isNewOrGone: boolean;
}

/** Tells of changes to what lies directly in some of a workspace's folders. It never keeps the process alive. */
export interface FolderWatcher {
  /**
   * Watches these folders and no others. `hasNew` means that some were not watched until now, and `isComplete` that
   * the system refused none.
   */
  watch(folders: readonly string[], onChange: (change: DiskChange) => void): { hasNew: boolean; isComplete: boolean };
}
