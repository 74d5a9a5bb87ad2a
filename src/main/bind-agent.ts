import type { Binder } from "./services";

export function bindAgent({ provide, lazy, resolve }: Binder): void {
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
  provide("shellParser", [], async () => (await import("../adapters/shell/unbash-parser")).unbashParser);
  provide("yaml", [], async () => (await import("../adapters/formats/yaml-reader")).yamlReader);
  provide(
    "conversations",
    ["files", "locks"],
    async (...needs) =>
      new (await import("../adapters/conversations/file-conversation-store")).FileConversationStore(...needs),
  );
  provide(
    "agent",
    ["host", "disk", "files", "content", "json", "reader", "secrets", "childEnvironment", "models"],
    async (host, disk, files, content, json, reader, secrets, childEnvironment, models) =>
      new (await import("../application/agent/start-agent")).StartAgent({
        ...{ host, files, content, json, reader, secrets, childEnvironment, models },
        home: disk.at(host.env.AKAN_CODE_HOME || `${host.homeFolder}/.akan/code`),
        use: resolve,
        conversations: lazy("conversations"),
        writer: lazy("writer"),
        journal: lazy("journal"),
        processes: lazy("processes"),
        search: lazy("search"),
        shellParser: lazy("shellParser"),
        web: lazy("web"),
        mcpClient: lazy("mcpClient"),
        hasher: lazy("hasher"),
        envReader: lazy("envReader"),
        yaml: lazy("yaml"),
      }),
  );
}
