import { signatureOf, specOf } from "../../domain/operations/describe";
import type { WorkflowSpec } from "../../domain/operations/reports";
import { loadWorkflow, loadWorkflows } from "../../domain/operations/workflows";

export interface WorkflowList {
  schemaVersion: 1;
  workflows: (Pick<WorkflowSpec, "name" | "description" | "whenToUse"> & { signature: string })[];
}

export class BrowseWorkflows {
  async list(): Promise<WorkflowList> {
    return {
      schemaVersion: 1,
      workflows: (await loadWorkflows()).map(({ name, description, whenToUse, inputs }) => ({
        name,
        description,
        whenToUse,
        signature: signatureOf(inputs),
      })),
    };
  }

  async explain(name: string): Promise<WorkflowSpec> {
    return specOf(await loadWorkflow(name));
  }
}
