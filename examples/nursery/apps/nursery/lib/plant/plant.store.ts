import { store } from "akanjs/store";

import { fetch, sig } from "../useClient";

export class PlantStore extends store(sig.plant, () => ({})) {
  async ripen(plantId: string) {
    const plant = await fetch.ripen(plantId);
    this.setPlant(plant);
  }
}
