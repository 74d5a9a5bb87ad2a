import { modelDictionary } from "akanjs/dictionary";

import type { Supplier, SupplierInsight } from "./supplier.constant";
import type { SupplierFilter } from "./supplier.document";
import type { SupplierEndpoint, SupplierSlice } from "./supplier.signal";

export const dictionary = modelDictionary(["en", "ko"])
  .of((t) => t(["Supplier", "공급처"]).desc(["A grower that delivers seedlings", "모종을 납품하는 농가"]))
  .model<Supplier>((t) => ({
    name: t(["Name", "상호"]).desc(["The grower's trading name", "농가의 상호"]),
    iban: t(["IBAN", "국제 계좌번호"]).desc(["Account that invoices are paid to", "대금을 보낼 계좌"]),
  }))
  .insight<SupplierInsight>((t) => ({}))
  .query<SupplierFilter>((fn) => ({}))
  .sort<SupplierFilter>((t) => ({}))
  .slice<SupplierSlice>((fn) => ({}))
  .endpoint<SupplierEndpoint>((fn) => ({}))
  .error({})
  .translate({});
