import { store } from "akanjs/store";

import { sig } from "../useClient";

export class MemberStore extends store(sig.member, () => ({})) {}
