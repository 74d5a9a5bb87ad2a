import { serve } from "akanjs/service";

import * as db from "../db";

export class MemberService extends serve(db.member, () => ({})) {}
