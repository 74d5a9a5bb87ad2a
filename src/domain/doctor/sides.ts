// Where a file's code runs.

import { isTestFile } from "../akan/conventions";
import type { Scope } from "../akan/module";
import type { Origin } from "../syntax/code";
import type { Named } from "../syntax/outline";
import type { SourceFile } from "./rule";

/** `shared` code is loaded by both, and may reach neither. */
export type Side = "client" | "server" | "shared";

/** Undefined for tests, scripts and configs, which may import anything. */
export function sideOf(scope: Scope, path: string): Side | undefined {
  const inScope = path.slice(scope.path.length + 1);
  if (isTestFile(path) || /\.(d|fixture)\.tsx?$/.test(path)) return undefined;
  if (/^srvkit\/|^lib\/.*\.(document|dictionary|service|signal)\.ts$|^lib\/option\.ts$/.test(inScope)) return "server";
  if (/^common\/|^lib\/.*\.constant\.ts$/.test(inScope)) return "shared";
  return /^(ui|webkit|page)\/|^lib\/.*(\.store\.ts|\.tsx)$/.test(inScope) ? "client" : undefined;
}

export function isRouteFile({ scope, path }: SourceFile): boolean {
  return path.endsWith(".tsx") && path.startsWith(`${scope.path}/page/`) && !isTestFile(path);
}

/** The framework renders pages, Units and Views on the server. */
export function isServerComponent(file: SourceFile): boolean {
  if (file.module) return /\.(Unit|View)\.tsx$/.test(file.path);
  return isRouteFile(file) && !file.path.endsWith("/_overrides.tsx");
}

export function useClientDirective({ outline }: SourceFile): Named | undefined {
  return outline.directives.find(({ name }) => name === "use client");
}

/** Finds a "use client" that follows other code, where it is a plain string with no effect. */
export function strayDirective({ uses, outline }: SourceFile): Named | undefined {
  const statements = [...outline.declarations, ...outline.exports];
  return uses.find(
    ({ reference: { kind, name, start, owner } }) =>
      name === "use client" &&
      kind === "string" &&
      owner.kind === "unknown" &&
      !statements.some((statement) => statement.start < start && start < statement.end),
  )?.reference;
}

/** React's hooks that its server build lacks. */
export const CLIENT_HOOKS: ReadonlySet<string> = new Set(
  `useState useEffect useLayoutEffect useInsertionEffect useRef useReducer useContext useTransition useDeferredValue
  useImperativeHandle useSyncExternalStore useOptimistic useActionState`.split(/\s+/),
);

export interface ClientTouch extends Named {
  kind: "hook" | "store" | "handler";
}

function boundValue(origin: Origin | undefined): Origin | undefined {
  return origin?.kind === "binding" ? origin.value : origin;
}

/** The places where a component needs a browser. */
export function clientTouches({ uses }: SourceFile): ClientTouch[] {
  const touches: ClientTouch[] = [];
  for (const { reference } of uses) {
    const { kind, name, start, end, form } = reference;
    if (form === "type" || (kind !== "variable" && kind !== "member" && kind !== "attribute")) continue;
    const source = boundValue(reference.owner);
    if (kind === "attribute") {
      if (/^on[A-Z]/.test(name) && boundValue(reference.value)?.kind === "function")
        touches.push({ kind: "handler", name, start, end });
    } else if (source?.kind === "import") {
      if (source.source === "react" && CLIENT_HOOKS.has(kind === "member" ? name : source.name))
        touches.push({ kind: "hook", name, start, end });
      else if (kind === "member" && source.name === "st" && name !== "slice")
        touches.push({ kind: "store", name: `st.${name}`, start, end });
    }
  }
  return touches;
}
