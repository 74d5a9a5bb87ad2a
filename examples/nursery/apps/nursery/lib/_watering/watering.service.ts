import { serve } from "akanjs/service";

import type * as srv from "../srv";

export class WateringService extends serve("watering" as const, ({ service }) => ({
  plantService: service<srv.PlantService>(),
})) {
  async startWatering() {
    return await this.plantService.countByStage("seedling");
  }
}
