import { scratchWorkspace } from "./scratch-workspace";

/** Just enough of the framework's types for a model's fields to be known. */
const FRAMEWORK = {
  "node_modules/akanjs/package.json": '{ "name": "akanjs", "version": "3.0.0" }',
  "node_modules/akanjs/base.d.ts": `export declare const Int: NumberConstructor;
export declare function enumOf<V>(name: string, values: readonly V[]): new () => { value: V };
`,
  "node_modules/akanjs/constant.d.ts": `type Field = <T>(type: T, options?: object) => { value: T extends new () => { value: infer V } ? V : T extends (...a: never) => infer V ? V : unknown; optional(): { value: unknown } };
type Model<F> = { [K in keyof F]: F[K] extends { value: infer V } ? V : never };
export declare function via<F>(fields: (field: Field) => F): new () => Model<F>;
export declare function via<B, F>(base: new () => B, fields: (field: Field) => F): new () => B & Model<F>;
export declare function via<B>(base: new () => B, other: unknown, fields: (field: Field) => object): new () => B;
`,
};
export const USES = "apps/nursery/common/uses.ts";
export const HEAD = `import type { Plant } from "../lib/plant/plant.constant";
declare function same<T>(value: T): T;
declare const plant: Plant;
declare const loose: any;
`;

export function typedWorkspace(code: string, more = {}) {
  const ws = scratchWorkspace({ ...FRAMEWORK, [USES]: `${HEAD}${code}\n`, ...more });
  const flags = (inputs: string) => ["--module", "plant", ...inputs.split(" ")];
  return {
    ...ws,
    code: () => ws.read(USES).slice(HEAD.length, -1),
    plan: (workflow: string, inputs: string) => ws.json(["workflow", "plan", workflow, ...flags(inputs)]),
    change: (workflow: string, inputs: string) => ws.json([workflow, ...flags(inputs)]),
  };
}

/** The warnings in `USES`, each with its line in the given code. */
export const listed = ({ diagnostics }) =>
  diagnostics.flatMap(({ path, line, code }) => (path === USES ? [`${line - 4} ${code.split("-").at(-1)}`] : []));
