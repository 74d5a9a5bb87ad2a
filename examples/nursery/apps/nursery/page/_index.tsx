import { fetch, Plant, usePage, Watering } from "@apps/nursery/client";
import { page } from "akanjs/client";

export default page().render(() => {
  const { l } = usePage();
  const { plantInitOnSale } = fetch.initPlantOnSale();
  return (
    <main className="container space-y-6 py-8">
      <h1 className="font-bold text-2xl">{l("plant.shopTitle")}</h1>
      <Plant.Zone.Card init={plantInitOnSale} />
      <Watering.Util.Start />
    </main>
  );
});
