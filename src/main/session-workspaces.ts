import type { OpenWorkspace } from "../adapters/acp/sessions";
import type { Host } from "../application/ports/host";
import { createServices } from "./container";
import type { Resolve } from "./services";

/** Gives each workspace one set of services, so that its sessions share their locks, caches and known secrets. */
export function workspaceOpener(host: Host): OpenWorkspace {
  const byRoot = new Map<string, Resolve>();
  return async (cwd) => {
    const fresh = createServices({ host: { ...host, cwd } });
    const root = await fresh("root");
    const use = byRoot.get(root) ?? fresh;
    byRoot.set(root, use);
    const [starter, secrets] = await Promise.all([use("agent"), use("secrets")]);
    return { starter, mask: (text) => secrets.known.text(text) };
  };
}
