import { recipe, tv } from "akanjs/ui";

/** Pill that shows how far something has grown. */
export const stageBadge = recipe(
  tv({
    base: "inline-block rounded-full px-2 text-xs",
    variants: {
      tone: { growing: "bg-warning/20", done: "bg-success/20" },
    },
    defaultVariants: { tone: "growing" },
  }),
);
