// Why members that are tied to a field must keep their name. Each reason follows "as it" in a warning.

import { isGenerated, isTestFile } from "../../akan/conventions";
import { baseName, isWithin } from "../../project/paths";
import type { Project } from "../../project/project";
import { mentions } from "../../project/source-files";
import { isDenied } from "../../secrets/denied-paths";
import { symbolsIn } from "../../symbols/declarations";
import { isMigration } from "../../symbols/find-uses";
import type { Member, MemberFlow } from "../../types/member-survey";
import { isTie, placeKey, type TiedGroup } from "./tied-groups";

const GENERATED_HEADER = /@generated|auto-?generated|do not edit/i;

/** A deployment has its own copy of the settings in `env/`, which no rename reaches. */
export function isEditable(project: Project, path: string): boolean {
  const scope = project.scopeAt(path);
  if (isDenied(path) || isMigration(path) || (scope && isWithin(`${scope.path}/env`, path))) return false;
  if (isGenerated(path, scope) || path.endsWith(".d.ts") || project.isIgnored(path)) return false;
  return project.outline(path) !== undefined && !GENERATED_HEADER.test(project.text(path)?.slice(0, 500) ?? "");
}

function memberObstacle(project: Project, { kind, path, start }: Member): string | undefined {
  if (kind === "package") return "is tied to a package's type";
  if (kind === "class") return `is tied to a class in ${path}`;
  if (!isEditable(project, path)) return `is declared in ${path}, which is not edited`;
  const symbol = symbolsIn(project, path).find((known) => known.start === start);
  return symbol && `is tied to the ${symbol.kind} that ${path} declares`;
}

/** Whether the member of data that a file receives may be read: in that file, or where its values and exports go. */
function isReadAfter(project: Project, path: string, { words, flows }: TiedGroup): boolean {
  const exported = (project.outline(path)?.exports ?? []).map(({ name }) =>
    name === "default" ? baseName(path).replace(/\.tsx?$/, "") : name,
  );
  const uses = [...words.filter(({ role }) => role !== "declared"), ...flows.filter(({ kind }) => kind !== "received")];
  return uses.some((use) => use.path === path || exported.some((name) => mentions(project, use.path, name)));
}

function flowObstacle(project: Project, { kind, path }: MemberFlow, group: TiedGroup): string | undefined {
  // A test's matchers take anything, and keep nothing. A dictionary names types only to label their keys.
  if (isTestFile(path) || path.endsWith(".dictionary.ts")) return undefined;
  // The framework's generated files only wire the modules together.
  if (isGenerated(path, project.scopeAt(path))) return undefined;
  if (kind === "sent") return `is handed to a package in ${path}`;
  if (kind === "untyped" && !group.isImplemented) return `meets an untyped value in ${path}`;
  const isOutside = kind === "received" && (!group.isImplemented || isReadAfter(project, path, group));
  return isOutside ? `describes outside data in ${path}` : undefined;
}

/**
 * A member that no visible code fills, or that goes to a function known only by its signature and is never read, is
 * used by code that the compiler cannot see.
 */
function unseenObstacle(member: Member, { words, flows }: TiedGroup): string | undefined {
  const isIn = (members: readonly Member[]): boolean => members.some((each) => placeKey(each) === placeKey(member));
  const own = words.filter(({ members }) => isIn(members));
  // A member of a union or a subtype shares its values with the other declarations, so it is not judged alone.
  if (member.kind !== "type" || own.some(({ members }) => new Set(members.map(placeKey)).size > 1)) return undefined;
  const [given, taken] = [
    flows.filter((flow) => isTie(flow) && isIn(flow.to)),
    flows.filter((flow) => isTie(flow) && isIn(flow.from)),
  ];
  if (given.length === 0 && !own.some(({ role }) => role === "filled"))
    return `is declared in ${member.path} and filled by unseen code`;
  const isRead = taken.length > 0 || own.some(({ role }) => role === "read");
  return !isRead && given.some(({ isToSignature }) => isToSignature)
    ? `is declared in ${member.path} and read by unseen code`
    : undefined;
}

/**
 * An obstacle that comes from no code filling or reading a member.
 * It is known only once all code that can use the group has been surveyed.
 */
export function obstacleByAbsence(group: TiedGroup): string | undefined {
  return group.isImplemented ? undefined : group.members.map((member) => unseenObstacle(member, group)).find(Boolean);
}

export function obstacleOf(project: Project, group: TiedGroup): string | undefined {
  const fixed = group.words.find(({ path }) => !isEditable(project, path));
  return [
    ...group.members.map((member) => memberObstacle(project, member)),
    fixed && `is used in ${fixed.path}, which is not edited`,
    ...group.flows.map((flow) => flowObstacle(project, flow, group)),
  ].find(Boolean);
}
