import { scalarDictionary } from "akanjs/dictionary";

import type { Pot } from "./pot.constant";

export const dictionary = scalarDictionary(["en", "ko"])
  .of((t) => t(["Pot", "화분"]).desc(["The container a plant grows in", "식물을 심는 용기"]))
  .model<Pot>((t) => ({
    diameter: t(["Diameter", "지름"]).desc(["Width at the rim in centimetres", "입구의 너비(cm)"]),
    material: t(["Material", "재질"]).desc(["What the pot is made of", "화분을 만든 재료"]),
  }));
