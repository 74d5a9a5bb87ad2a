import { via } from "akanjs/constant";

export class SupplierInput extends via((field) => ({
  name: field(String),
})) {}

export class SupplierObject extends via(SupplierInput, (field) => ({
  iban: field.secret(String),
})) {}

export class LightSupplier extends via(SupplierObject, ["name"] as const, (resolve) => ({})) {}

export class Supplier extends via(SupplierObject, LightSupplier, (resolve) => ({})) {}

export class SupplierInsight extends via(Supplier, (field) => ({})) {}
