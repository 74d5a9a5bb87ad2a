// The use cases that change a workspace share most of their code, so they load as one chunk.
export { FrameworkChecks } from "../application/framework/framework-checks";
export { InstallGuides } from "../application/install/install-guides";
export { InstallMcp } from "../application/install/install-mcp";
export { RepairRunner } from "../application/repair/repair-runner";
export { Repairs } from "../application/repair/repairs";
export { ApplyWorkflow } from "../application/workflow/apply-workflow";
export { BrowseWorkflows } from "../application/workflow/browse-workflows";
export { DraftWorkflow } from "../application/workflow/draft-workflow";
export { PlanWorkflow } from "../application/workflow/plan-workflow";
export { ReportStore } from "../application/workflow/report-store";
export { ValidateChange } from "../application/workflow/validate-change";
