import { enumValues, findEnum } from "../../akan/model";
import type { Project } from "../../project/project";
import type { Field, Span } from "../../syntax/outline";
import type { DoctorRule, Finding } from "../rule";
import { TS_IGNORE } from "../suppression";
import { wrongName } from "../wrong-names";

type LiteralKind = "string" | "number" | "boolean";

interface Literal extends Span {
  kind: LiteralKind;
  /** A string's span and name leave out its quotes. */
  name: string;
}

const LITERAL = /"[^"\\]*"|'[^'\\]*'|`[^`\\$]*`|-?\d[\d_]*(?:\.\d+)?|true|false/g;

/** The literals that a base type takes. A Date takes none. */
const ACCEPTED = new Map<string, LiteralKind | undefined>([
  ["String", "string"],
  ["ID", "string"],
  ["Int", "number"],
  ["Float", "number"],
  ["Boolean", "boolean"],
  ["Date", undefined],
]);

/** One literal, or a flat list of them. Undefined for any other code. */
function readLiterals(source: string, offset: number): { literals: Literal[]; isList: boolean } | undefined {
  const rest = source.replace(LITERAL, "#");
  if (rest !== "#" && !/^\[[\s#,]*\]$/.test(rest)) return undefined;
  const literals = [...source.matchAll(LITERAL)].map(({ 0: text, index }): Literal => {
    const [start, end] = [offset + index, offset + index + text.length];
    if (/^["'`]/.test(text)) return { kind: "string", name: text.slice(1, -1), start: start + 1, end: end - 1 };
    return { kind: /^[tf]/.test(text) ? "boolean" : "number", name: text, start, end };
  });
  return { literals, isList: rest !== "#" };
}

function* checkDefault(project: Project, path: string, field: Field): Iterable<Finding> {
  const range = field.optionSpans?.default;
  const given = range && readLiterals(field.options?.default ?? "", range.start);
  if (!range || !given) return;
  const { name: type, depth } = field.type;
  const located = ACCEPTED.has(type) ? undefined : findEnum(project, path, type);
  if (!located && !ACCEPTED.has(type)) return;
  const subject = `The default of "${field.name}"`;
  if (given.isList !== depth > 0) {
    const message = given.isList
      ? `${subject} is a list, but the field holds one ${type}.`
      : `${subject} must be a list.`;
    yield { path, range, message };
    return;
  }
  const known = located && enumValues(project, located);
  for (const literal of given.literals) {
    const { kind, name } = literal;
    if (known) {
      if (known.isOpen || known.values.includes(kind === "number" ? String(Number(name.replaceAll("_", ""))) : name))
        continue;
      const problem = `${subject} is no value of ${type} (${known.values.join(", ")}).`;
      yield wrongName(project, path, literal, problem, kind === "string" ? known.values : []);
    } else if (kind !== ACCEPTED.get(type))
      yield { path, range, message: `${subject} is a ${kind}, but its type is ${type}.` };
    else if (type === "Int" && /\.\d*[1-9]/.test(name))
      yield { path, range: literal, level: "warning", message: `${subject} has a fraction, but its type is Int.` };
  }
}

export const fieldDefaultInvalid: DoctorRule = {
  code: "field-default-invalid",
  level: "error",
  summary: "A field's default is a value of its type or its enum.",
  silencedBy: TS_IGNORE,
  *checkFile({ path, outline }, project) {
    for (const { builder } of outline.models)
      for (const field of builder?.object.items ?? []) yield* checkDefault(project, path, field);
  },
};
