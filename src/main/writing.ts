// The use cases that change a workspace share most of their code, so they load as one chunk.

export { ApplyWorkflow } from "../application/change/apply-workflow";
export { BrowseWorkflows } from "../application/change/browse-workflows";
export { PlanWorkflow } from "../application/change/plan-workflow";
export { ReportStore } from "../application/change/report-store";
export { ValidateChange } from "../application/change/validate-change";
export { WorkflowInputs } from "../application/change/workflow-inputs";
export { FrameworkChecks } from "../application/framework/framework-checks";
export { InstallGuides } from "../application/install/install-guides";
export { InstallMcp } from "../application/install/install-mcp";
export { RepairRunner } from "../application/repair/repair-runner";
export { Repairs } from "../application/repair/repairs";
