import { serve } from "akanjs/service";

import * as db from "../db";

export class PlantService extends serve(db.plant, () => ({})) {
  async ripen(plantId: string) {
    const plant = await this.getPlant(plantId);
    return await plant.ripen().save();
  }
}
