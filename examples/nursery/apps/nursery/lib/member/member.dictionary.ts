import { modelDictionary } from "akanjs/dictionary";

import { member } from "../__lib/lib.dictionary";
import type { Member } from "./member.constant";

export const dictionary = modelDictionary(["en", "ko"], ...member.dictionaries)
  .model<Member>((t) => ({
    favorites: t(["Favorites", "관심 식물"]).desc(["Plants saved for later", "나중에 보려고 담아 둔 식물"]),
  }))
  .translate({});
