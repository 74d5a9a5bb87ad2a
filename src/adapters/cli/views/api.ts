import type { ApiChanges } from "../../../application/symbols/read-api";
import type { AccessTable, AppAccess, EndpointRow } from "../../../domain/symbols/api/access-table";
import type { ChangeClass, Risk } from "../../../domain/symbols/api/change";
import type { ApiChange } from "../../../domain/symbols/api/compare";
import { onOneLine } from "../../../domain/text/markdown";
import { count } from "../../../domain/text/words";
import type { Colour, Paint } from "../terminal";
import { annotation, tableRow } from "./github";

const ACCESS_COLOURS: Record<EndpointRow["access"], Colour | undefined> = {
  public: "yellow",
  guarded: "green",
  closed: "dim",
  unknown: "red",
};
const CLASS_COLOURS: Record<ChangeClass, Colour> = {
  breaking: "red",
  access: "yellow",
  migration: "cyan",
  safe: "green",
};
const WIDEST_GUARDS = 24;

function guardsOf({ guards, signIn = [], access }: EndpointRow): string {
  const checks = [...guards, ...signIn.map((name) => `with ${name}`)].join(" + ");
  return guards.length === 0 && access === "closed" ? "no guard: refused" : checks || "no guard";
}

function argumentsOf({ args }: EndpointRow): string {
  return args.map(({ name, type, optional }) => `${name}${optional ? "?" : ""}: ${type}`).join(", ");
}

function originOf({ origin, inheritedFrom }: EndpointRow): string {
  return inheritedFrom ? `from ${inheritedFrom.replace(/\/lib\/[^/]*$/, "")}` : origin === "declared" ? "" : origin;
}

function tallyOf({ endpoints }: AppAccess): string {
  const counts = Object.keys(ACCESS_COLOURS).map(
    (wanted) => `${endpoints.filter(({ access }) => access === wanted).length} ${wanted}`,
  );
  return `${count(endpoints.length, "endpoint")}: ${counts.filter((text) => !text.startsWith("0 ")).join(", ") || "none"}`;
}

export function gapLines(notChecked: readonly string[], paint: Paint): string[] {
  return notChecked.map((gap) => paint(`Not checked: ${onOneLine(gap)}`, "yellow"));
}

export function accessView({ apps, notChecked }: AccessTable, paint: Paint): string {
  const sections = apps.map((app) => {
    const width = app.endpoints.reduce(
      (widest, row) => Math.max(widest, Math.min(WIDEST_GUARDS, guardsOf(row).length)),
      0,
    );
    const lines = [`${paint(onOneLine(app.app), "bold")}  ${tallyOf(app)}`];
    for (const [at, row] of app.endpoints.entries()) {
      if (row.module !== app.endpoints[at - 1]?.module) lines.push("", paint(onOneLine(row.module), "bold"));
      const rest = `(${argumentsOf(row)})${row.returns ? `: ${row.returns}` : ""}  ${originOf(row)}`.trimEnd();
      const guards = paint(onOneLine(guardsOf(row)).padEnd(width), ACCESS_COLOURS[row.access]);
      lines.push(
        `  ${guards}  ${paint(row.kind.padEnd(8))}  ${paint(onOneLine(row.name))}${paint(onOneLine(rest), "dim")}`,
      );
    }
    lines.push("", paint(app.publicReads.length > 0 ? "Public can read" : "Public can read no model.", "bold"));
    for (const { model, fields } of app.publicReads)
      lines.push(paint(onOneLine(`  ${model}: ${fields.join(", ") || "ids and counts"}`)));
    return lines.join("\n");
  });
  return [sections.join("\n\n") || "There is no app or lib.", ...gapLines(notChecked, paint)].join("\n");
}

function markdownGaps(notChecked: readonly string[]): string[] {
  return notChecked.length > 0 ? ["", "| Not checked |", "|---|", ...notChecked.map((gap) => tableRow([gap]))] : [];
}

export function accessMarkdown({ apps, notChecked }: AccessTable): string {
  const sections = apps.flatMap((app) => [
    "",
    `#### ${tableRow([app.app]).slice(2, -2)}`,
    "",
    `${tallyOf(app)}.`,
    "",
    "| Module | Endpoint | Kind | Arguments | Returns | Guards | Origin |",
    "|---|---|---|---|---|---|---|",
    ...app.endpoints.map((row) =>
      tableRow([row.module, row.name, row.kind, argumentsOf(row), row.returns ?? "", guardsOf(row), originOf(row)]),
    ),
    "",
    "| Public can read | Fields | Through |",
    "|---|---|---|",
    ...app.publicReads.map(({ model, fields, through }) => tableRow([model, fields.join(", "), through.join(", ")])),
  ]);
  return ["### akan api", ...markdownGaps(notChecked), ...sections].join("\n");
}

function verdictOf({ changes, summary, since }: ApiChanges): string {
  const counts = Object.entries(summary).map(([name, amount]) => `${amount} ${name}`);
  return changes.length > 0 ? `Since ${since}: ${counts.join(", ")}.` : `No change to the API since ${since}.`;
}

function placeOf({ at }: ApiChange): string {
  return at ? `${at.file}:${at.line}` : "";
}

/** Gives each change's subject, followed by its apps only where the changes span several apps. */
function subjects({ changes }: ApiChanges): (change: ApiChange) => string {
  const isMixed = new Set(changes.flatMap(({ apps }) => apps)).size > 1;
  return ({ subject, apps }) => (isMixed ? `${subject} (${apps.join(", ")})` : subject);
}

export function changesView(result: ApiChanges, paint: Paint): string {
  const subjectOf = subjects(result);
  const lines = result.changes.flatMap((change, at) => [
    ...(change.class === result.changes[at - 1]?.class
      ? []
      : [...(at > 0 ? [""] : []), paint(change.class, CLASS_COLOURS[change.class])]),
    `  ${paint(onOneLine(subjectOf(change)), "bold")}  ${paint(onOneLine(change.message))}`,
    ...(change.at && change.class !== "safe" ? [paint(`    ${onOneLine(placeOf(change))}`, "dim")] : []),
  ]);
  return [...lines, ...(lines.length > 0 ? [""] : []), ...gapLines(result.notChecked, paint), verdictOf(result)].join(
    "\n",
  );
}

export function changesMarkdown(result: ApiChanges): string {
  const subjectOf = subjects(result);
  const rows = result.changes.map((change) =>
    tableRow([change.class, subjectOf(change), change.message, placeOf(change)]),
  );
  const table = rows.length > 0 ? ["", "| Class | What | Change | Place |", "|---|---|---|---|", ...rows] : [];
  return ["### akan api", "", verdictOf(result), ...markdownGaps(result.notChecked), ...table].join("\n");
}

/** `prefix` is the workspace's folder within its repository. A change that fails the step is an error. */
export function changeAnnotations(result: ApiChanges, prefix: string, failOn: readonly Risk[]): string {
  const lines = result.changes.flatMap(({ class: risk, code, subject, message, at }) => {
    if (risk === "safe") return [];
    const place = {
      file: at ? prefix + at.file : undefined,
      line: at?.line,
      col: at?.column,
      title: `${risk} ${code}`,
    };
    return [annotation(failOn.includes(risk) ? "error" : "warning", place, `${subject}: ${message}`)];
  });
  const gaps = result.notChecked.map((gap) => annotation("warning", { title: "not checked" }, gap));
  return [...lines, ...gaps, verdictOf(result)].join("\n");
}
