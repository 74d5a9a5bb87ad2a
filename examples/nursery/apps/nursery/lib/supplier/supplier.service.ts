import { serve } from "akanjs/service";

import * as db from "../db";

export class SupplierService extends serve(db.supplier, () => ({})) {}
