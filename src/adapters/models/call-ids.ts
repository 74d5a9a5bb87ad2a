const ID_LENGTH = 9;

/** Nine letters or digits, which every provider accepts. The same seed gives the same id, so prefixes stay stable. */
export function callIdFrom(seed: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let at = 0; at < seed.length; at++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(seed.charCodeAt(at))) * 0x100000001b3n);
  return hash.toString(36).padStart(ID_LENGTH, "0").slice(-ID_LENGTH);
}

export function isPortableId(id: string, onlyNineCharacters: boolean): boolean {
  return (onlyNineCharacters ? /^[A-Za-z0-9]{9}$/ : /^[\w-]{1,40}$/).test(id);
}
