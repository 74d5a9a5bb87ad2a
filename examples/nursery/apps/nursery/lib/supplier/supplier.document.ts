import { by, from, into } from "akanjs/document";

import * as cnst from "../cnst";

export class SupplierFilter extends from(cnst.Supplier, (filter) => ({
  query: {},
  sort: {},
})) {}

export class Supplier extends by(cnst.Supplier) {}

export class SupplierModel extends into(Supplier, SupplierFilter, cnst.supplier, () => ({})) {}
