import { usesIn } from "../../../src/domain/symbols/uses";
import type { Overrides } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

const PATH = "apps/nursery/ui/Probe.tsx";
const HEAD =
  'import { cnst, Err, fetch, msg, Plant, st, usePage } from "@apps/nursery/client";\nimport type { srv } from "../server";\nconst { l } = usePage();\n';

/** What the word after the `§` names. */
async function meaningOf(code: string, files: Overrides = {}) {
  const text = HEAD + code;
  const project = await (await memoryWorkspace({ ...files, [PATH]: text.replace("§", "") }).use("projects")).open();
  const use = usesIn(project, PATH).find(({ reference }) => reference.start === text.indexOf("§"));
  return [use?.verdict, ...(use?.links ?? []).map(({ symbol }) => `${symbol.kind} ${symbol.name}`)].join(" ");
}

test.each([
  ['l("§plant.price.desc")', "found field price"],
  ['l("§plantStage.ready")', "found enum-value ready"],
  ['l("§member.nickname")', "found field nickname"],
  ['l("§plant.signal.plantListOnSale")', "found slice onSale"],
  ['l("§plant.modelName")', "other"],
  ['l("§base.anything")', "other"],
  ['l("§plant.prise")', "missing"],
  ['msg.success("§plant.shopTitle")', "found text shopTitle"],
  ['new Err("§plant.error.alreadyReady")', "found error alreadyReady"],
  ["(p: cnst.Plant) => l(`§plantStage.${p.stage}`)", "other"],
  ["(p: cnst.Plant) => l(`§plant.${p.stage}`)", "missing"],
  ["fetch.§initPlantOnSale()", "found slice onSale"],
  ["fetch.initPlantOnSale().§plantInitOnSale", "found slice onSale"],
  ["fetch.§createPlant({})", "found module plant"],
  ["fetch.§initPlantOnSail()", "missing"],
  ["st.do.§setPriceOnPlant(1)", "found field price"],
  ['st.do.setStageOnPlant("§ready")', "found enum-value ready"],
  ["st.use.plantForm().pot.§diameter", "found field diameter"],
  ["st.use.§plantFrom()", "missing"],
  ["(p: cnst.LightPlant) => p.§price", "missing field price"],
  ['(p: cnst.LightPlant) => "price" in p && p.§price', "found field price"],
  ['(p: cnst.Plant) => p.stage === "§ripe"', "missing"],
  ["(s: srv.PlantService) => s.§listByStage()", "found filter byStage"],
  ["(s: srv.PlantService) => s.getPlant().then((p) => p.§ripen())", "found method ripen"],
  ["<Plant.Unit.§Card />", "found component Card"],
  ["<Plant.Unit.§Row />", "missing"],
  ["cnst.garden.§Member", "found model Member"],
  ["cnst.§Tree", "missing"],
  ["(anything) => anything.§price", "unknown"],
])("%s: %s", async (code, meaning) => {
  expect(await meaningOf(code)).toBe(meaning);
});

test("a name is not called missing where a spread may hold it", async () => {
  const files = {
    "apps/nursery/lib/plant/plant.signal.ts": (text: string) => text.replace("({ mutation }) => ({", "$& ...more,"),
  };
  expect([await meaningOf("fetch.§prune()"), await meaningOf("fetch.§prune()", files)]).toEqual(["missing", "unknown"]);
});

test("an enum is known through a barrel that exports from itself", async () => {
  const files = {
    "apps/nursery/common/tone/index.ts": 'export * from "..";\nexport * from "./tone";\n',
    "apps/nursery/common/tone/tone.ts": 'export class Tone extends enumOf("tone", ["warm"] as const) {}\n',
  };
  const code = 'import { Tone } from "../common"; (tone: Tone["value"]) => tone === "§warm"';
  expect(await meaningOf(code, files)).toBe("found enum-value warm");
});
