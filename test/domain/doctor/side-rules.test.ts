import { PLANT } from "../../support/example";
import { inFile, inPlant, inUnit, onRelease, ruleExamples } from "../../support/rule-examples";

const PAGE = "apps/nursery/page/_index.tsx";
const importing = (part: string, code: string) => inPlant(part, /(?=import )/, `${code}\n`);

ruleExamples("import-crosses-boundary", {
  valid: {
    types: importing(
      "store",
      'import type * as db from "../db";\nimport { type PlantService } from "./plant.service";',
    ),
    "a test": {
      [`${PLANT}/plant.signal.test.ts`]: 'import { st } from "../st";\nimport * as db from "../db";\nst; db;',
    },
    "a release before 3.0": { ...importing("store", 'import * as db from "../db"; db;'), ...onRelease("2.0.0") },
    "what the lint is told to accept": importing(
      "store",
      '// biome-ignore lint/plugin: tested\nimport * as db from "../db"; db;',
    ),
  },
  invalid: {
    "db in a store": [importing("store", 'import * as db from "../db"; db;'), { marks: '"../db"', level: "error" }],
    "st in a service": [importing("service", 'import { st } from "../st"; st;'), { marks: '"../st"' }],
    "a guard in a component": [
      importing("Unit", 'import { Staff } from "@libs/garden/srvkit"; Staff;'),
      { marks: '"@libs/garden/srvkit"' },
    ],
    "the server's environment": [
      importing("Unit", 'import { env } from "../../env/env.server"; env;'),
      { marks: '"../../env/env.server"' },
    ],
    "either in a constant": [
      importing("constant", 'import { Err } from "../dict"; Err;'),
      { marks: '"../dict"', says: "both sides" },
    ],
    "a type without its keyword": [
      importing("store", 'import * as db from "../db"; type Row = db.Plant;'),
      { marks: '"../db"', level: "warning", fixed: "import type * as db", isSafe: true },
    ],
  },
});

ruleExamples("client-code-on-server", {
  valid: {
    "usePage, useMemo and a render prop": inPlant(
      "Unit",
      "import",
      'import { useMemo } from "react";\nimport',
      "  return (",
      "  useMemo();\n<Load.Units renderItem={() => null} />;\n  return (",
    ),
    "a handler that is only passed on": inUnit("const Row = ({ onPick }) => <p onClick={onPick} />;"),
  },
  invalid: {
    "a hook": [
      importing("View", 'import { useState } from "react"; useState();'),
      { marks: "useState", level: "error" },
    ],
    st: [
      inFile(PAGE, "{ fetch,", "{ st, fetch,", "  return (", "  st.use.plant();\n  return ("),
      { marks: "use", says: "st.use" },
    ],
    "a handler in a page": [inFile(PAGE, "<h1", "<h1 onClick={() => 1}"), { marks: "onClick", level: "error" }],
    "a handler in a Unit": [
      inPlant("Unit", "<span", "<span onClick={() => 1}"),
      { marks: "onClick", level: "warning" },
    ],
  },
});

const HOOKED = 'import { useState } from "react";\nexport const Tray = () => useState();\n';

ruleExamples("use-client-missing", {
  valid: {
    "a Zone that needs no browser": inPlant("Zone", '"use client";\n', ""),
    "a part deep in ui": { "apps/nursery/ui/Tray/Part.tsx": HOOKED },
  },
  invalid: {
    "a Template with a BOM": [
      inPlant("Template", '"use client";\n', "\uFEFF"),
      { marks: "use", level: "error", fixed: '\uFEFF"use client";\nimport { st' },
    ],
    "a file of ui's barrel": [{ "apps/nursery/ui/Tray.tsx": HOOKED }, { marks: "useState", level: "warning" }],
  },
});

ruleExamples("use-client-misplaced", {
  valid: {
    "a comment above it": inPlant("Template", '"use client"', '// The form.\n"use client"'),
    "the words as data": inUnit('const directive = "use client";'),
  },
  invalid: {
    "after the imports": [
      inPlant("Template", '"use client";\n', "", "\ninterface", '"use client";\n\ninterface'),
      {
        marks: "use client",
        fixed:
          '"use client";\nimport { st, usePage } from "@apps/nursery/client";\nimport { Field, Layout } from "akanjs/ui";\n\ninterface',
      },
    ],
    "in a Unit": [importing("Unit", '"use client";'), { marks: '"use client";', level: "warning" }],
    "in a page": [inFile(PAGE, "import", '"use client";\nimport'), { marks: '"use client";', level: "error" }],
    "in a service": [importing("service", '"use client";'), { marks: '"use client";', level: "error" }],
  },
});
