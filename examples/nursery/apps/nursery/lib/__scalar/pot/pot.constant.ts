import { Float } from "akanjs/base";
import { via } from "akanjs/constant";

export class Pot extends via((field) => ({
  diameter: field(Float),
  material: field(String),
})) {}
