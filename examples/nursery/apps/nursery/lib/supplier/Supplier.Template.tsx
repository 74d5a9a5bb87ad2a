"use client";
import { st, usePage } from "@apps/nursery/client";
import { Field, Layout } from "akanjs/ui";

interface GeneralProps {
  className?: string;
}
export const General = ({ className }: GeneralProps) => {
  const supplierForm = st.use.supplierForm();
  const { l } = usePage();
  return (
    <Layout.Template className={className}>
      <Field.Text
        label={l("supplier.name")}
        desc={l("supplier.name.desc")}
        value={supplierForm.name}
        onChange={st.do.setNameOnSupplier}
      />
    </Layout.Template>
  );
};
