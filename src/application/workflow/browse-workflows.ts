import { specOf } from "../../domain/workflow/describe";
import type { WorkflowSpec } from "../../domain/workflow/reports";
import { requireWorkflow, WORKFLOWS } from "../../domain/workflow/workflows";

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
