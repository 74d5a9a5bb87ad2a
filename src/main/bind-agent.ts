import type { Binder } from "./services";

export function bindAgent(binder: Binder): void {
  const { provide, lazy } = binder;
  const load = (): Promise<typeof import("./agent-scope")> => import("./agent-scope");
  provide("fetch", ["host"], async (host) => (await import("../adapters/http/node-fetch")).createFetch(host.env));
  provide(
    "models",
    ["fetch"],
    async (fetch) => new (await import("../adapters/models/sdk-model-client")).SdkModelClient(fetch),
  );
  provide("web", ["fetch"], async (fetch) => new (await import("../adapters/web/http-web")).HttpWeb(fetch));
  provide("mcpClient", ["host", "fetch"], async (host, fetch) => {
    const [{ SdkMcpClient }, { startPiped }] = await Promise.all([
      import("../adapters/mcp-client/sdk-mcp-client"),
      import("../adapters/process/piped-program"),
    ]);
    return new SdkMcpClient(host.version, fetch, startPiped);
  });
  provide(
    "search",
    ["root"],
    async (root) => new (await import("../adapters/search/ripgrep-search")).RipgrepSearch(root),
  );
  provide("sandbox", ["root", "host", "processes"], async (root, host, processes) => {
    const [{ SystemSandbox }, { startPiped }, { findProgram }, { removeAfterExit }] = await Promise.all([
      import("../adapters/sandbox/system-sandbox"),
      import("../adapters/process/piped-program"),
      import("../adapters/process/find-program"),
      import("../adapters/process/process-groups"),
    ]);
    return new SystemSandbox(root, host, { ...processes, startPiped, removeAfterExit, find: findProgram });
  });
  provide("shellParser", [], async () => (await import("../adapters/shell/unbash-parser")).unbashParser);
  provide("yaml", [], async () => (await import("../adapters/formats/yaml-reader")).yamlReader);
  provide(
    "conversations",
    ["files", "locks"],
    async (...needs) =>
      new (await import("../adapters/conversations/file-conversation-store")).FileConversationStore(...needs),
  );
  provide("home", ["disk", "host"], (disk, { env, homeFolder }) =>
    disk.at(env.AKAN_CODE_HOME || `${homeFolder}/.akan/code`),
  );
  provide(
    "modelSettings",
    ["host", "files", "home", "json", "secrets", "childEnvironment"],
    async (...needs) => new (await load()).ModelSettingsReader(...needs, lazy("envReader")),
  );
  provide("workTrees", ["host"], async (host) => new (await load()).WorkTreeReader(lazy("git"), host));
  provide("preferences", ["home", "json"], async (...needs) => new (await load()).Preferences(...needs));
  provide(
    "agent",
    ["content", "host", "files", "home", "projects", "modelSettings", "secrets", "preferences", "workTrees"],
    async (content, ...needs) => {
      const { StartAgent, BriefingReader, assembleAgent } = await load();
      const [, files, home] = needs;
      return new StartAgent(
        ...needs,
        lazy("conversations"),
        (policy) => new BriefingReader(files, home, content, lazy("yaml"), policy),
        (scope) => assembleAgent(binder, scope),
      );
    },
  );
}
