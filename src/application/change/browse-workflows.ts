import { specOf } from "../../domain/operations/describe";
import type { WorkflowSpec } from "../../domain/operations/reports";
import { requireWorkflow, WORKFLOWS } from "../../domain/operations/workflows";

export interface WorkflowList {
  schemaVersion: 1;
  workflows: Pick<WorkflowSpec, "name" | "description" | "whenToUse">[];
}

export class BrowseWorkflows {
  list(): WorkflowList {
    return {
      schemaVersion: 1,
      workflows: WORKFLOWS.map(({ name, description, whenToUse }) => ({ name, description, whenToUse })),
    };
  }

  explain(name: string): WorkflowSpec {
    return specOf(requireWorkflow(name));
  }
}
