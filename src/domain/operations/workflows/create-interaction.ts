import { moduleAddress } from "../../akan/module";
import { isPlainName } from "../../akan/module-shape";
import { Dialect, requireRelease3 } from "../../editing/dialect";
import { bracketed, fits } from "../../editing/long-lines";
import { Failure } from "../../failure";
import { requireScope } from "../../project/name-lookup";
import { capitalise, decapitalise } from "../../text/words";
import { newName, SYS_INPUT } from "../input-spec";
import { defineWorkflow, step } from "../workflow";

/** `index` is the folder's generated barrel, and a class `Partial` would hide the type that the code uses. */
const TAKEN_NAMES = ["index", "partial"];

/** The text of each file, by its path in the app or lib. */
function interactionFiles(name: string, common: string, { style }: Dialect): Record<string, string> {
  const Logic = capitalise(name);
  // The type parameter must not hide the class.
  const State = Logic === "State" ? "Value" : "State";
  const head = `export const use${Logic} = <${State} extends object>(`;
  const parameters = [`state: ${State}`, `commit: (changed: ${State}) => void`];
  const oneLine = `${head}${parameters.join(", ")}) => ({`;
  return {
    [`common/${name}.ts`]: style.code`export class ${Logic} {
  static next<State extends object>(state: State, input: Partial<State>): State {
    const changed: State = { ...state, ...input };
    return changed;
  }
}
`,
    [`common/${name}.test.ts`]: style.code`import { expect, test } from ${style.string("bun:test")};

import { ${Logic} } from ${style.string(`./${name}`)};

test(${style.string("an input changes only the keys that it names")}, () => {
  const before = { x: 0, y: 0 };
  expect(${Logic}.next(before, { x: 5 })).toEqual({ x: 5, y: 0 });
  expect(before).toEqual({ x: 0, y: 0 });
});
`,
    [`webkit/use${Logic}.tsx`]: style.code`${style.string("use client")};
import { ${Logic} } from ${style.string(common)};

${fits("", oneLine) ? oneLine : bracketed(head, parameters, ") => ({")}
  change(input: Partial<${State}>) {
    commit(${Logic}.next(state, input));
  },
});
`,
  };
}

export const createInteraction = defineWorkflow({
  name: "create-interaction",
  description: "Create an interaction: its logic and a test in common/, and a client hook in webkit/.",
  whenToUse: "A drag, a shortcut or a gesture has rules that should be tested without a browser.",
  example: "trayDrag nursery",
  inputs: {
    app: SYS_INPUT,
    interaction: { ...newName("k"), description: 'Its name, in camelCase; a leading "use" is dropped.' },
  },
  steps: [step("create-interaction", "createInteraction", "Create the logic, its test and the hook")],
  includes: [],
  completionCriteria: ["`next` holds the rules, and the test covers them.", "A component calls the hook."],
  build(draft, { app, interaction }) {
    const scope = requireScope(draft.project, app);
    const name = decapitalise(interaction.replace(/^use(?=[A-Z])/, ""));
    if (!isPlainName(name) || TAKEN_NAMES.includes(name)) {
      throw new Failure("create-interaction-name-invalid", `"${interaction}" cannot name an interaction.`, {
        next: "Use camelCase with English letters and digits, such as trayDrag.",
      });
    }
    const dialect = Dialect.near(draft.project, moduleAddress(scope, "domain", name));
    requireRelease3(dialect, "an interaction");
    const files = Object.entries(interactionFiles(name, dialect.scope(scope, "common"), dialect));
    // An import names no extension, so a .ts file and a .tsx file of one name would compete.
    const taken = files
      .flatMap(([file]) => [".ts", ".tsx"].map((ending) => `${scope.path}/${file.replace(/\.tsx?$/, ending)}`))
      .find((path) => draft.project.entry(path));
    if (taken)
      throw new Failure("create-interaction-exists", `${taken} already exists, and is never overwritten.`, {
        path: taken,
      });
    for (const [file, code] of files) draft.create(`${scope.path}/${file}`, code, dialect.style);
  },
});
