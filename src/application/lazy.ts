/** Loads a part on first use, for parts that cost start-up time. */
export type Lazy<T> = () => Promise<T>;
