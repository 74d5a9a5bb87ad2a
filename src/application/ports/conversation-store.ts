export interface LoadedRecords {
  /** The header, then the entries, as they were appended. */
  records: unknown[];
  /** What could not be read. */
  warnings: string[];
}

export interface ConversationStore {
  /** Newest first. The first is the one that `resumeLatest` opens. */
  ids(): Promise<string[]>;
  load(id: string): Promise<LoadedRecords>;
  /** Keeps other processes out until the release is called. Throws a `Failure` while another has it. */
  claim(id: string): Promise<() => void>;
  /** A conversation's first record is its header. The record is stored whole or not at all. */
  append(id: string, record: object): Promise<void>;
}
