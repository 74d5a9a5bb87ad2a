import { modelDictionary } from "akanjs/dictionary";

import type { Plant, PlantInsight, PlantStage } from "./plant.constant";
import type { PlantFilter } from "./plant.document";
import type { PlantEndpoint, PlantSlice } from "./plant.signal";

export const dictionary = modelDictionary(["en", "ko"])
  .of((t) => t(["Plant", "식물"]).desc(["A plant raised for sale", "판매하려고 기르는 식물"]))
  .model<Plant>((t) => ({
    name: t(["Name", "이름"]).desc(["What the shop calls it", "매장에서 부르는 이름"]),
    price: t(["Price", "가격"]).desc(["Selling price in won", "원 단위 판매 가격"]),
    supplier: t(["Supplier", "공급처"]).desc(["Who delivered the seedling", "모종을 납품한 곳"]),
    pot: t(["Pot", "화분"]).desc(["The pot it grows in", "식물이 심긴 화분"]),
    stage: t(["Stage", "생육 단계"]).desc(["How far it has grown", "식물이 자란 정도"]),
  }))
  .insight<PlantInsight>((t) => ({}))
  .query<PlantFilter>((fn) => ({
    byStage: fn(["By Stage", "단계별 조회"]).arg((t) => ({
      stage: t(["Stage", "생육 단계"]).desc(["The stage to match", "조회할 단계"]),
    })),
  }))
  .sort<PlantFilter>((t) => ({}))
  .enum<PlantStage>("plantStage", (t) => ({
    seedling: t(["Seedling", "모종"]).desc(["Still growing", "아직 자라는 중"]),
    ready: t(["Ready", "출하 가능"]).desc(["Big enough to sell", "판매할 만큼 자람"]),
  }))
  .slice<PlantSlice>((fn) => ({
    onSale: fn(["On Sale", "판매 중"]).desc(["Plants a visitor can buy", "손님이 살 수 있는 식물"]),
  }))
  .endpoint<PlantEndpoint>((fn) => ({
    ripen: fn(["Ripen", "출하 처리"])
      .desc(["Puts a seedling on sale", "모종을 판매 상태로 바꿉니다"])
      .arg((t) => ({
        plantId: t(["Plant", "식물"]).desc(["The seedling to ripen", "출하할 모종"]),
      })),
  }))
  .error({
    alreadyReady: ["This plant is already on sale.", "이미 판매 중인 식물입니다."],
  })
  .translate({
    shopTitle: ["Plants on sale", "판매 중인 식물"],
    markReady: ["Mark as ready", "출하하기"],
  });
