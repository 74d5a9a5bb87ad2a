import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DOCTOR_RULES } from "../../../src/domain/doctor/rules";
import { mobileRules } from "../../../src/domain/doctor/rules/mobile-appid-placeholder";
import { SOURCE_INVALID } from "../../../src/domain/doctor/run-rules";
import { PROJECT } from "../../support/example";

const SECTIONS = readFileSync(join(PROJECT, "docs", "rules.md"), "utf8")
  .split("\n### ")
  .slice(1);

test("the manual has a section for each rule and for no other, with its level", () => {
  const rules = [SOURCE_INVALID, { code: "change-interrupted", level: "error" }, ...DOCTOR_RULES, ...mobileRules("")];
  const documented = SECTIONS.map((section) => /^`(.+)`\n\n\*\*(\w+)\./.exec(section).slice(1).join(" ").toLowerCase());
  expect(documented.sort()).toEqual(rules.map(({ code, level }) => `${code} ${level}`).sort());
});

test("each section has a bad and a good example", () => {
  expect(SECTIONS.filter((section) => !/```\w+\n\S+ Bad\n.+\n\S+ Good\n.+\n```/s.test(section))).toEqual([]);
});
