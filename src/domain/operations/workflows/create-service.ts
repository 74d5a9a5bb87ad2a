import { Failure } from "../../failure";
import { newName, SYS_INPUT } from "../input-spec";
import { createRoleFiles } from "../scaffolds/create-files";
import { requireFreeAddress } from "../targets";
import { defineWorkflow, step } from "../workflow";

export const createService = defineWorkflow({
  name: "create-service",
  description: "Create a service module: behaviour with no model of its own.",
  whenToUse: "Logic or endpoints belong to no single model.",
  example: "billing nursery",
  inputs: {
    app: SYS_INPUT,
    service: { ...newName(), required: false },
    module: { type: "string", description: 'Another name for "service".', isNew: true, cli: { letter: "m" } },
  },
  steps: [step("create-service", "createService", "Create the service's files")],
  includes: ["dictionary", "store"],
  completionCriteria: ["The abstract states what the service does."],
  build(draft, { app, service, module }) {
    const name = service ?? module;
    if (!name) throw new Failure("workflow-input-missing", 'create-service needs the input "service".');
    createRoleFiles(draft, requireFreeAddress(draft, app, "service", name.replace(/^_/, "")));
  },
});
