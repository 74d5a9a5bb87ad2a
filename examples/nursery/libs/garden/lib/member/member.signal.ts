import { Staff } from "@libs/garden/srvkit";
import { endpoint, internal, slice } from "akanjs/signal";

import * as srv from "../srv";

export class MemberInternal extends internal(srv.member, () => ({})) {}

export class MemberSlice extends slice(srv.member, { guards: { root: Staff, get: Staff, cru: Staff } }, () => ({})) {}

export class MemberEndpoint extends endpoint(srv.member, () => ({})) {}
