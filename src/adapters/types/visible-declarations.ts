import type { Diagnostic, Program } from "typescript-native/async";

/** An `extends` clause names a type that cannot be imported, or a class expression has a member that is not public. */
const UNNAMEABLE = new Map([
  [4020, /'([^']+)'\.$/],
  [4094, /'([^']+)'/],
]);
const PRIVATE_MEMBER = /\bprivate\b|#[\p{ID_Start}_$][\p{ID_Continue}$]*\s*[=:;(?!<\n]/u;

/**
 * All that other files can see of a file, as the compiler would declare it.
 * Undefined where the declarations may leave something out, such as the type of a private member.
 */
export async function declarationsOf(program: Program, fileName: string): Promise<string | undefined> {
  const source = (await program.getSourceFile(fileName))?.text;
  if (source === undefined || PRIVATE_MEMBER.test(source)) return undefined;
  if ((await program.getSyntacticDiagnostics(fileName)).length > 0) return undefined;
  const { outputFiles, diagnostics } = await program.getDeclarationEmit([fileName]);
  const declared = [...outputFiles].find(([name]) => !name.endsWith(".map"))?.[1].text;
  // What another file declares cannot change with this one.
  const isAboutAnotherFile = ({ code, text }: Diagnostic): boolean => {
    const name = UNNAMEABLE.get(code)?.exec(text)?.[1];
    return name !== undefined && !source.includes(name);
  };
  if (declared === undefined || !diagnostics.every(isAboutAnotherFile)) return undefined;
  return [declared, ...diagnostics.map(({ text }) => text)].join("\n");
}
