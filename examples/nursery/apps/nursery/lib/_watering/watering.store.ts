import { store } from "akanjs/store";

import { fetch } from "../useClient";

export class WateringStore extends store("watering" as const, () => ({
  seedlingsToWater: 0,
})) {
  async startWatering() {
    this.set({ seedlingsToWater: await fetch.startWatering() });
  }
}
