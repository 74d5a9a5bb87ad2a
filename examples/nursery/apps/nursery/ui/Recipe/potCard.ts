import { recipe, tv } from "akanjs/ui";

/** Frame around one plant in a list. */
export const potCard = recipe(
  tv({
    base: "flex items-center justify-between rounded-box border",
    variants: {
      size: { sm: "p-2 text-sm", md: "p-4" },
      wide: { true: "w-full" },
    },
    defaultVariants: { size: "md" },
  }),
);
