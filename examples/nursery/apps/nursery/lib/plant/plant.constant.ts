import { enumOf, Int } from "akanjs/base";
import { via } from "akanjs/constant";

import { Pot } from "../__scalar/pot/pot.constant";
import { LightSupplier } from "../supplier/supplier.constant";

export class PlantStage extends enumOf("plantStage", ["seedling", "ready"] as const) {}

export class PlantInput extends via((field) => ({
  name: field(String),
  price: field(Int, { default: 0 }),
  supplier: field(LightSupplier).optional(),
  pot: field(Pot),
})) {}

export class PlantObject extends via(PlantInput, (field) => ({
  stage: field(PlantStage, { default: "seedling" }),
})) {}

export class LightPlant extends via(PlantObject, ["name", "stage"] as const, (resolve) => ({})) {}

export class Plant extends via(PlantObject, LightPlant, (resolve) => ({})) {}

export class PlantInsight extends via(Plant, (field) => ({})) {}
