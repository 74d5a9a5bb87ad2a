import type { ChildProcess } from "node:child_process";
import type { Overrides } from "./example";
import { lspClient } from "./lsp-client";
import { scratchWorkspace } from "./scratch-workspace";

const LIB = "apps/nursery/lib";
export const CONSTANT = `${LIB}/plant/plant.constant.ts`;
export const DICTIONARY = `${LIB}/plant/plant.dictionary.ts`;
export const DOCUMENT = `${LIB}/plant/plant.document.ts`;
export const SIGNAL = `${LIB}/plant/plant.signal.ts`;
export const STORE = `${LIB}/plant/plant.store.ts`;
export const TEMPLATE = `${LIB}/plant/Plant.Template.tsx`;
export const UNIT = `${LIB}/plant/Plant.Unit.tsx`;
export const PAGE = "apps/nursery/page/_index.tsx";

const started: ChildProcess[] = [];
afterEach(() => {
  for (const child of started.splice(0)) child.kill();
});

export function startLsp(ws: ReturnType<typeof scratchWorkspace>, root = ws.root, options = {}) {
  const child = ws.start(["lsp", "--stdio"], { cwd: ws.home });
  started.push(child);
  return lspClient(child, root, options);
}

/** The example workspace, under a name with a space and Hangul, with an editor on it. */
export async function editorOn(overrides: Overrides = {}, options = {}) {
  const ws = scratchWorkspace(overrides, "내 화원");
  return { ws, editor: await startLsp(ws, ws.root, options) };
}
