export interface Progress {
  /** Called for each file that is read from the disk. */
  fileRead(): void;
}
