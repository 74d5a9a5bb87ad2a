import { via } from "akanjs/constant";

import { member } from "../__lib/lib.constant";
import { LightPlant } from "../plant/plant.constant";

export class MemberInput extends via(
  (field) => ({
    favorites: field([LightPlant]),
  }),
  ...member.inputs,
) {}

export class MemberObject extends via(MemberInput, (field) => ({}), ...member.objects) {}

export class LightMember extends via(MemberObject, [] as const, (resolve) => ({}), ...member.lights) {}

export class Member extends via(MemberObject, LightMember, (resolve) => ({}), ...member.models) {}

export class MemberInsight extends via(Member, (field) => ({}), ...member.insights) {}
