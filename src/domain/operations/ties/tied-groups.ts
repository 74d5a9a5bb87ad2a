// Sorts the members that are tied to a field into those that can take its new name, and those that must keep theirs.

import { addTo } from "../../groups";
import type { CodePlace, Member, MemberFlow, MemberSurvey, MemberWord } from "../../types/member-survey";

/** Members that must all have one name, since a word stands for several of them or values flow between them. */
export interface TiedGroup {
  members: Member[];
  words: MemberWord[];
  flows: MemberFlow[];
  /** The model's class implements one of them, so a value of that type is taken to be the model's. */
  isImplemented: boolean;
}

export function placeKey({ path, start }: CodePlace): string {
  return `${path}:${start}`;
}

export function membersIn(item: MemberWord | MemberFlow): Member[] {
  return "members" in item ? item.members : [...item.from, ...item.to];
}

export function isTie({ kind }: MemberFlow): boolean {
  return kind === "assigned" || kind === "implemented";
}

/** The groups that are tied to the field. The field itself joins no two of them, so each is decided by itself. */
export function groupsTiedTo(isField: (place: CodePlace) => boolean, { words, flows }: MemberSurvey): TiedGroup[] {
  const ties = [...words, ...flows.filter(isTie)].map(membersIn);
  // A package's members have no source position, so they can be in a group but never connect two members.
  const joins = (member: Member): boolean => !isField(member) && member.kind !== "package";
  const neighbours = new Map<string, Member[]>();
  for (const tie of ties)
    for (const key of tie.filter(joins).map(placeKey)) for (const member of tie) addTo(neighbours, key, member);
  const groups: TiedGroup[] = [];
  const grouped = new Set<string>();
  for (const first of ties.filter((tie) => tie.some(isField)).flatMap((tie) => tie.filter(joins))) {
    if (grouped.has(placeKey(first))) continue;
    const members = new Map([[placeKey(first), first]]);
    // The map grows while it is walked.
    for (const key of members.keys()) {
      grouped.add(key);
      for (const next of neighbours.get(key) ?? []) if (!isField(next)) members.set(placeKey(next), next);
    }
    const isOwn = (item: MemberWord | MemberFlow): boolean =>
      membersIn(item).some((member) => joins(member) && members.has(placeKey(member)));
    const own = flows.filter(isOwn);
    const isImplemented = own.some(({ kind, from }) => kind === "implemented" && from.some(isField));
    groups.push({ members: [...members.values()], words: words.filter(isOwn), flows: own, isImplemented });
  }
  return groups;
}
