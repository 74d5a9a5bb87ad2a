import { SCOPE_CONFIG } from "../../akan/conventions";
import type { StaticValue } from "../../syntax/outline";
import type { DoctorRule, Finding } from "../rule";

const PLACEHOLDERS = "example examples myorg myapp mycompany myorganization changeme todo sample test".split(" ");

function isPlaceholder(id: string): boolean {
  const plain = id.trim().toLowerCase();
  return plain === "" || plain.split(".").some((segment) => PLACEHOLDERS.includes(segment));
}

function idPart(name: string): string {
  const part = name.toLowerCase().replace(/[^a-z0-9]/g, "");
  return /^[a-z]/.test(part) ? part : `app${part}`;
}

/** A key's value; `unknown` where it cannot be read without running the config. */
function valueAt(object: StaticValue | undefined, key: string): StaticValue | undefined {
  if (object?.kind !== "object") return object?.kind === "unknown" ? object : undefined;
  return object.entries[key] ?? (object.isOpen ? { start: object.start, end: object.end, kind: "unknown" } : undefined);
}

/** A target's ids, one for each platform. They override those of the whole `native` section. */
function idsOf(section: StaticValue | undefined, target: StaticValue | undefined): StaticValue[] {
  const id = target ?? section;
  if (id?.kind !== "object") return id ? [id] : [];
  const platforms = { ...(section?.kind === "object" ? section.entries : {}), ...id.entries };
  return id.isOpen ? [{ ...id, kind: "unknown" }] : Object.values(platforms);
}

/** Each target with its ids. Unreadable targets count as one, `default`, which may or may not keep the section's id. */
function targetsOf(native: StaticValue): [name: string, ids: StaticValue[]][] {
  const section = valueAt(native, "appId");
  const targets = valueAt(native, "targets");
  const isOpen = targets !== undefined && (targets.kind === "object" ? targets.isOpen : targets.kind === "unknown");
  const named = Object.entries(targets?.kind === "object" ? targets.entries : {})
    .filter(([, target]) => !isOpen || target.kind !== "unknown")
    .map(([name, target]): [string, StaticValue[]] => [name, idsOf(section, valueAt(target, "appId"))]);
  if (isOpen) return [...named, ["default", [...idsOf(section, undefined), { ...targets, kind: "unknown" }]]];
  return named.length > 0 ? named : [["default", idsOf(section, undefined)]];
}

/** `repoName` is the one that the framework builds a default id from. */
export function mobileRules(repoName: string): DoctorRule[] {
  const rule = (
    code: string,
    summary: string,
    judge: (target: string, ids: StaticValue[], app: string) => Omit<Finding, "path"> | undefined,
  ): DoctorRule => ({
    code,
    level: "warning",
    summary,
    *checkWorkspace(project) {
      for (const app of project.scopes.filter(({ type }) => type === "app")) {
        const path = `${app.path}/${SCOPE_CONFIG}`;
        const config = project.details(path, "defaultExport");
        // Releases before 3.0 call the section `mobile`.
        const native = valueAt(config, "native") ?? valueAt(config, "mobile");
        if (!native) continue;
        for (const [name, ids] of targetsOf(native)) {
          const finding = judge(name, ids, app.name);
          if (finding) yield { path, range: native, ...finding };
        }
      }
    },
  });
  return [
    rule("mobile-appid-placeholder", "No native target uses a placeholder bundle id.", (target, ids, app) => {
      const written = ids.find((id) => id.kind === "literal" && isPlaceholder(String(id.value ?? "")));
      const fallback = `com.${idPart(repoName)}.${idPart(app)}`;
      if (written?.kind === "literal") {
        return {
          message: `The target "${target}" uses the placeholder id "${written.value}". Set an appId that you own.`,
          range: written,
        };
      }
      if (ids.length > 0 || !isPlaceholder(fallback)) return undefined;
      return {
        message: `The target "${target}" has no appId, and its default, com.<repo>.<app>, holds a placeholder word. Set one that you own.`,
      };
    }),
    rule("mobile-appid-unreadable", "Each bundle id can be read without running the config.", (target, ids) => {
      const computed = ids.find(({ kind }) => kind !== "literal");
      const message = `The appId of the target "${target}" cannot be read without running ${SCOPE_CONFIG}, so it was not checked.`;
      return computed && { message, range: computed };
    }),
  ];
}
