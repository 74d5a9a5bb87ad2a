import type { cnst } from "@apps/nursery/client";
import type { ModelProps } from "akanjs/client";

export const Card = ({ supplier }: ModelProps<"supplier", cnst.LightSupplier>) => {
  return (
    <div className="py-2">
      <span className="font-semibold">{supplier.name}</span>
    </div>
  );
};
