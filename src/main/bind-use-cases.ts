import { findRoot } from "../application/project/find-root";
import { Projects } from "../application/project/projects";
import { ChildEnvironment } from "../application/secrets/child-environment";
import { Secrets } from "../application/secrets/secrets";
import { attempt, Failure } from "../domain/failure";
import type { Binder } from "./services";

function bindWorkspace({ provide, lazy }: Binder): void {
  provide("files", ["disk", "json", "host"], (disk, json, host) => findRoot(disk, json, host.cwd));
  provide("optionalWorkspace", ["disk", "json", "host"], (disk, json, host) => {
    const files = attempt(() => findRoot(disk, json, host.cwd));
    return files instanceof Failure ? {} : { files };
  });
  provide("root", ["files"], ({ root }) => root);
  provide(
    "projects",
    ["files", "json", "progress"],
    (files, json, progress) => new Projects(files, json, lazy("parser"), lazy("ignore"), lazy("git"), progress),
  );
  provide(
    "cache",
    ["projects", "memoStore", "heap"],
    async (...needs) =>
      new (await import("../application/project/memo-cache")).MemoCache(
        ...needs,
        lazy("secondThread"),
        lazy("secrets"),
      ),
  );
  provide(
    "secrets",
    ["files", "projects", "host"],
    (files, projects, host) =>
      new Secrets(files, projects, host.env, lazy("envReader"), lazy("parser"), lazy("windowsText")),
  );
  provide("childEnvironment", ["host"], (host) => new ChildEnvironment(host.env));
  provide(
    "frameworkCli",
    ["optionalWorkspace", "disk", "json", "host", "childEnvironment"],
    async ({ files }, ...needs) => {
      const { FrameworkCli } = await import("../application/framework/framework-cli");
      return new FrameworkCli(files, ...needs, lazy("processes"));
    },
  );
}

function bindReading({ provide, lazy, lazyParts, resolve }: Binder): void {
  provide(
    "context",
    ["projects"],
    async (reader) => new (await import("../application/context/read-context")).ReadContext(reader),
  );
  provide("inspect", ["projects", "context"], async (...needs) => {
    const { InspectContext } = await import("../application/context/inspect-context");
    return new InspectContext(...needs, lazyParts("doctor", "baselines", "graph", "reviewChanges"));
  });
  provide("doctor", ["projects", "cache", "files"], async (...needs) => {
    const { RunDoctor } = await import("../application/doctor/run-doctor");
    return new RunDoctor(...needs, lazy("locks"), lazy("envReader"), lazy("checkTypes"));
  });
  provide(
    "checkTypes",
    ["secrets"],
    async (secrets) => new (await import("../application/doctor/check-types")).CheckTypes(lazy("types"), secrets),
  );
  provide(
    "baselines",
    ["files", "projects", "reports", "journal", "keptFiles", "host"],
    async (...needs) => new (await import("../application/doctor/baselines")).Baselines(...needs, lazy("git")),
  );
  provide("guidelines", ["content", "optionalWorkspace"], async (content, { files }) => {
    const { Guidelines } = await import("../application/knowledge/guidelines");
    const reader = files && (await resolve("projects"));
    return new Guidelines(content, () => reader?.layout());
  });
  provide(
    "explain",
    ["content", "commandHelp"],
    async (...needs) => new (await import("../application/knowledge/explain-command")).ExplainCommand(...needs),
  );
  provide("tools", ["secrets"], async (secrets) => {
    const { ToolCaller } = await import("../application/tools/tool-caller");
    const reading = lazyParts("context", "inspect", "guidelines", "explain", "doctor", "baselines", "graph");
    const changing = lazyParts("workflows", "plan", "apply", "validate", "repairs", "reports");
    return new ToolCaller({ ...reading, ...changing }, secrets, lazy("hasher"));
  });
  provide("resources", [], async () => {
    const { Resources } = await import("../application/tools/resources");
    return new Resources(lazyParts("context", "guidelines", "tools"));
  });
}

function bindSymbolViews({ provide, lazy }: Binder): void {
  provide(
    "forkPoints",
    ["git", "baselines", "files"],
    async (...needs) => new (await import("../application/symbols/fork-points")).ForkPoints(...needs),
  );
  provide(
    "api",
    ["cache"],
    async (cache) => new (await import("../application/symbols/read-api")).ReadApi(cache, lazy("forkPoints")),
  );
  provide("graph", ["cache", "projects"], async (cache, projects) => {
    const { ReadGraph } = await import("../application/symbols/read-graph");
    return new ReadGraph(cache, lazy("forkPoints"), async () => (await projects.startRepoName())());
  });
  provide(
    "reviewChanges",
    ["projects", "files", "forkPoints", "doctor", "api", "differ"],
    async (...needs) => new (await import("../application/symbols/review-changes")).ReviewChanges(...needs),
  );
}

function bindWriting({ provide, lazy }: Binder): void {
  const load = (): Promise<typeof import("./writing")> => import("./writing");
  provide(
    "journal",
    ["files", "json"],
    async (...needs) => new (await import("../application/change/journal")).Journal(...needs),
  );
  provide(
    "writer",
    ["files", "keptFiles", "locks", "journal", "differ", "host"],
    async (...needs) => new (await import("../application/change/change-writer")).ChangeWriter(...needs),
  );
  provide(
    "reports",
    ["files", "json", "hasher", "secrets", "host"],
    async (...needs) => new (await load()).ReportStore(...needs),
  );
  provide("workflows", [], async () => new (await load()).BrowseWorkflows());
  provide(
    "maker",
    ["projects", "writer", "journal", "hasher", "host"],
    async (...needs) => new (await import("../application/change/change-maker")).ChangeMaker(...needs, lazy("types")),
  );
  provide("workflowInputs", ["projects", "secrets"], async (...needs) => new (await load()).WorkflowInputs(...needs));
  provide(
    "plan",
    ["workflowInputs", "maker", "reports"],
    async (...needs) => new (await load()).PlanWorkflow(...needs),
  );
  provide(
    "apply",
    ["workflowInputs", "maker", "reports"],
    async (...needs) => new (await load()).ApplyWorkflow(...needs),
  );
  provide(
    "frameworkChecks",
    ["frameworkCli", "secrets", "root"],
    async (...needs) => new (await load()).FrameworkChecks(...needs),
  );
  provide(
    "validate",
    ["projects", "doctor", "baselines", "frameworkChecks", "writer", "reports"],
    async (...needs) => new (await load()).ValidateChange(...needs),
  );
  provide(
    "repairRunner",
    ["projects", "maker", "writer", "frameworkChecks", "reports", "host", "files"],
    async (...needs) => new (await load()).RepairRunner(...needs),
  );
  provide(
    "repairs",
    ["projects", "repairRunner", "frameworkCli"],
    async (...needs) => new (await load()).Repairs(...needs, lazy("installGuides"), lazy("doctor")),
  );
  provide(
    "installGuides",
    ["projects", "files", "repairRunner", "frameworkCli"],
    async (...needs) => new (await load()).InstallGuides(...needs),
  );
  provide(
    "installMcp",
    ["files", "maker", "editors", "host", "secrets"],
    async (...needs) => new (await load()).InstallMcp(...needs),
  );
}

export function bindUseCases(binder: Binder): void {
  bindWorkspace(binder);
  bindReading(binder);
  bindSymbolViews(binder);
  bindWriting(binder);
}
