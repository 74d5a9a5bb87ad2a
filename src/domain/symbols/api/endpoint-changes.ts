// Classes what happened to each endpoint.

import { keyOf } from "../../project/query-keys";
import type { Change, Report } from "./change";
import { reportTo } from "./change";
import type { ApiArgument, ApiGuard } from "./declared";
import type { Endpoint } from "./endpoints";
import { guardsLabel, isFrameworkGuard } from "./endpoints";
import { OPEN_GUARD } from "./guards";
import type { ServedApi } from "./served";
import { isSameType, stillReads, valuesOnlyIn } from "./type-changes";
import { typeLabel } from "./types";

/** Arguments of these kinds are sent by position, so renaming one breaks no client. */
const POSITIONAL = ["param", "msg", "room"];

function bySlot(args: readonly ApiArgument[]): Map<string, ApiArgument> {
  const slots = new Map<string, ApiArgument>();
  let place = 0;
  for (const argument of args)
    slots.set(keyOf(argument.kind, POSITIONAL.includes(argument.kind) ? String(place++) : argument.name), argument);
  return slots;
}

function compareArgument(old: ApiArgument, now: ApiArgument, report: Report): void {
  const { name } = now;
  const [lost, gained] = [valuesOnlyIn(old.type, now.type), valuesOnlyIn(now.type, old.type)];
  if (!isSameType(old.type, now.type))
    report(
      "breaking",
      "argument-type-changed",
      `The argument ${name} was ${typeLabel(old.type)}, and is ${typeLabel(now.type)}.`,
    );
  if (lost) report("breaking", "enum-value-removed", `The argument ${name} no longer takes ${lost}.`);
  if (gained) report("safe", "enum-value-added", `The argument ${name} also takes ${gained}.`);
  if (old.optional && !now.optional)
    report("breaking", "argument-made-required", `The argument ${name} is now required.`);
  if (!old.optional && now.optional) report("safe", "argument-made-optional", `The argument ${name} is now optional.`);
}

function compareArguments(before: Endpoint, after: Endpoint, report: Report): void {
  const [old, now] = [bySlot(before.args), bySlot(after.args)];
  const named = ({ args }: Endpoint, name: string): ApiArgument | undefined =>
    args.find((known) => known.name === name);
  for (const [slot, argument] of now) {
    const { name, kind, optional } = argument;
    const [earlier, namesake] = [old.get(slot), named(before, name)];
    if (namesake && namesake !== earlier) {
      const how = namesake.kind === kind ? "has another place in the order" : `was .${namesake.kind}, and is .${kind}`;
      report("breaking", "argument-moved", `The argument ${name} ${how}.`);
    } else if (earlier && (namesake || !named(after, earlier.name))) compareArgument(earlier, argument, report);
    else if (optional) report("safe", "argument-added", `It takes the new optional argument ${name}.`);
    else report("breaking", "required-argument-added", `It needs the new argument ${name}.`);
  }
  for (const [slot, { name, kind }] of old) {
    if (now.has(slot) || named(after, name)) continue;
    // The server ignores an extra argument, unless it is part of the URL's path or of the room's name.
    report(
      kind === "param" || kind === "room" ? "breaking" : "safe",
      "argument-removed",
      `The argument ${name} is gone.`,
    );
  }
}

function compareResults(before: Endpoint, after: Endpoint, report: Report): void {
  const [old, now] = [before.returns, after.returns];
  if (old && now && !isSameType(old, now)) {
    const message = `It returned ${typeLabel(old)}, and returns ${typeLabel(now)}.`;
    report(stillReads(old, now) ? "safe" : "breaking", "result-type-changed", message);
  }
  if (!before.isNullable && after.isNullable) report("breaking", "result-made-nullable", "It may now return null.");
  if (before.isNullable && !after.isNullable) report("safe", "result-made-required", "It no longer returns null.");
}

/** Everything that can refuse a caller. */
function checksOf({ guards, signIn = [] }: Endpoint): ApiGuard[] {
  return [
    ...guards.filter((guard) => !isFrameworkGuard(guard, OPEN_GUARD)),
    ...signIn.map((name) => ({ name: `with ${name}` })),
  ];
}

class EndpointComparison {
  readonly changes: Change[] = [];
  /** A guard whose code has changed is one change, however many endpoints it guards. */
  private readonly editedGuards = new Map<string, { guard: ApiGuard; endpoints: Endpoint[] }>();

  constructor(
    private readonly before: ServedApi,
    private readonly after: ServedApi,
  ) {}

  removed(endpoint: Endpoint): void {
    const { module } = endpoint;
    const present = this.after.modules.get(keyOf(module.kind, module.name));
    const report = this.reportOn(endpoint, present?.signalAt ?? null);
    if (this.before.access(endpoint) === "closed")
      report("safe", "endpoint-removed", "It is gone. Nobody could call it.");
    else report("breaking", "endpoint-removed", "It is gone, or has another name.");
  }

  added(endpoint: Endpoint): void {
    const [report, access, guards] = [this.reportOn(endpoint), this.after.access(endpoint), guardsLabel(endpoint)];
    if (access === "public") report("access", "open-endpoint-added", `It is new, and anyone can call it (${guards}).`);
    else if (access === "unknown") report("access", "open-endpoint-added", "It is new, and its guards cannot be read.");
    else report("safe", "endpoint-added", `It is new (${guards}).`);
  }

  kept(old: Endpoint, now: Endpoint): void {
    const report = this.reportOn(now);
    this.compareGuards(old, now, report);
    // No client can depend on an endpoint that nobody could call, so changes to its signature are safe.
    const ofShape: Report = this.before.access(old) === "closed" ? (_, ...rest) => report("safe", ...rest) : report;
    if (old.kind !== now.kind)
      ofShape("breaking", "endpoint-kind-changed", `It was a ${old.kind}, and is a ${now.kind}.`);
    if (old.route !== now.route) ofShape("breaking", "route-changed", "Its path, prefix or method has changed.");
    compareArguments(old, now, ofShape);
    compareResults(old, now, ofShape);
  }

  reportEditedGuards(): void {
    for (const { guard, endpoints } of this.editedGuards.values()) {
      const [first, ...rest] = endpoints.map(({ name }) => name);
      const message = `Its code has changed. It guards ${first}${rest.length > 0 ? ` and ${rest.length} more` : ""}.`;
      reportTo(this.changes, guard.name, guard.at ?? null)("access", "guard-edited", message);
    }
  }

  private compareGuards(old: Endpoint, now: Endpoint, report: Report): void {
    const [was, is] = [this.before.access(old), this.after.access(now)];
    const [earlier, later] = [checksOf(old), checksOf(now)];
    const isAmong = (guards: ApiGuard[], { name, digest, isUnread }: ApiGuard): boolean =>
      guards.some((other) => other.name === name && (!isUnread || other.digest === digest));
    const step = `${guardsLabel(old)} → ${guardsLabel(now)}`;
    if (was !== "closed" && is === "closed") report("breaking", "endpoint-closed", `Nobody can call it now: ${step}.`);
    // An environment variable can reopen the endpoints that have no guard, so losing the last guard is still reported.
    if (is === "closed" && now.guards.length > 0) return;
    const isOpened = was === "closed" && is !== "closed";
    if (isOpened || earlier.some((guard) => !isAmong(later, guard))) {
      const isReplaced = !isOpened && later.some((guard) => !isAmong(earlier, guard));
      if (isReplaced) report("access", "guard-changed", `Others may now reach it: ${step}.`);
      else
        report("access", "guard-dropped", `${is === "public" ? "Anyone" : "More callers"} can now reach it: ${step}.`);
    } else if (later.some((guard) => !isAmong(earlier, guard)))
      report("safe", "guard-added", `Fewer callers can reach it: ${step}.`);
    for (const guard of later) {
      if (guard.isUnread || !earlier.some(({ name, digest }) => name === guard.name && digest !== guard.digest))
        continue;
      const edited = this.editedGuards.get(guard.name) ?? { guard, endpoints: [] };
      edited.endpoints.push(now);
      this.editedGuards.set(guard.name, edited);
    }
  }

  private reportOn({ module, name, at: own }: Endpoint, at: Change["at"] = own): Report {
    return reportTo(this.changes, `${module.name}.${name}`, at);
  }
}

/** `isSkipped` names the modules that cannot be compared. */
export function endpointChanges(before: ServedApi, after: ServedApi, isSkipped: (module: string) => boolean): Change[] {
  const comparison = new EndpointComparison(before, after);
  for (const [key, old] of before.endpoints)
    if (!after.endpoints.has(key) && !isSkipped(old.module.name)) comparison.removed(old);
  for (const [key, now] of after.endpoints) {
    if (isSkipped(now.module.name)) continue;
    const old = before.endpoints.get(key);
    if (old) comparison.kept(old, now);
    else comparison.added(now);
  }
  comparison.reportEditedGuards();
  return comparison.changes;
}
