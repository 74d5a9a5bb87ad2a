import { store } from "akanjs/store";

import { sig } from "../useClient";

export class SupplierStore extends store(sig.supplier, () => ({})) {}
