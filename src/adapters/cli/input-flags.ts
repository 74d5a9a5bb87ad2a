// The flags and bare arguments that follow from workflows' input schemas.

import { basename, dirname, resolve } from "node:path";
import { Option } from "clipanion";
import type { LazyParts } from "../../application/lazy";
import type { Disk } from "../../application/ports/files";
import type { JsonReader } from "../../application/ports/formats";
import { attempt, Failure, UsageFailure } from "../../domain/failure";
import { isObject, type JsonObject, parseJson } from "../../domain/json";
import type { InputSpec, InputSpecs } from "../../domain/operations/input-spec";
import { jsonArgument, onlyValue } from "./command";
import { readLabel } from "./label-flag";

interface InputFlag {
  long: string;
  letter?: string;
  isBoolean: boolean;
  description: string;
}

/** What was typed, before the workflow is known: the values of each flag by its long name, and the bare arguments. */
export interface TypedInputs {
  flags: Map<string, string[]>;
  bare: string[];
}

/** These are lazy, since they are needed only where a flag names a file. */
type FileReaders = LazyParts<{ disk: Disk; json: JsonReader }>;

const ALL_INPUTS: InputFlag = {
  long: "--inputs",
  isBoolean: false,
  description: "Any of the inputs, as one JSON object or @file.json; it overrides the flags",
};

function longName(name: string, { cli }: InputSpec): string {
  return `--${cli?.flag ?? name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function formOf({ type, allowedValues, cli }: InputSpec): string | undefined {
  const choices = allowedValues?.join(", ");
  if (type === "string-list") return choices ? `${choices}; with commas` : "with commas";
  if (type === "label") return "a text, or language=text for each language";
  if (type === "object") return "JSON, @file.json, or key=value for each key";
  if (type === "object-list")
    return `${cli?.shorthand ? `${cli.shorthand.join(":")} for each, ` : ""}JSON or @file.json`;
  return choices;
}

/** One flag for each name. Where workflows share a name, the first gives its description. */
export function flagsOfInputs(schemas: readonly InputSpecs[]): InputFlag[] {
  const flags = new Map<string, InputFlag>();
  for (const [name, spec] of schemas.flatMap((schema) => Object.entries(schema))) {
    const [long, form] = [longName(name, spec), formOf(spec)];
    const description = spec.description.replace(/\.$/, "") + (form ? ` (${form})` : "");
    const known = flags.get(long) ?? { long, isBoolean: spec.type === "boolean", description };
    flags.set(long, { ...known, letter: known.letter ?? spec.cli?.letter });
  }
  return [...flags.values(), ALL_INPUTS];
}

export function namesOfFlag({ long, letter }: InputFlag): string[] {
  return letter ? [`-${letter}`, long] : [long];
}

function bareInputs(schema: InputSpecs): { input: string; name: string; place: number }[] {
  return Object.entries(schema)
    .flatMap(([input, { cli }]) => (cli?.argument ? [{ input, ...cli.argument }] : []))
    .sort((a, b) => a.place - b.place);
}

/** Declares the flags, and the bare arguments of `bareOf`. Those are optional, since each has a flag too. */
export function inputOptions(flags: readonly InputFlag[], bareOf: InputSpecs = {}): TypedInputs {
  const bare = bareInputs(bareOf);
  return Option.makeCommandOption({
    definition(builder) {
      for (const { name } of bare) builder.addPositional({ name, required: false });
      for (const flag of flags) {
        const { description, isBoolean } = flag;
        builder.addOption({
          names: namesOfFlag(flag),
          arity: isBoolean ? 0 : 1,
          allowBinding: !isBoolean,
          description,
        });
      }
    },
    transformer(_builder, _key, { options, positionals }) {
      const given = flags.map((flag): [string, string[]] => [
        flag.long,
        options.filter(({ name }) => namesOfFlag(flag).includes(name)).map(({ value }) => String(value)),
      ]);
      return {
        flags: new Map(given.filter(([, values]) => values.length > 0)),
        bare: positionals.splice(0, bare.length).map(({ value }) => value),
      };
    },
  });
}

/** Reads a JSON value that was typed, or the file that `@path` names. */
async function jsonOrFile(flag: string, written: string, readers: FileReaders): Promise<unknown> {
  if (!written.startsWith("@")) return parseJson(written);
  const path = resolve(written.slice(1));
  const folder = (await readers.disk()).at(dirname(path));
  const text = folder.kindOf(basename(path)) === "file" ? folder.read(basename(path))?.text : undefined;
  if (text === undefined) throw new UsageFailure(`${flag}: there is no file ${written.slice(1)}.`);
  const json = await readers.json();
  const value = attempt(() => json.parse(written.slice(1), text));
  if (value instanceof Failure) throw new UsageFailure(`${flag}: ${value.message}`);
  return value;
}

async function readObject(flag: string, written: string, readers: FileReaders): Promise<JsonObject> {
  if (!written.startsWith("@")) return jsonArgument(flag, written, '{"key":"value"}');
  const value = await jsonOrFile(flag, written, readers);
  if (isObject(value)) return value;
  throw new UsageFailure(`${flag}: ${written.slice(1)} must hold one JSON object.`);
}

async function readKeys(flag: string, values: string[], readers: FileReaders): Promise<JsonObject> {
  const entries = new Map<string, unknown>();
  for (const written of values) {
    const [, key, text] = /^([^=@{]+)=(.*)$/s.exec(written) ?? [];
    const pairs = key === undefined ? Object.entries(await readObject(flag, written, readers)) : [[key, text] as const];
    for (const [name, value] of pairs) {
      if (entries.has(name)) throw new UsageFailure(`${flag} has two values for "${name}".`);
      entries.set(name, value);
    }
  }
  return Object.fromEntries(entries);
}

async function readItems(flag: string, spec: InputSpec, written: string, readers: FileReaders): Promise<unknown[]> {
  const shorthand = spec.cli?.shorthand;
  if (!shorthand || /^\s*[[{@]/.test(written)) {
    const value = await jsonOrFile(flag, written, readers);
    if (Array.isArray(value) || isObject(value)) return [value].flat();
    throw new UsageFailure(
      `${flag} must be a JSON list.`,
      `In a shell, put it in single quotes, or use ${flag} @file.json`,
    );
  }
  return written.split(",").map((item) => {
    const isOptional = spec.fields?.optional !== undefined && item.trimEnd().endsWith("?");
    const parts = (isOptional ? item.trimEnd().slice(0, -1) : item).split(":");
    if (parts.length !== shorthand.length) throw new UsageFailure(`${flag} "${item}" is not ${shorthand.join(":")}.`);
    const fields = Object.fromEntries(shorthand.map((name, at) => [name, parts[at]]));
    return isOptional ? { ...fields, optional: true } : fields;
  });
}

async function readValue(flag: string, spec: InputSpec, values: string[], readers: FileReaders): Promise<unknown> {
  switch (spec.type) {
    case "boolean":
      return values.at(-1);
    case "string-list":
      return values.join(",");
    case "label":
      return readLabel(flag, values);
    case "object":
      return readKeys(flag, values, readers);
    case "object-list":
      return (await Promise.all(values.map((written) => readItems(flag, spec, written, readers)))).flat();
    default:
      return onlyValue(flag, values);
  }
}

/** The inputs that were typed for one workflow. A flag of another workflow is passed on, for the check to refuse. */
export async function readInputs(typed: TypedInputs, schema: InputSpecs, readers: FileReaders): Promise<JsonObject> {
  const inputs: JsonObject = {};
  for (const [flag, values] of typed.flags) {
    if (flag === ALL_INPUTS.long) continue;
    const own = Object.entries(schema).find(([name, spec]) => longName(name, spec) === flag);
    if (own) inputs[own[0]] = await readValue(flag, own[1], values, readers);
    else inputs[flag.slice(2).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())] = values.join(",");
  }
  for (const [at, { input }] of bareInputs(schema).entries()) {
    const bare = typed.bare[at];
    if (bare === undefined) break;
    if ((inputs[input] ?? bare) !== bare)
      throw new UsageFailure(`Name one ${input}, not both "${bare}" and "${inputs[input]}".`);
    inputs[input] = bare;
  }
  const all = onlyValue(ALL_INPUTS.long, typed.flags.get(ALL_INPUTS.long) ?? []);
  return { ...inputs, ...(all !== undefined && (await readObject(ALL_INPUTS.long, all, readers))) };
}
