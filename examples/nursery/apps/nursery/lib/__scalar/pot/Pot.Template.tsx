"use client";
import { cnst, usePage } from "@apps/nursery/client";
import { Field, Layout } from "akanjs/ui";

interface GeneralProps {
  value: cnst.Pot;
  onChange: (pot: cnst.Pot) => void;
}
export const General = ({ value, onChange }: GeneralProps) => {
  const { l } = usePage();
  const copy = () => new cnst.Pot().set(value);
  return (
    <Layout.Template>
      <Field.Number
        label={l("pot.diameter")}
        desc={l("pot.diameter.desc")}
        value={value.diameter}
        onChange={(diameter) => onChange(copy().set({ diameter }))}
      />
      <Field.Text
        label={l("pot.material")}
        desc={l("pot.material.desc")}
        value={value.material}
        onChange={(material) => onChange(copy().set({ material }))}
      />
    </Layout.Template>
  );
};
