// The language server on 1,000 modules with components, as an editor uses it while someone types.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { lspClient } from "../test/support/lsp-client";
import { AKAN, environment, SCRATCH, settle } from "./programs";
import type { Row } from "./table";
import { makeWorkspace } from "./workspaces";

const MODULES = 1000;
const VISITED = 25;
/** A file of the folder that is checked last. Its finding shows that a whole check has ended. */
const LAST = "libs/garden/ui/Recipe/last.ts";
/** Pauses between keystrokes, so that some meet the check of the other folders and some do not. */
const PAUSES_MS = [10, 30, 60, 120];

const percentile95 = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * 0.95) - 1];

async function start(root: string) {
  const startedAt = performance.now();
  const editor = await lspClient(spawn(process.execPath, [AKAN, "lsp"], { cwd: root, env: environment({}) }), root);
  await editor.until(() => editor.findingsOf(LAST).length > 0);
  return { editor, ms: performance.now() - startedAt };
}

export async function lspRows(): Promise<Row[]> {
  const root = makeWorkspace(`${SCRATCH}/lsp`, MODULES, true);
  writeFileSync(`${root}/${LAST}`, 'import "./absent";\n');
  await settle();
  const first = await start(root);
  // It stores its cache once the check has ended.
  await setTimeout(2000);
  await first.editor.stop();
  const { editor, ms } = await start(root);
  await setTimeout(2000);

  const samples: Record<string, number[]> = {};
  let strokes = 0;
  async function time(name: string, work: () => Promise<unknown>, expected: RegExp): Promise<void> {
    await setTimeout(PAUSES_MS[strokes++ % PAUSES_MS.length]);
    const before = performance.now();
    const result = await work();
    samples[name] = [...(samples[name] ?? []), performance.now() - before];
    assert.match(JSON.stringify(result), expected, name);
  }
  for (let visit = 0; visit < VISITED; visit++) {
    const n = 2 + visit * Math.floor(MODULES / VISITED);
    const folder = `apps/nursery/lib/item${n}`;
    const [view, constant] = [`${folder}/Item${n}.View.tsx`, `${folder}/item${n}.constant.ts`];
    const dictionary = `${folder}/item${n}.dictionary.ts`;
    for (const path of [view, constant]) editor.type(path);
    await editor.findings(constant);
    const key = (rest: string): string => `l("item${n}.${rest}")`;
    const stroke = (path: string, before: string, after: string, then: () => Promise<unknown>) => () => {
      editor.replace(path, before, after);
      return then();
    };
    const inView = () => editor.findings(view);
    const complete = (rest: string) => () => editor.ask("completion", view, key(`${rest}‸`));
    await time("component", stroke(view, key("detail1"), key("detail1x"), inView), /label-key-unknown/);
    await time("component", stroke(view, key("detail1x"), key("detail1"), inView), /^\[\]$/);
    await time("completion", stroke(view, key("detail1"), key("detail"), complete("detail")), /항목 1/);
    await time("completion", stroke(view, key("detail"), key("deta"), complete("deta")), /항목 1/);
    const open = `l("item${n}.det`;
    await time(
      "completion",
      stroke(view, key("deta"), open, () => editor.ask("completion", view, `${open}‸}`)),
      /항목 1/,
    );
    await time("component", stroke(view, `${open}}`, `${key("detail1")}}`, inView), /^\[\]$/);
    for (const [before, after, found] of [
      ["detail2:", "detail2x:", 2],
      ["detail2x:", "detail2:", 0],
    ] as const) {
      const inDictionary = async () => {
        await editor.until(() => editor.findingsOf(dictionary).length === found);
        return editor.findingsOf(dictionary);
      };
      await time("constant", stroke(constant, before, after, inDictionary), found ? /label-missing/ : /^\[\]$/);
      for (const place of [key("deta‸il3"), `item${n}.deta‸il4 `]) {
        await time("hover", () => editor.ask("hover", view, place), /항목/);
        await time("definition", () => editor.ask("definition", view, place), /(dictionary|constant)\.ts/);
      }
    }
    for (const path of [view, constant]) editor.close(path);
  }
  await editor.stop();
  const row = (measure: string, name: string): Row => [
    `\`lsp\`: ${measure}, 95th percentile`,
    percentile95(samples[name]),
    "ms",
  ];
  return [
    ["`lsp`: every finding, with no cache", first.ms, "ms"],
    ["`lsp`: every finding, from the cache", ms, "ms"],
    row("findings after a keystroke in a component", "component"),
    row("a dictionary's findings after a keystroke in its constant", "constant"),
    row("hover", "hover"),
    row("definition", "definition"),
    row("completion after a keystroke", "completion"),
  ];
}
