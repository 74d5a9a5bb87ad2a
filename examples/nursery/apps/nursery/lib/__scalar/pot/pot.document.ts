import { by } from "akanjs/document";

import * as cnst from "./pot.constant";

export class Pot extends by(cnst.Pot) {}
