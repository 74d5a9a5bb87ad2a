/** Loads a part on first use, for parts that cost start-up time. */
export type Lazy<T> = () => Promise<T>;

/** Several parts by name, each loaded on its first use. */
export type LazyParts<Parts> = { readonly [Name in keyof Parts]: Lazy<Parts[Name]> };
