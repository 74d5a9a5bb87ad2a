import { enumOf } from "akanjs/base";
import { via } from "akanjs/constant";

export class MemberRole extends enumOf("memberRole", ["guest", "staff"] as const) {}

export class MemberInput extends via((field) => ({
  nickname: field(String),
})) {}

export class MemberObject extends via(MemberInput, (field) => ({
  phone: field.secret(String).optional(),
  role: field(MemberRole, { default: "guest" }),
})) {}

export class LightMember extends via(MemberObject, ["nickname", "role"] as const, (resolve) => ({})) {}

export class Member extends via(MemberObject, LightMember, (resolve) => ({})) {}

export class MemberInsight extends via(Member, (field) => ({})) {}
