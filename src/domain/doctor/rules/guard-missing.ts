import type { Project } from "../../project/project";
import type { ObjectOrigin, Origin } from "../../syntax/code";
import { errorFrom } from "../release-level";
import type { DoctorRule } from "../rule";
import { LINT_IGNORE } from "../suppression";

const GUARDED_KINDS = ["init", "query", "mutation", "pubsub", "message"];
/** Since this release, a server with an unguarded endpoint does not boot. */
const REFUSED_SINCE = "3.2.0";

/** An object literal that spreads nothing. */
function wholeObject(origin: Origin | undefined): ObjectOrigin | undefined {
  const value = origin?.kind === "binding" ? origin.value : origin;
  return value?.kind === "object" && value.bases.length === 0 ? value : undefined;
}

function surelyLacksRoot(project: Project, path: string, className: string): boolean {
  const origin = project.details(path, "code")?.topLevel.get(className)?.value;
  const options = origin?.kind === "class" && origin.base.kind === "result" && wholeObject(origin.base.arguments[1]);
  if (!options) return false;
  return !options.members.has("guards") || wholeObject(options.members.get("guards"))?.members.has("root") === false;
}

export const guardMissing: DoctorRule = {
  code: "guard-missing",
  level: "warning",
  summary: "Every endpoint and slice names its guards, and so does each model's root list.",
  silencedBy: LINT_IGNORE,
  *checkFile({ path, outline }, project) {
    const advice = "Name its guards, or write [Public] if anyone may call it.";
    for (const { name, role, builder, guards, guardSpans } of outline.signals) {
      if (role === "internal") continue;
      if (guards?.root?.length === 0) {
        const message = `The root list of ${name} has no guard. ${advice}`;
        yield { path, range: guardSpans.root, level: errorFrom(project, REFUSED_SINCE), message };
      } else if (role === "slice" && !guards?.root && surelyLacksRoot(project, path, name)) {
        const start = outline.declarations.find((known) => known.name === name)?.nameStart ?? 0;
        const message = `${name} has no root guard. Give one in { guards: { root } }, or None to close the root list.`;
        yield { path, range: { start, end: start + name.length }, message };
      }
      for (const entry of builder?.object.items ?? []) {
        if (entry.hasUnreadOptions || entry.guards?.length || !GUARDED_KINDS.includes(entry.kind)) continue;
        const message = `The ${role} "${entry.name}" has no guard. ${advice}`;
        yield {
          path,
          range: { start: entry.start, end: entry.keyEnd },
          level: errorFrom(project, REFUSED_SINCE),
          message,
        };
      }
    }
  },
};
