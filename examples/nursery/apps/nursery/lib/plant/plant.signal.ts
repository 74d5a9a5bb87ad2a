import { Staff } from "@libs/garden/srvkit";
import { ID } from "akanjs/base";
import { endpoint, internal, Public, slice } from "akanjs/signal";

import * as cnst from "../cnst";
import * as srv from "../srv";

export class PlantInternal extends internal(srv.plant, () => ({})) {}

export class PlantSlice extends slice(srv.plant, { guards: { root: Staff, get: Public, cru: Staff } }, (init) => ({
  onSale: init({ guards: [Public] }).exec(function () {
    return this.plantService.queryByStage("ready");
  }),
})) {}

export class PlantEndpoint extends endpoint(srv.plant, ({ mutation }) => ({
  ripen: mutation(cnst.Plant, { guards: [Staff] })
    .param("plantId", ID)
    .exec(async function (plantId) {
      return await this.plantService.ripen(plantId);
    }),
})) {}
