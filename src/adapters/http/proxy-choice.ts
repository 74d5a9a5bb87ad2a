import { BlockList, isIP } from "node:net";
import type { Environment } from "../../application/ports/processes";
import { Failure } from "../../domain/failure";

function variable(env: Environment, name: string): string | undefined {
  return env[name]?.trim() || env[name.toUpperCase()]?.trim() || undefined;
}

function inRange(host: string, range: string): boolean {
  const [base = "", bits = ""] = range.split("/");
  const version = isIP(base);
  if (version === 0 || isIP(host) !== version || !/^\d+$/.test(bits) || Number(bits) > (version === 4 ? 32 : 128))
    return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(base, Number(bits), family);
  return list.check(host, family);
}

/** An entry of `NO_PROXY` is `*`, a CIDR range, or a host with its subdomains and an optional port. */
function exempts(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$|\.$/g, "");
  if (entry === "*" || entry === host) return true;
  if (entry.includes("/")) return inRange(host, entry);
  const [, name = entry, port] = /^(.+):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const domain = name.replace(/^\*?\.|^\[|\]$/g, "");
  return host === domain || host.endsWith(`.${domain}`);
}

/** Chooses from `env` alone: the libraries for this read `process.env`, where Bun puts the workspace's `.env`. */
export function proxyFor(url: URL, env: Environment): URL | undefined {
  const name = [`${url.protocol.slice(0, -1)}_proxy`, "all_proxy"].find((each) => variable(env, each));
  if (!name) return undefined;
  const exceptions =
    variable(env, "no_proxy")
      ?.toLowerCase()
      .split(/[\s,]+/) ?? [];
  if (exceptions.some((entry) => entry && exempts(entry, url))) return undefined;
  const value = variable(env, name) ?? "";
  const address = value.includes("://") ? value : `http://${value}`;
  if (/^(https?|socks(4a?|5h?)?):/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new Failure("proxy-invalid", `${name.toUpperCase()} is not the address of an HTTP or SOCKS proxy.`, {
    next: "Set it to an address such as http://proxy.example:3128, or unset it.",
  });
}
