import { store } from "akanjs/store";

import { member } from "../__lib/lib.store";
import { sig } from "../useClient";

export class MemberStore extends store(sig.member, () => ({}), ...member.stores) {}
