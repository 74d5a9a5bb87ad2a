import { loadWorkflow, WORKFLOW_NAMES } from "../../../domain/operations/workflows";
import type { KnownCommand } from "../command";

/** `args` is the command line, or empty where the commands are only listed. */
type Loader = (args: readonly string[]) => Promise<{ commands: KnownCommand[] }>;

function oneStep(workflow: string): Loader {
  return async () => ({ commands: [(await import("./one-step")).oneStepCommand(await loadWorkflow(workflow))] });
}

const surface: Loader = () => import("./one-step");
const graph: Loader = () => import("./graph");
const mcp: Loader = () => import("./mcp");
const install: Loader = () => import("./install");

/** Each first word with its commands, so that a run loads and compiles only those. */
export const COMMANDS = new Map<string, Loader>([
  ["code", () => import("./code")],
  ["context", () => import("./context")],
  ["doctor", () => import("./doctor")],
  ["lsp", () => import("./lsp")],
  ["mcp", mcp],
  ["mcp-call", mcp],
  ["mcp-install", install],
  ["agent", install],
  ["guideline", () => import("./guideline")],
  ["graph", graph],
  ["usages", graph],
  ["api", () => import("./api")],
  ["workflow", async (args) => ({ commands: await (await import("./workflow")).workflowCommands(args) })],
  ["repair", () => import("./repair")],
  // The one-step form of undo is `akan workflow undo`.
  ...WORKFLOW_NAMES.filter((name) => name !== "undo").map((name): [string, Loader] => [name, oneStep(name)]),
  ...["view", "unit", "template"].map((what): [string, Loader] => [`create-${what}`, surface]),
]);

/** The commands that start with the first word of `args`, or all of them. */
export async function loadCommands(args: readonly string[] = []): Promise<KnownCommand[]> {
  const [word] = args;
  const loaders = [...COMMANDS].filter(([name]) => word === undefined || name === word).map(([, load]) => load);
  const classes: KnownCommand[] = [];
  for (const load of new Set(loaders)) classes.push(...(await load(args)).commands);
  return classes.filter(({ paths }) => word === undefined || paths?.some(([first]) => first === word));
}
