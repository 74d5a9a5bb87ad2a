"use client";
import { st, usePage } from "@apps/nursery/client";
import { Field, Layout } from "akanjs/ui";

interface GeneralProps {
  className?: string;
}
export const General = ({ className }: GeneralProps) => {
  const plantForm = st.use.plantForm();
  const { l } = usePage();
  return (
    <Layout.Template className={className}>
      <Field.Text
        label={l("plant.name")}
        desc={l("plant.name.desc")}
        value={plantForm.name}
        onChange={st.do.setNameOnPlant}
      />
      <Field.Number
        label={l("plant.price")}
        desc={l("plant.price.desc")}
        value={plantForm.price}
        onChange={st.do.setPriceOnPlant}
      />
    </Layout.Template>
  );
};
