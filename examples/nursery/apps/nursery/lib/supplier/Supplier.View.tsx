import { type cnst, usePage } from "@apps/nursery/client";

interface GeneralProps {
  className?: string;
  supplier: cnst.Supplier;
}
export const General = ({ className, supplier }: GeneralProps) => {
  const { l } = usePage();
  return (
    <div className={className}>
      <div>
        {l("supplier.name")}: {supplier.name}
      </div>
    </div>
  );
};
