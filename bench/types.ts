// The agent's check of one edit, types included, beside an incremental tsc.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { startModelServer } from "../test/support/model-server";
import { type Call, keepAgent } from "./conversation";
import { TSC } from "./peers";
import { AKAN, interleave, run, SCRATCH, settle } from "./programs";
import type { Row } from "./table";

const ROUNDS = 3;
const LIB = "libs/shared";
const MODULE = `${LIB}/lib/banner`;

/** The new text of each file, by its name in the module. */
type Edit = Record<string, (text: string, round: number) => string>;

/** The first edit leaves the file's declarations as they were. The second changes a type that most of the lib reaches. */
const EDITS: Record<"body" | "field", Edit> = {
  body: { "Banner.View.tsx": (text, round) => text.replace(/className=/, `data-round${round}="" $&`) },
  field: {
    "banner.constant.ts": (text, round) => text.replace(/^ +href: /m, `  extra${round}: field(String).optional(),\n$&`),
    "banner.dictionary.ts": (text, round) =>
      text.replace(/^ +href: /m, `    extra${round}: t(["Extra", "추가"]).desc(["An extra", "추가 항목"]),\n$&`),
  },
};

/** TypeScript 6 with the defaults of 5, for which the workspace was written. */
const TSC_CONFIG = {
  extends: "./tsconfig.json",
  compilerOptions: {
    noEmit: true,
    incremental: true,
    strict: false,
    noUncheckedSideEffectImports: false,
    ignoreDeprecations: "6.0",
    tsBuildInfoFile: `${SCRATCH}/tsc.tsbuildinfo`,
  },
};

export async function typeRows(): Promise<Row[]> {
  const source = process.env.AKAN_BENCH_TYPED;
  if (!source) {
    console.error("The type check is left out, since AKAN_BENCH_TYPED names no workspace.");
    return [];
  }
  const cwd = `${SCRATCH}/typed`;
  execFileSync("git", ["clone", "--quiet", source, cwd]);
  symlinkSync(resolve(source, "node_modules"), `${cwd}/node_modules`);
  writeFileSync(`${cwd}/${LIB}/tsconfig.bench.json`, JSON.stringify(TSC_CONFIG));
  await settle();
  const model = await startModelServer();
  const agent = keepAgent(model, { args: [AKAN], cwd });
  const tsc = () =>
    run({ args: [TSC, "--project", `${LIB}/tsconfig.bench.json`, "--listFiles"], cwd }, /banner\.store/);
  let round = 0;
  const editAndCheck = (edit: Edit) => async () => {
    round++;
    const calls = Object.entries(edit).flatMap(([name, change]): Call[] => {
      const path = `${MODULE}/${name}`;
      const content = change(readFileSync(`${cwd}/${path}`, "utf8"), round);
      return [
        { name: "read", args: { path }, expected: /Banner/ },
        { name: "write", args: { path, content }, expected: /banner/ },
      ];
    });
    const { check, notices } = await agent.prompt(calls, Object.keys(edit).length);
    assert(notices.includes("Running the type check") && notices.at(-1).startsWith("No new"), notices.join("\n"));
    return { akan: check, tsc: (await tsc()).ms };
  };
  await tsc();
  const times = await interleave(ROUNDS, { body: editAndCheck(EDITS.body), field: editAndCheck(EDITS.field) });
  await agent.close();
  await model.close();
  const row = (edit: string, name: keyof typeof EDITS): Row => [
    `\`akan code\`: checking ${edit}, with types`,
    times[`${name} akan`],
    "ms",
    ["incremental `tsc` 6", times[`${name} tsc`]],
  ];
  return [row("an edit inside a component", "body"), row("a new field and its label", "field")];
}
