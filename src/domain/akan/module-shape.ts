import { MODULE_SHAPES, type Role } from "./conventions";
import { hasPart, type Module, type ModulePart, partFileName } from "./module";

export function missingRoles(module: Module): Role[] {
  return MODULE_SHAPES[module.kind].required.filter((role) => !hasPart(module, role));
}

/** A file whose name differs from the part's only in letter case. Creating the part could overwrite it. */
export function miscasedEntry(module: Module, part: ModulePart): string | undefined {
  const wanted = partFileName(module, part);
  return module.entries.find(({ name }) => name !== wanted && name.toLowerCase() === wanted.toLowerCase())?.name;
}

/** Something that has the wanted file's name and is no file, such as a folder or a dangling link. */
export function blockingEntry(module: Module, part: ModulePart): string | undefined {
  const wanted = partFileName(module, part);
  return module.entries.find(({ name, kind }) => name === wanted && kind !== "file")?.name;
}

/** A name that the framework can turn into classes and keys. */
export function isPlainName(name: string): boolean {
  return /^[a-z][A-Za-z0-9]*$/.test(name);
}
