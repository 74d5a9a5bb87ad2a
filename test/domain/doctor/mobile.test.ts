import { placesOf } from "../../support/findings";
import { memoryWorkspace } from "../../support/memory-workspace";

const APP = "apps/nursery";

describe("--ios", () => {
  const native = (section: string) => `export default { native: ${section} };`;
  test.each([
    ["an id of one's own", native('{ appId: "kr.contest.shop" }'), []],
    ["no native section", "export default {};", []],
    ["a placeholder", native('{ appId: " com.Example.a" }'), ["placeholder 1:35"]],
    ["an empty id", native('{ appId: "" }'), ["placeholder 1:35"]],
    ["one platform's id", native('{ appId: { default: "kr.a.b", ios: "com.test.b" } }'), ["placeholder 1:61"]],
    [
      "a target that overrides it",
      native('{ appId: "com.todo.a", targets: { a: { appId: "kr.a.b" }, b: {} } }'),
      ["placeholder 1:35"],
    ],
    [
      "constants and a function",
      'const org = "myorg";\nexport default () => ({ native: { appId: `com.${org}.a` } });',
      ["placeholder 2:42"],
    ],
    ["an id from the environment", native("{ appId: process.env.ID }"), ["unreadable 1:35"]],
    ["a spread that may override it", native('{ appId: "kr.a.b", ...shared }'), ["unreadable 1:45"]],
    [
      "a placeholder after a spread",
      native('{ ...shared, appId: "com.test.a" }'),
      ["placeholder 1:46", "unreadable 1:26"],
    ],
    [
      "a named target after hidden ones",
      native('{ appId: "kr.a.b", targets: { ...more, a: { appId: "com.todo.a" } } }'),
      ["placeholder 1:77", "unreadable 1:54"],
    ],
    ["a config made by a call", "export default make();", ["unreadable 1:16"]],
    [
      "constants in a circle",
      'const a = { x: a, y: a, native: { appId: "com.test.a" } }; export default a;',
      ["placeholder 1:42"],
    ],
  ])("%s", async (_, config, findings) => {
    const { diagnostics } = await (
      await memoryWorkspace({ [`${APP}/akan.config.ts`]: config, [`${APP}/x`]: "" }).use("doctor")
    ).ios();
    expect(
      diagnostics.map(({ code, line, column }) => `${code.replace("mobile-appid-", "")} ${line}:${column}`),
    ).toEqual(findings);
  });

  test("the default id is judged without printing what .env holds", async () => {
    const { use } = memoryWorkspace({
      [`${APP}/akan.config.ts`]: native("{}"),
      ".env": 'export AKAN_PUBLIC_REPO_NAME="My-Company"',
    });
    const report = await (await use("doctor")).ios();
    expect(placesOf(report.diagnostics)).toEqual([`mobile-appid-placeholder ${APP}/akan.config.ts:1:26`]);
    expect(JSON.stringify(report)).not.toMatch(/company/i);
  });
});
