import { Failure } from "../../failure";
import { suggest } from "../../text/near-matches";
import type { Workflow } from "../workflow";

/** A workflow's code loads on first use, since every start of the CLI and of the MCP server reads these names. */
const WORKFLOWS: Record<string, () => Promise<Workflow>> = {
  batch: async () => (await import("./batch")).batchOf(loadWorkflow),
  "add-enum-field": async () => (await import("./add-enum-field")).addEnumField,
  "add-enum-value": async () => (await import("./add-enum-value")).addEnumValue,
  "add-error": async () => (await import("./add-text")).addError,
  "add-field": async () => (await import("./add-field")).addField,
  "add-filter": async () => (await import("./add-filter")).addFilter,
  "add-job": async () => (await import("./add-job")).addJob,
  "add-language": async () => (await import("./add-language")).addLanguage,
  "add-mutation": async () => (await import("./add-mutation")).addMutation,
  "add-query": async () => (await import("./add-query")).addQuery,
  "add-slice": async () => (await import("./add-slice")).addSlice,
  "add-text": async () => (await import("./add-text")).addText,
  "change-field": async () => (await import("./change-field")).changeField,
  "create-interaction": async () => (await import("./create-interaction")).createInteraction,
  "create-module": async () => (await import("./create-module")).createModule,
  "create-page": async () => (await import("./create-page")).createPage,
  "create-scalar": async () => (await import("./create-scalar")).createScalar,
  "create-service": async () => (await import("./create-service")).createService,
  "create-ui": async () => (await import("./create-ui")).createUi,
  "remove-field": async () => (await import("./remove-field")).removeField,
  "rename-enum-value": async () => (await import("./rename-enum-value")).renameEnumValue,
  "rename-field": async () => (await import("./rename-field")).renameField,
  "rename-key": async () => (await import("./rename-key")).renameKey,
  "set-labels": async () => (await import("./set-labels")).setLabels,
  undo: async () => (await import("./undo")).undo,
};

export const WORKFLOW_NAMES: readonly string[] = Object.keys(WORKFLOWS);

export async function loadWorkflow(name: string): Promise<Workflow> {
  const load = Object.hasOwn(WORKFLOWS, name) ? WORKFLOWS[name] : undefined;
  if (load) return load();
  throw new Failure("workflow-unknown", `There is no workflow "${name}".`, { next: suggest(name, WORKFLOW_NAMES) });
}

export async function loadWorkflows(): Promise<Workflow[]> {
  const workflows: Workflow[] = [];
  for (const name of WORKFLOW_NAMES) workflows.push(await loadWorkflow(name));
  return workflows;
}
