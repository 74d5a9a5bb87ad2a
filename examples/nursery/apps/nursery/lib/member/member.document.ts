import { by, from, into } from "akanjs/document";

import { member } from "../__lib/lib.document";
import * as cnst from "../cnst";

export class MemberFilter extends from(
  cnst.Member,
  (filter) => ({
    query: {},
    sort: {},
  }),
  ...member.filters,
) {}

export class Member extends by(cnst.Member, ...member.docs) {}

export class MemberModel extends into(Member, MemberFilter, cnst.member, () => ({}), ...member.models) {}
