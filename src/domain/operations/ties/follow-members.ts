// A member of the workspace's own types is tied to a field where values flow between the two.
// It then follows the field: it takes the new name too, as in an editor's rename.

import { isSourceFile } from "../../akan/conventions";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import { isWithin } from "../../project/paths";
import type { Project } from "../../project/project";
import { mentions, sourceFolders } from "../../project/source-files";
import { scopesUsing } from "../../symbols/find-uses";
import type { Span } from "../../syntax/outline";
import type { CodePlace, Member, MemberFlow, MemberSurvey, MemberWord } from "../../types/member-survey";
import type { TypeTrials } from "../type-trials";
import { isEditable, obstacleByAbsence, obstacleOf } from "./obstacles";
import type { TiedGroup } from "./tied-groups";
import { groupsTiedTo, isTie, membersIn, placeKey } from "./tied-groups";

export interface Ties {
  /** The words that take the new name, beyond those that the index has proved. */
  words: MemberWord[];
  /** The words of members that must keep their name. */
  kept: MemberWord[];
  /** Where values go between two types that have the name, with the reason if one of them must keep it. */
  flows: (MemberFlow & { obstacle?: string })[];
  /** Reads from untyped values, in files that work with a renamed member. */
  doubtful: MemberWord[];
  /** The files that the words' new name could break. */
  watched: string[];
  /** Why nothing is known, where the compiler gave up. */
  failure?: string;
}

export const NO_TIES: Ties = { words: [], kept: [], flows: [], doubtful: [], watched: [] };

/** Whether a type in the file declares a member of this name. The symbol index has no references for those. */
export function declaresMember(project: Project, path: string, name: string): boolean {
  if (path.endsWith(".dictionary.ts") || !mentions(project, path, name)) return false;
  const isReference = (member: Span): boolean =>
    project.details(path, "code")?.references.some(({ start }) => member.start <= start && start < member.end) ?? false;
  return project.details(path, "memberNames")?.some((member) => member.name === name && !isReference(member)) ?? false;
}

/** Where code can use what one file declares. Anything may import a package's file, or one that lies in no scope. */
function placesSeeing(project: Project, path: string): string[] {
  const scope = project.scopeAt(path);
  if (scope) return scopesUsing(project, scope).map((each) => each.path);
  const packages = project.packageNames.map((name) => `pkgs/${name}`);
  const own = packages.some((folder) => isWithin(folder, path)) ? [] : [path];
  return [...project.scopes.map((each) => each.path), ...packages, ...own];
}

function filesMentioning(project: Project, top: string, word: string): string[] {
  return sourceFolders(project, top)
    .flatMap((folder) => project.list(folder).map(({ name }) => `${folder}/${name}`))
    .filter((path) => isSourceFile(path) && mentions(project, path, word));
}

export interface FieldPlaces {
  name: string;
  /** The declarations and the uses that the index has proved. */
  proved: readonly CodePlace[];
  /** The files that can hold the model. */
  reach: readonly string[];
}

export async function tiesOf(
  { project }: Draft,
  trials: TypeTrials,
  { name, proved, reach }: FieldPlaces,
): Promise<Ties> {
  const provedKeys = new Set(proved.map(placeKey));
  const isField = (place: CodePlace): boolean => provedKeys.has(placeKey(place));
  const survey: MemberSurvey = { words: [], flows: [] };
  const widened: string[] = [];
  let obstacles = new Map<TiedGroup, string | undefined>();
  // Each member that may be renamed adds the code that can use it to the survey, which may find more tied members.
  for (let [paths, except] = [reach, [] as readonly string[]]; paths.length > 0; except = reach) {
    const found = await trials.members(name, paths, except);
    if (found instanceof Failure) return { ...NO_TIES, failure: found.message };
    survey.words = survey.words.concat(found.words);
    survey.flows = survey.flows.concat(found.flows);
    obstacles = new Map(groupsTiedTo(isField, survey).map((group) => [group, obstacleOf(project, group)]));
    const free = [...obstacles.keys()].filter((group) => !obstacles.get(group));
    const fillers = new Set(survey.words.filter(({ role }) => role === "filled").map(placeKey));
    const shared = free.flatMap(({ members }) => members).filter((member) => !fillers.has(placeKey(member)));
    const seeing = [...new Set(shared.map(({ path }) => path))].flatMap((path) => placesSeeing(project, path));
    paths = [...new Set(seeing)].filter((path) => !widened.includes(path));
    widened.push(...paths);
  }
  for (const [group, obstacle] of obstacles) obstacles.set(group, obstacle ?? obstacleByAbsence(group));
  const followed = [...obstacles.keys()].filter((group) => !obstacles.get(group));
  const followedKeys = new Set(followed.flatMap(({ members }) => members).map(placeKey));
  const isRenamed = (member: Member): boolean => isField(member) || followedKeys.has(placeKey(member));
  const words = survey.words.filter(
    (word) =>
      word.members.length > 0 && word.members.every(isRenamed) && !isField(word) && isEditable(project, word.path),
  );
  const touched = new Set(followed.flatMap((group) => [...group.words, ...group.flows]).map(({ path }) => path));
  const obstacleAt = (flow: MemberFlow): string | undefined =>
    [...obstacles].find(([group, obstacle]) => obstacle && group.flows.includes(flow))?.[1] ??
    membersIn(flow).flatMap((member) => (member.kind === "package" ? "belongs to a package" : []))[0];
  const readable = (paths: Iterable<string>): string[] => [...paths].filter((path) => project.text(path) !== undefined);
  return {
    words,
    kept: [...obstacles].flatMap(([group, obstacle]) => (obstacle ? group.words : [])),
    flows: survey.flows.filter(isTie).map((flow) => ({ ...flow, obstacle: obstacleAt(flow) })),
    doubtful: survey.words.filter((word) => word.members.length === 0 && touched.has(word.path) && !isField(word)),
    watched: readable(new Set([...touched, ...widened.flatMap((top) => filesMentioning(project, top, name))])),
  };
}
