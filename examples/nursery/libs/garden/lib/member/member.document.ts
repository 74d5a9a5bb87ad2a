import { by, from, into } from "akanjs/document";

import * as cnst from "../cnst";

export class MemberFilter extends from(cnst.Member, (filter) => ({
  query: {},
  sort: {},
})) {}

export class Member extends by(cnst.Member) {}

export class MemberModel extends into(Member, MemberFilter, cnst.member, () => ({})) {}
