import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { PROJECT } from "../../support/example";

test("content/skills.json has the name and description of each skill's own file", () => {
  const read = (path: string) => readFileSync(`${PROJECT}/content/${path}`, "utf8");
  const stated = readdirSync(`${PROJECT}/content/skills`).map((folder) => {
    const { name, description } = parse(read(`skills/${folder}/SKILL.md`).split("---")[1]);
    expect(name).toBe(folder);
    return [name, description];
  });
  expect(JSON.parse(read("skills.json"))).toEqual(Object.fromEntries(stated));
});
