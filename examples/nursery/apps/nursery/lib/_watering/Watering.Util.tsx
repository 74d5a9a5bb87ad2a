"use client";
import { st, usePage } from "@apps/nursery/client";
import { buttonRecipe } from "akanjs/ui";

export const Start = () => {
  const seedlingsToWater = st.use.seedlingsToWater();
  const { l } = usePage();
  return (
    <button type="button" className={buttonRecipe()} onClick={() => void st.do.startWatering()}>
      {l("watering.start")} ({seedlingsToWater})
    </button>
  );
};
