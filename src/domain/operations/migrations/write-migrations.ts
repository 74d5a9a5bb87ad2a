import { sees } from "../../akan/dependencies";
import { type Module, moduleLabel, type Scope } from "../../akan/module";
import type { CodeStyle } from "../../editing/code-style";
import { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { withLineEnds } from "../../text/lines";
import { commandLine } from "../../text/words";
import { type DataChange, migrationCode } from "./migration-code";
import { type StepsInto, storedPlaces } from "./stored-places";

const FIRST_RELEASE = "3.1.1";
const MINUTE_MS = 60_000;
/** A migration's name starts with its year, month, day, hour and minute. */
const STAMPED = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)_.*/;

export interface MigrationRequest {
  /** The module that declares what has changed. */
  module: Module;
  /** For the file's name, in camelCase. */
  name: string;
  title: string;
  /** The end of the warning that is given where no migration can be written. */
  consequence: string;
  stepsInto: StepsInto;
  /** Set where no other table can hold the values. */
  table?: string;
  change(style: CodeStyle): DataChange;
}

export function warnOfMigration(draft: Draft, module: Module, consequence: string): void {
  draft.warn("workflow-migration-needed", `Stored data of ${moduleLabel(module)} needs a migration: ${consequence}`);
}

export function hasMigrations(draft: Draft, module: Module): boolean {
  return Dialect.near(draft.project, module).isAtLeast(FIRST_RELEASE);
}

/** The values of one field, wherever its model is stored. */
export function ofField(
  family: readonly Module[],
  name: string,
  steps: string[] = [],
): Pick<MigrationRequest, "stepsInto" | "table"> {
  return {
    table: family[0]?.kind === "domain" ? family[0].name : undefined,
    stepsInto: ({ module, field }) =>
      field.name === name && family.some(({ path }) => path === module.path) ? steps : undefined,
  };
}

/** Migrations run in the order of their names, so a new one is dated after every other. */
function nextStamp(draft: Draft, folder: string, now: Date): string {
  const times = draft.project
    .list(folder)
    .filter(({ name }) => STAMPED.test(name))
    .map(({ name }) => Date.parse(name.replace(STAMPED, "$1-$2-$3T$4:$5Z")) + MINUTE_MS)
    .filter((time) => !Number.isNaN(time));
  return new Date(Math.max(now.getTime(), ...times)).toISOString().replace(/\D/g, "").slice(0, 12);
}

function writeMigration(draft: Draft, app: Scope, name: string, code: string, style: CodeStyle, now: Date): void {
  const folder = `${app.path}/script/migration`;
  const id = `${nextStamp(draft, folder, now)}_${name}`;
  const path = `${folder}/${id}.ts`;
  draft.write(path, withLineEnds(style.layOut(code), style.lineEnd));
  // The file's name holds the time, so only its folder is recorded. Otherwise a plan would be stale a minute later.
  draft.essence.push(`${folder}\n${code}`);
  const run = (action: string): string => commandLine("akan", "migrate", app.name, action, id);
  draft.warn(
    "workflow-migration-written",
    `Stored data follows once this has run. Read the result of "${run("plan")}", then run "${run("apply")}".`,
    path,
  );
}

/**
 * Writes a migration into each app that stores the values. Call it while the draft still declares the field as it is
 * stored. Where the framework has no migrations, or no app uses the lib, the report says what is needed.
 */
export function migrateData(draft: Draft, request: MigrationRequest, now: Date): void {
  const { project } = draft;
  const { module, name, title, consequence, stepsInto, table } = request;
  const apps = hasMigrations(draft, module)
    ? project.scopes.filter((scope) => scope.type === "app" && sees(project, scope, module.scope))
    : [];
  if (apps.length === 0) warnOfMigration(draft, module, consequence);
  const { style } = Dialect.near(project, module);
  for (const app of apps) {
    const { value: places, failures } = project.catchingFailures(() => storedPlaces(project, app, stepsInto, table));
    if (places.length > 0)
      writeMigration(draft, app, name, migrationCode(title, places, request.change(style), style), style, now);
    for (const [path, { message }] of failures)
      draft.warn("workflow-migration-needed", `No migration covers the data of this model: ${message}`, path);
  }
}
