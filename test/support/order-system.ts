const guard = "Staff";
const order = { module: "order" };

/** Steps that build an order system in the example's app, with nothing left to write by hand. */
export const ORDER_SYSTEM: [workflow: string, inputs: object][] = [
  ["create-module", { module: "customer", guard, label: "고객" }],
  [
    "create-module",
    {
      ...order,
      guard,
      label: "주문",
      fields: [
        { field: "customer", type: "customer", surfaces: ["template", "view"] },
        { field: "status", values: ["placed", "paid", "cancelled"], default: "placed", into: "object" },
        { field: "reason", type: "String", optional: true, into: "object", label: "사유" },
        { field: "cancelledAt", type: "Date", optional: true, into: "object", label: "취소일" },
      ],
    },
  ],
  [
    "add-mutation",
    {
      ...order,
      mutation: "cancelOrder",
      guard,
      label: "주문 취소",
      args: [{ name: "reason", type: "String" }],
      when: { status: ["placed", "paid"] },
      set: { status: "cancelled", reason: "$reason", cancelledAt: "now" },
      button: true,
    },
  ],
  ["add-query", { ...order, query: "orderCount", by: ["status"], returns: "Int", guard, label: "주문 수" }],
  ["add-slice", { ...order, slice: "byCustomer", by: ["customer", "status?"], guard, label: "고객별" }],
  [
    "add-job",
    {
      ...order,
      job: "expireOrders",
      cron: "0 3 * * *",
      when: { status: "placed" },
      olderThan: "1d",
      set: { status: "cancelled" },
      label: "만료",
    },
  ],
  ["create-page", { ...order, path: "customers/[customerId]/orders", kind: "list" }],
];
