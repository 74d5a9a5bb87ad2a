import { memoryWorkspace } from "../../support/memory-workspace";

test.each([
  ["is UTF-16", Buffer.from("\uFEFF{}", "utf16le")],
  ["does not parse", '{ "compilerOptions": '],
])("doctor names a tsconfig.json that %s", async (_, content) => {
  const { diagnostics } = await (await memoryWorkspace({ "tsconfig.json": content }).use("doctor")).execute({});
  expect(diagnostics).toMatchObject([{ code: "source-invalid", path: "tsconfig.json" }]);
});
