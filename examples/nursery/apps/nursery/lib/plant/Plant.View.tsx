import { type cnst, usePage } from "@apps/nursery/client";

interface GeneralProps {
  className?: string;
  plant: cnst.Plant;
}
export const General = ({ className, plant }: GeneralProps) => {
  const { l } = usePage();
  return (
    <div className={className}>
      <div>
        {l("plant.name")}: {plant.name}
      </div>
      <div>
        {l("plant.stage")}: {l(`plantStage.${plant.stage}`)}
      </div>
    </div>
  );
};
