// Finds the image files that a prompt names, as people type them and as terminals write a dragged file.

/** A Korean particle may follow the name at once. */
const ENDING = /\.(png|jpe?g|gif|webp)(?![\w/]|\.\w)/gi;
/** Not `\s`: macOS puts a narrow space into the names of screenshots. */
const BEFORE_PATH = /[ \t"'`@(<[=:]/;
const LONGEST_PATH = 1024;
const MOST_NAMES = 100;

function decoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

function spellingsOf(written: string): string[] {
  const url = /^file:\/\/(?:localhost)?(\/.*)$/i.exec(written)?.[1];
  if (url) return [decoded(url).replace(/^\/([a-z]:)/i, "$1")];
  return [written, written.replaceAll("'\\''", "'").replace(/\\(.)/g, "$1")];
}

/** For each name, the paths that it may stand for. The longest comes first, since a name may hold spaces. */
export function namedImages(text: string): string[][] {
  return [...text.matchAll(ENDING)].slice(0, MOST_NAMES).map(({ index, 0: ending }) => {
    const line = text.slice(Math.max(0, index - LONGEST_PATH), index + ending.length).replace(/^.*[\r\n\0]/s, "");
    const paths = new Set<string>();
    for (let at = 0; at < line.length; at++) {
      const isStart = (at === 0 || BEFORE_PATH.test(line.charAt(at - 1))) && !line.startsWith("//", at);
      if (isStart) for (const path of spellingsOf(line.slice(at))) paths.add(path);
    }
    return [...paths];
  });
}
