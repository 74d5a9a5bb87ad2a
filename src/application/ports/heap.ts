export interface Heap {
  /** From now on, collects garbage more often. That costs a little time, and halves the memory of large work. */
  keepSmall(): void;
}
