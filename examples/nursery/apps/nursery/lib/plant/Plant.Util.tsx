"use client";
import { st, usePage } from "@apps/nursery/client";
import { buttonRecipe } from "akanjs/ui";

interface RipenProps {
  plantId: string;
}
export const Ripen = ({ plantId }: RipenProps) => {
  const { l } = usePage();
  return (
    <button type="button" className={buttonRecipe()} onClick={() => void st.do.ripen(plantId)}>
      {l("plant.markReady")}
    </button>
  );
};
