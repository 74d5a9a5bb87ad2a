import { modelDictionary } from "akanjs/dictionary";

import type { Member, MemberInsight, MemberRole } from "./member.constant";
import type { MemberFilter } from "./member.document";
import type { MemberEndpoint, MemberSlice } from "./member.signal";

export const dictionary = modelDictionary(["en", "ko"])
  .of((t) => t(["Member", "회원"]).desc(["A person with an account", "계정이 있는 사람"]))
  .model<Member>((t) => ({
    nickname: t(["Nickname", "별명"]).desc(["The name others see", "다른 사람에게 보이는 이름"]),
    phone: t(["Phone", "전화번호"]).desc(["Number for pickup notices", "수령 안내를 받을 번호"]),
    role: t(["Role", "역할"]).desc(["What the member may do", "회원이 할 수 있는 일"]),
  }))
  .insight<MemberInsight>((t) => ({}))
  .query<MemberFilter>((fn) => ({}))
  .sort<MemberFilter>((t) => ({}))
  .enum<MemberRole>("memberRole", (t) => ({
    guest: t(["Guest", "손님"]).desc(["Browses and buys", "둘러보고 구매하는 회원"]),
    staff: t(["Staff", "직원"]).desc(["Runs the nursery", "농원을 운영하는 회원"]),
  }))
  .slice<MemberSlice>((fn) => ({}))
  .endpoint<MemberEndpoint>((fn) => ({}))
  .error({})
  .translate({});
