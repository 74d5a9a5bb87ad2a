import { mkdirSync } from "node:fs";
import { type PathRule, settle } from "../../domain/agent/sandbox/rules";
import { isWithin } from "../../domain/project/paths";
import type { ResolvedRule } from "./backend";
import { lookUp } from "./look-up";

function standIn(path: string, folder: string): string {
  const source = `${folder}/${encodeURIComponent(path)}`;
  mkdirSync(source, { recursive: true });
  return source;
}

/**
 * Applies rules to the paths that exist, with links followed; masking an absent path would create it.
 * Scratch folders get a stand-in below `standIns`, where that is given.
 */
export function resolveRules(rules: readonly PathRule[], standIns?: string): ResolvedRule[] {
  const covered = rules.filter(({ access }) => access === "hidden" || access === "scratch");
  const shown = rules.filter(({ path, access }) => (access === "read" || access === "write") && lookUp(path));
  const depthIn = (folders: PathRule[], path: string): number =>
    Math.max(-1, ...folders.map((rule) => (rule.path !== path && isWithin(rule.path, path) ? rule.path.length : -1)));
  const isCovered = (path: string): boolean => depthIn(covered, path) > depthIn(shown, path);
  return settle(
    rules.flatMap(({ path, access }): ResolvedRule[] => {
      const found = lookUp(path);
      if (access === "scratch") {
        // A stand-in needs a mount point, and a missing one can be created only inside a hidden or scratch folder.
        const at = isCovered(path) && standIns ? path : (found?.real ?? (standIns ? undefined : path));
        return at ? [{ path: at, access, source: standIns && standIn(at, standIns) }] : [];
      }
      if (!found || found.real === "/" || (access === "hidden" && !found.isFolder)) return [];
      const rule = { path: found.real, access, isFolder: found.isFolder };
      const isLostLink = (access === "read" || access === "write") && found.real !== path && isCovered(path);
      return isLostLink ? [rule, { ...rule, path, source: found.real }] : [rule];
    }),
  );
}
