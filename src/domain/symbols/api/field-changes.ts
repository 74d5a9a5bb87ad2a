// Classes what happened to each field, by where its values go: to a client, from one, or into a row.

import type { ClassRole } from "../../akan/model";
import { classNameOf } from "../../akan/model";
import type { Change, Report } from "./change";
import { reportTo } from "./change";
import type { ApiField, ModuleApi } from "./declared";
import type { Endpoint } from "./endpoints";
import { fieldsIn, isSent, sentFields } from "./served";
import { isSameStoredType, isSameType, stillFits, stillReads, valuesOnlyIn } from "./type-changes";
import { typeLabel } from "./types";

type Roles = ReadonlyMap<ClassRole, Endpoint>;

/** How the endpoints that exist on both sides use a module. */
export interface ModuleUse {
  /** The classes that installed clients receive, and those that they send. */
  received: Roles;
  sent: Roles;
  /** The classes that anyone could read before, and can now. */
  wasPublic: Roles;
  isPublic: Roles;
  /** Reports that stored rows no longer fit. Absent where no row holds the module's fields. */
  misfit?(report: Report, code: string, message: string): void;
}

function mustBeGiven({ optional, hasDefault, type }: ApiField): boolean {
  return !optional && !hasDefault && type.depth === 0 && !type.isMap;
}

function isStored(field: ApiField | undefined): field is ApiField {
  return field !== undefined && field.kind !== "resolve";
}

function tightenedBounds(old: ApiField, now: ApiField): string {
  return Object.entries(now.bounds ?? {})
    .filter(([key, value]) => {
      const earlier = old.bounds?.[key];
      return earlier === undefined || (key.startsWith("min") ? value > earlier : value < earlier);
    })
    .map(([key, value]) => `${key} ${value}`)
    .join(", ");
}

function retyped(old: ApiField, now: ApiField): string {
  return `It was ${typeLabel(old.type)}, and is ${typeLabel(now.type)}.`;
}

class FieldComparison {
  constructor(
    private readonly before: ModuleApi,
    private readonly after: ModuleApi,
    private readonly use: ModuleUse,
    private readonly old: ApiField | undefined,
    private readonly now: ApiField | undefined,
    private readonly report: Report,
  ) {}

  asResult(): void {
    const { old, now, report } = this;
    const held = old && isSent(old) ? this.rolesHolding(this.use.received, this.before, old) : [];
    if (!old || held.length === 0) return;
    const kept = now && isSent(now) ? this.rolesHolding(this.use.received, this.after, now) : [];
    const lost = held.filter((role) => !kept.includes(role)).map((role) => classNameOf(this.after, role));
    const reason = now && !isSent(now) ? `is now ${now.kind}, and so ` : "";
    if (lost.length > 0)
      report("breaking", "field-gone-from-result", `It ${reason}is gone from ${lost.join(" and ")}.`);
    if (!now || kept.length === 0) return;
    if (!stillReads(old.type, now.type)) report("breaking", "field-type-changed", retyped(old, now));
    if (!old.optional && now.optional)
      report("breaking", "field-made-optional", "Clients may now receive null for it.");
  }

  asInput(): void {
    const { old, now, report } = this;
    if (!now || this.rolesHolding(this.use.sent, this.after, now).length === 0) return;
    if (!old || this.rolesHolding(this.use.sent, this.before, old).length === 0) {
      if (mustBeGiven(now)) report("breaking", "required-input-added", "Clients must now send it.");
      if (old) report("access", "field-made-writable", `It has moved into ${now.declaredIn}, so clients can set it.`);
      return;
    }
    const [lost, bounds] = [valuesOnlyIn(old.type, now.type), tightenedBounds(old, now)];
    if (!isSameStoredType(old.type, now.type)) report("breaking", "field-type-changed", retyped(old, now));
    if (lost) report("breaking", "enum-value-removed", `Clients can no longer send ${lost}.`);
    if (bounds) report("breaking", "bounds-tightened", `Clients may send values outside ${bounds}.`);
    if (!mustBeGiven(old) && mustBeGiven(now) && old.type.depth === 0)
      report("breaking", "field-made-required", "Clients must now send it.");
  }

  asSecret(readable: { was: ReadonlyMap<ApiField, Endpoint>; is: ReadonlyMap<ApiField, Endpoint> }): void {
    const { old, now, report } = this;
    if (!old || !now || !isSent(now)) return;
    const through = readable.was.has(old) ? undefined : readable.is.get(now);
    if (!isSent(old)) report("access", "secret-made-plain", `It was ${old.kind}, and is now sent to clients.`);
    else if (through) report("access", "field-made-public", `Anyone can now read it, through ${through.name}.`);
  }

  /** `former` is a removed field of the same type, which may have been renamed to this new one. */
  asStored(former: ApiField | undefined): void {
    const { old, now } = this;
    if (!isStored(now)) return;
    const misfit = (code: string, message: string): void => this.use.misfit?.(this.report, code, message);
    if (!isStored(old)) {
      if (former)
        misfit("field-renamed", `It seems to replace ${former.name}, under which stored rows keep their values.`);
      else if (mustBeGiven(now))
        misfit("required-field-added", "It is required and has no default, and stored rows lack it.");
      return;
    }
    const [lost, bounds] = [valuesOnlyIn(old.type, now.type), tightenedBounds(old, now)];
    if (!stillFits(old.type, now.type))
      misfit("field-type-changed", `Stored rows hold ${typeLabel(old.type)}, and it is ${typeLabel(now.type)}.`);
    else if (old.optional && mustBeGiven(now))
      misfit("field-made-required", "It is now required, and stored rows may lack it.");
    if (lost) misfit("enum-value-removed", `Stored rows may hold ${lost}.`);
    if (bounds) misfit("bounds-tightened", `Stored rows may hold values outside ${bounds}.`);
  }

  private rolesHolding(roles: Roles, module: ModuleApi, field: ApiField): ClassRole[] {
    return [...roles.keys()].filter((role) => fieldsIn(module, role).includes(field));
  }
}

/** What changed about a field that puts nothing at risk; undefined where nothing did. */
function safeChange(old: ApiField | undefined, now: ApiField | undefined): [code: string, message: string] | undefined {
  if (!old || !now)
    return now ? ["field-added", `It is new (${typeLabel(now.type)}).`] : ["field-removed", "It is gone."];
  const [lost, gained] = [valuesOnlyIn(old.type, now.type), valuesOnlyIn(now.type, old.type)];
  const flag = (key: "optional" | "isLight" | "isInput", on: string, off: string): string | false =>
    old[key] !== now[key] && (now[key] ? on : off);
  const sentences = [
    !isSameType(old.type, now.type) && retyped(old, now),
    gained && `It can also be ${gained}.`,
    lost && `It can no longer be ${lost}.`,
    old.kind !== now.kind && `It is now ${now.kind === "field" ? "plain" : now.kind}.`,
    flag("optional", "It is now optional.", "It is now required."),
    flag("isLight", "It is now in Light.", "It is no longer in Light."),
    flag("isInput", "It is now in the Input.", "It is no longer in the Input."),
    tightenedBounds(now, old) !== "" && "Its bounds are wider.",
  ].filter(Boolean);
  return sentences.length > 0 ? ["field-changed", sentences.join(" ")] : undefined;
}

export function fieldChanges(before: ModuleApi, after: ModuleApi, use: ModuleUse): Change[] {
  const readable = { was: sentFields(before, use.wasPublic), is: sentFields(after, use.isPublic) };
  return (["fields", "insight"] as const).flatMap((part) => {
    const byName = (module: ModuleApi): Map<string, ApiField> =>
      new Map(module[part].map((field) => [field.name, field]));
    const [earlier, later] = [byName(before), byName(after)];
    const gone = new Set(before[part].filter((field) => isStored(field) && !later.has(field.name)));
    return [...new Set([...earlier.keys(), ...later.keys()])].flatMap((name) => {
      const [old, now] = [earlier.get(name), later.get(name)];
      const changes: Change[] = [];
      const report = reportTo(
        changes,
        `${after.name}.${part === "insight" ? "insight." : ""}${name}`,
        now?.at ?? after.at,
      );
      const comparison = new FieldComparison(before, after, use, old, now, report);
      comparison.asResult();
      comparison.asInput();
      comparison.asSecret(readable);
      const former = !old && isStored(now) ? [...gone].find(({ type }) => isSameStoredType(type, now.type)) : undefined;
      if (former) gone.delete(former);
      if (part === "fields") comparison.asStored(former);
      const safe = changes.length === 0 && safeChange(old, now);
      if (safe) report("safe", ...safe);
      return changes;
    });
  });
}
