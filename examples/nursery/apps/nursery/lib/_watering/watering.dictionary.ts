import { serviceDictionary } from "akanjs/dictionary";

import type { WateringEndpoint } from "./watering.signal";

export const dictionary = serviceDictionary(["en", "ko"])
  .endpoint<WateringEndpoint>((fn) => ({
    startWatering: fn(["Start Watering", "물 주기 시작"]).desc([
      "Counts the seedlings to water",
      "물을 줄 모종의 수를 셉니다",
    ]),
  }))
  .translate({
    start: ["Water the seedlings", "모종에 물 주기"],
  });
