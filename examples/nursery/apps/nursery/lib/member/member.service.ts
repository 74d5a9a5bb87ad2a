import { serve } from "akanjs/service";

import { member } from "../__lib/lib.service";
import * as db from "../db";

export class MemberService extends serve(db.member, () => ({}), ...member.services) {}
