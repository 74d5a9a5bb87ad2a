import { Staff } from "@libs/garden/srvkit";
import { endpoint, internal, slice } from "akanjs/signal";

import { member } from "../__lib/lib.signal";
import * as srv from "../srv";

export class MemberInternal extends internal(srv.member, () => ({}), ...member.internals) {}

export class MemberSlice extends slice(
  srv.member,
  { guards: { root: Staff, get: Staff, cru: Staff } },
  () => ({}),
  ...member.slices,
) {}

export class MemberEndpoint extends endpoint(srv.member, () => ({}), ...member.endpoints) {}
