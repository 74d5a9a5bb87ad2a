import { Staff } from "@libs/garden/srvkit";
import { endpoint, internal, Public, slice } from "akanjs/signal";

import * as srv from "../srv";

export class SupplierInternal extends internal(srv.supplier, () => ({})) {}

export class SupplierSlice extends slice(
  srv.supplier,
  { guards: { root: Staff, get: Public, cru: Staff } },
  () => ({}),
) {}

export class SupplierEndpoint extends endpoint(srv.supplier, () => ({})) {}
