// What a branch does to the API, by comparing the project with a layer of it at the fork point.

import type { Scope } from "../../akan/module";
import type { Project } from "../../project/project";
import { keyOf } from "../../project/query-keys";
import { sourceFilesIn } from "../../project/source-files";
import type { Change, ChangeClass, Report } from "./change";
import { RISKS, reportTo } from "./change";
import type { ModuleApi } from "./declared";
import { endpointChanges } from "./endpoint-changes";
import type { Endpoint } from "./endpoints";
import { fieldChanges } from "./field-changes";
import { problemsOf, ServedApi } from "./served";

export interface ApiChange extends Change {
  /** The folders of the apps whose API it changes. */
  apps: string[];
}

export interface ApiComparison {
  summary: Record<ChangeClass, number>;
  changes: ApiChange[];
  notChecked: string[];
  /** False where a file cannot be read now, so that its module was not compared. */
  isComplete: boolean;
}

const CLASSES: readonly ChangeClass[] = [...RISKS, "safe"];
const NO_ROLES = new Map();

/**
 * Maps each string in an app's new migrations, such as a model's name, to its file.
 * An older migration does not count, since it may have run already.
 */
function newMigrations(before: Project, after: Project, scope: Scope): Map<string, string> {
  const byName = new Map<string, string>();
  for (const path of sourceFilesIn(after, scope, `${scope.path}/script/migration`)) {
    if (before.entry(path)) continue;
    for (const { kind, name } of after.details(path, "code")?.references ?? [])
      if (kind === "string") byName.set(name, path);
  }
  return byName;
}

/** For each module, the models whose rows hold its fields: itself, or those that embed a scalar. */
function tablesOf(api: ServedApi): Map<string, Set<string>> {
  const tables = new Map<string, Set<string>>();
  for (const model of api.modules.values()) {
    const held = new Set(model.kind === "domain" ? [model] : []);
    for (const module of held) {
      const key = keyOf(module.kind, module.name);
      tables.set(key, (tables.get(key) ?? new Set<string>()).add(model.name));
      for (const { type, kind } of module.fields) {
        const scalar = type.model?.isScalar && kind !== "resolve" ? api.moduleOf(type) : undefined;
        if (scalar) held.add(scalar);
      }
    }
  }
  return tables;
}

class AppComparison {
  constructor(
    private readonly before: ServedApi,
    private readonly after: ServedApi,
    private readonly migrations: ReadonlyMap<string, string>,
  ) {}

  get changes(): Change[] {
    const broken = new Set([...this.after.modules.values()].filter(isUnreadable).map(({ name }) => name));
    return [
      ...endpointChanges(this.before, this.after, (name) => broken.has(name)),
      ...this.ofFields(),
      ...this.ofRenamedModels(),
      ...this.ofUnreadCode(),
    ];
  }

  private ofFields(): Change[] {
    const { before, after } = this;
    // Only endpoints callable on both sides count. One that is new, gone or newly open is its own change.
    const pairs = [...before.endpoints].flatMap(([key, old]): [Endpoint, Endpoint][] => {
      const now = after.endpoints.get(key);
      return now && before.access(old) !== "closed" && after.access(now) !== "closed" ? [[old, now]] : [];
    });
    const open = pairs.filter(([old, now]) => before.access(old) === "public" && after.access(now) === "public");
    const [called, wasOpen] = [pairs.map(([old]) => old), open.map(([old]) => old)];
    const [received, sent] = [before.results(called), before.inputs(called)];
    const [wasPublic, isPublic] = [before.results(wasOpen), after.results(open.map(([, now]) => now))];
    const [oldTables, tables] = [tablesOf(before), tablesOf(after)];
    return [...after.modules].flatMap(([key, now]) => {
      const old = before.modules.get(key);
      if (!old || isUnreadable(old) || isUnreadable(now)) return [];
      const holders = [...(oldTables.get(key) ?? [])].filter((name) => tables.get(key)?.has(name));
      return fieldChanges(old, now, {
        received: received.get(old) ?? NO_ROLES,
        sent: sent.get(old) ?? NO_ROLES,
        wasPublic: wasPublic.get(old) ?? NO_ROLES,
        isPublic: isPublic.get(now) ?? NO_ROLES,
        misfit: holders.length > 0 ? (...given) => this.reportMisfit(holders, ...given) : undefined,
      });
    });
  }

  private reportMisfit(models: readonly string[], report: Report, code: string, message: string): void {
    const lacking = models.filter((name) => !this.migrations.has(name));
    if (lacking.length > 0) report("migration", code, `${message} No new migration names ${lacking.join(" or ")}.`);
    else
      report(
        "safe",
        code,
        `${message} ${[...new Set(models.map((name) => this.migrations.get(name)))].join(", ")} migrates them.`,
      );
  }

  /** A table has its model's name, so the rows of a renamed model stay behind. */
  private ofRenamedModels(): Change[] {
    const onlyIn = (api: ServedApi, other: ServedApi): ModuleApi[] =>
      [...api.modules].flatMap(([key, module]) =>
        module.kind === "domain" && !other.modules.has(key) ? [module] : [],
      );
    const fieldNames = ({ fields }: ModuleApi): string => keyOf(...fields.map(({ name }) => name).sort());
    const gone = new Map(onlyIn(this.before, this.after).map((module) => [fieldNames(module), module.name]));
    const changes: Change[] = [];
    for (const module of onlyIn(this.after, this.before)) {
      const former = module.fields.length > 0 ? gone.get(fieldNames(module)) : undefined;
      const message = `It seems to replace ${former}, whose table keeps the stored rows.`;
      if (former) this.reportMisfit([module.name], reportTo(changes, module.name, module.at), "model-renamed", message);
    }
    return changes;
  }

  private ofUnreadCode(): Change[] {
    const changes: Change[] = [];
    for (const [key, { name, unread }] of this.after.modules)
      for (const { at, digest } of unread) {
        if (!digest || this.before.modules.get(key)?.unread.some((old) => old.digest === digest)) continue;
        const message = "Code that declares endpoints has changed, and their guards cannot be read.";
        reportTo(changes, name, at)("access", "unread-endpoints-changed", message);
      }
    return changes;
  }
}

function isUnreadable({ unreadable }: ModuleApi): boolean {
  return unreadable.length > 0;
}

/** Comparing by identity is enough, since a stored answer that still holds is the very same object. */
function isUnchanged(before: ServedApi, after: ServedApi): boolean {
  return (
    before.refusesUnguarded === after.refusesUnguarded &&
    before.modules.size === after.modules.size &&
    [...after.modules].every(([key, module]) => before.modules.get(key) === module)
  );
}

export function compareApis(before: Project, after: Project, scopes: readonly Scope[]): ApiComparison {
  const found = new Map<string, ApiChange>();
  const notChecked = new Set<string>();
  let isComplete = true;
  for (const scope of scopes) {
    const [now, old] = [new ServedApi(after, scope), new ServedApi(before, scope)];
    for (const [key, module] of now.modules) {
      const earlier = old.modules.get(key);
      if (earlier === module && !isUnreadable(module)) continue;
      for (const problem of problemsOf(module)) notChecked.add(problem);
      for (const path of isUnreadable(module) ? [] : (earlier?.unreadable ?? []))
        notChecked.add(`${path} could not be read at the fork point, so what it declares counts as new.`);
      isComplete &&= !isUnreadable(module);
    }
    if (isUnchanged(old, now)) continue;
    for (const change of new AppComparison(old, now, newMigrations(before, after, scope)).changes) {
      const key = keyOf(change.class, change.subject, change.message, change.at?.file ?? "");
      const apps = new Set([...(found.get(key)?.apps ?? []), scope.path]);
      found.set(key, { ...change, apps: [...apps] });
    }
  }
  const ofClass = (wanted: ChangeClass): ApiChange[] => [...found.values()].filter((change) => change.class === wanted);
  return {
    summary: Object.fromEntries(CLASSES.map((name) => [name, ofClass(name).length])) as ApiComparison["summary"],
    changes: CLASSES.flatMap(ofClass),
    notChecked: [...notChecked],
    isComplete,
  };
}
