import { by, from, into } from "akanjs/document";

import * as cnst from "../cnst";
import { Err } from "../dict";

export class PlantFilter extends from(cnst.Plant, (filter) => ({
  query: {
    byStage: filter()
      .arg("stage", cnst.PlantStage)
      .query((stage) => ({ stage })),
  },
  sort: {},
})) {}

export class Plant extends by(cnst.Plant) {
  ripen() {
    if (this.stage !== "seedling") throw new Err("plant.error.alreadyReady");
    this.stage = "ready";
    return this;
  }
}

export class PlantModel extends into(Plant, PlantFilter, cnst.plant, () => ({})) {}
