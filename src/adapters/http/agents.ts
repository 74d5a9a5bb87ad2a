import type { Agent } from "node:http";

// Node unrefs a socket while it is idle. The timeout closes it before a server or a NAT is likely to forget it.
const KEEP_ALIVE = { keepAlive: true, timeout: 30_000 };

/** HTTP, TLS and the proxy libraries load only when they are needed. */
export async function createAgent(secure: boolean, proxy: URL | undefined): Promise<Agent> {
  if (!proxy) return new (process.getBuiltinModule(secure ? "node:https" : "node:http").Agent)(KEEP_ALIVE);
  if (proxy.protocol.startsWith("socks"))
    return new (await import("socks-proxy-agent")).SocksProxyAgent(proxy, KEEP_ALIVE);
  if (secure) return new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, KEEP_ALIVE);
  return new (await import("http-proxy-agent")).HttpProxyAgent(proxy, KEEP_ALIVE);
}
