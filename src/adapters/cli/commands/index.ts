import type { CommandClass } from "clipanion";
import type { CliContext } from "../command";

type Loader = () => Promise<{ commands: CommandClass<CliContext>[] }>;

const oneStep: Loader = () => import("./one-step");
const mcp: Loader = () => import("./mcp");
const install: Loader = () => import("./install");

/** Each first word with its commands, so that a run loads and compiles only those. */
export const COMMANDS = new Map<string, Loader>([
  ["code", () => import("./code")],
  ["context", () => import("./context")],
  ["doctor", () => import("./doctor")],
  ["mcp", mcp],
  ["mcp-call", mcp],
  ["mcp-install", install],
  ["agent", install],
  ["guideline", () => import("./guideline")],
  ["workflow", () => import("./workflow")],
  ["repair", () => import("./repair")],
  ...["module", "service", "scalar", "ui", "view", "unit", "template"].map((what): [string, Loader] => [
    `create-${what}`,
    oneStep,
  ]),
  ...["add-field", "add-enum-field", "rename-field", "remove-field", "add-mutation", "add-slice"].map(
    (name): [string, Loader] => [name, oneStep],
  ),
]);

export async function loadCommands(word?: string): Promise<CommandClass<CliContext>[]> {
  const loaders = new Set(
    [...COMMANDS].filter(([name]) => word === undefined || name === word).map(([, load]) => load),
  );
  const classes = (await Promise.all([...loaders].map((load) => load()))).flatMap(({ commands }) => commands);
  return classes.filter(({ paths }) => word === undefined || paths?.some(([first]) => first === word));
}
