"use client";
import { type cnst, Plant } from "@apps/nursery/client";
import type { ClientInit, ClientView } from "akanjs/fetch";
import { Load } from "akanjs/ui";

interface CardProps {
  init: ClientInit<"plant", cnst.LightPlant>;
}
export const Card = ({ init }: CardProps) => {
  return (
    <Load.Units
      className="grid gap-3"
      init={init}
      renderItem={(plant) => <Plant.Unit.Card key={plant.id} plant={plant} />}
    />
  );
};

interface ViewProps {
  view: ClientView<"plant", cnst.Plant>;
}
export const View = ({ view }: ViewProps) => {
  return <Load.View view={view} renderView={(plant) => <Plant.View.General plant={plant} />} />;
};
