import { type cnst, usePage } from "@apps/nursery/client";
import { potCard } from "@apps/nursery/ui";
import { stageBadge } from "@libs/garden/ui";
import type { ModelProps } from "akanjs/client";

export const Card = ({ plant }: ModelProps<"plant", cnst.LightPlant>) => {
  const { l } = usePage();
  const tone = plant.stage === "ready" ? "done" : "growing";
  return (
    <div className={potCard({ wide: true })}>
      <span className="font-semibold">{plant.name}</span>
      <span className={stageBadge({ tone })}>{l(`plantStage.${plant.stage}`)}</span>
    </div>
  );
};
