import { placeholdersIn } from "../../akan/dictionary-texts";
import type { Project } from "../../project/project";
import type { AkanSymbol } from "../../symbols/declarations";
import type { Use } from "../../symbols/uses";
import type { Origin } from "../../syntax/code";
import type { DoctorRule } from "../rule";

function placeholdersOf(project: Project, { path, extent }: AkanSymbol): string[] {
  const entries = project.outline(path)?.dictionary?.stages.flatMap(({ entries }) => entries?.items ?? []);
  const texts = entries?.find(({ start }) => start === extent.start)?.translations[0]?.texts ?? [];
  // Only placeholders that every language has count. Where languages differ, the dictionary is what needs fixing.
  const [first = [], ...others] = texts.map(({ value }) => placeholdersIn(value ?? ""));
  return first.filter((name) => others.every((names) => names.includes(name)));
}

/** The arguments of `new Err(key, values)` or `l(key, values)`, where the word is that key. */
function argumentsAround({ reference: { kind, owner }, namespace }: Use): Origin[] | undefined {
  if (kind !== "string" || owner.kind !== "parameter" || owner.index !== 0) return undefined;
  const isLabel = owner.of.kind === "binding" && owner.of.name === "l";
  return isLabel || namespace?.kind === "error-key" ? owner.arguments : undefined;
}

export const placeholderMissing: DoctorRule = {
  code: "placeholder-missing",
  level: "warning",
  summary: "Err and l() are given a value for each {placeholder} of their text.",
  *checkFile({ path, uses }, project) {
    for (const use of uses) {
      const symbol = use.links[0]?.symbol;
      const given = symbol?.kind === "error" || symbol?.kind === "text" ? argumentsAround(use) : undefined;
      if (!symbol || !given) continue;
      const [, values] = given;
      if (values && (values.kind !== "object" || values.bases.length > 0)) continue;
      const keys = [...(values?.members.keys() ?? [])].map((key) => key.normalize());
      const missing = placeholdersOf(project, symbol).filter((name) => !keys.includes(name));
      if (missing.length === 0) continue;
      // As in `l(key).split("{name}")`, where the code fills the text in itself.
      if (uses.some(({ reference: { owner } }) => owner.kind === "result" && owner.arguments === given)) continue;
      const list = missing.map((name) => `{${name}}`).join(", ");
      yield {
        path,
        range: use.reference,
        message: `The text of "${use.reference.name}" has ${list}, with no value given.`,
      };
    }
  },
};
