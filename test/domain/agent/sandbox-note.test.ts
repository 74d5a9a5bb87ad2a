import { sandboxNote } from "../../../src/domain/agent/sandbox/explanation";

test.each([
  ["1.3", "EACCES error loading .env file"],
  ["1.5", "error: could not load .env: Permission denied (EACCES)"],
])("an install that passes on Bun %s is not taken for a blocked command", (_, complaint) => {
  const outcome = { command: "bun add a", output: `${complaint}\n1 package installed`, hasFailed: false };
  const place = { writable: "the workspace", home: "/home/user", withheld: [], hasJobs: false };
  expect(sandboxNote({ ...outcome, ...place })).toContain("That is no fault.");
});
