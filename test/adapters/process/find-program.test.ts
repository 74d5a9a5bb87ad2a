import { findProgram } from "../../../src/adapters/process/find-program";

const system = (isWindows: boolean, ...programs: string[]) => ({
  isWindows,
  isProgram: (path: string) => programs.includes(path),
});
const GIT = "D:\\Tools\\Git";
const Path = `.;C:\\clone;C:\\Windows\\System32;"${GIT}\\cmd"`;

test("on Windows, a clone's own git.exe is never found", () => {
  const windows = system(true, "git.exe", "C:\\clone\\git.exe", `${GIT}\\cmd\\git.exe`);
  expect(findProgram("git", { Path }, "C:\\clone", windows)).toBe(`${GIT}\\cmd\\git.exe`);
});

test("on Windows, bash is Git's and never WSL's", () => {
  const wsl = "C:\\Windows\\System32\\bash.exe";
  expect(findProgram("bash", { Path }, undefined, system(true, wsl, `${GIT}\\bin\\bash.exe`))).toBe(
    `${GIT}\\bin\\bash.exe`,
  );
  expect(findProgram("bash", { Path }, undefined, system(true, wsl))).toBeUndefined();
});

test("a program in the workspace, which a command could have put there, is passed over", () => {
  const linux = system(false, "bwrap", "/ws/node_modules/.bin/bwrap", "/usr/bin/bwrap");
  expect(findProgram("bwrap", { PATH: ":/ws/node_modules/.bin:/usr/bin" }, "/ws", linux)).toBe("/usr/bin/bwrap");
});
