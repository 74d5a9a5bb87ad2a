import { exampleFiles, type Overrides } from "./example";
import { memoryWorkspace } from "./memory-workspace";

/** An edit that fails where its text is absent, so that no case passes by changing nothing. */
export function replacing(...pairs: string[]) {
  return (text: string) => {
    let edited = text;
    for (let at = 0; at < pairs.length; at += 2) {
      if (!edited.includes(pairs[at])) throw new Error(`There is no ${pairs[at]}`);
      edited = edited.replace(pairs[at], () => pairs[at + 1]);
    }
    return edited;
  };
}

/** A git whose fork point is the example as `then` has it, and whose working tree is the example as `now` has it. */
export function gitBetween(then: Overrides, now: Overrides) {
  const [before, after] = [exampleFiles(then), exampleFiles(now)];
  return {
    workTree: async () => undefined,
    forkPoint: async () => "0123456789abcdef",
    originUrl: async () => undefined,
    submodulesAt: async () => new Map(),
    changedSince: async () => Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]),
    textsAt: async (_, paths) => new Map(paths.map((path) => [path, before[path]])),
  };
}

export function branch(then: Overrides, now: Overrides) {
  return memoryWorkspace(now, { git: gitBetween(then, now) } as never);
}
