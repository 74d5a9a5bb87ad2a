import { Staff } from "@libs/garden/srvkit";
import { Int } from "akanjs/base";
import { endpoint, internal } from "akanjs/signal";

import * as srv from "../srv";

export class WateringInternal extends internal(srv.watering, () => ({})) {}

export class WateringEndpoint extends endpoint(srv.watering, ({ mutation }) => ({
  startWatering: mutation(Int, { guards: [Staff] }).exec(async function () {
    return await this.wateringService.startWatering();
  }),
})) {}
