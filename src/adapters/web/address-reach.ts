import { BlockList, isIP } from "node:net";

/** `forbidden` addresses hand out a machine's credentials to whoever asks. */
export type AddressKind = "public" | "private" | "forbidden";

const ipVersionOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 4 ? "ipv4" : "ipv6");

/** A `BlockList` matches the IPv4-mapped form of a range by itself, but not the NAT64 form. */
function listOf(ranges: readonly string[]): BlockList {
  const list = new BlockList();
  for (const range of ranges) {
    const [base = "", bits] = range.split("/");
    list.addSubnet(base, Number(bits), ipVersionOf(base));
    if (isIP(base) === 4) list.addSubnet(`64:ff9b::${base}`, 96 + Number(bits), "ipv6");
  }
  return list;
}

const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"];
// Alibaba, Oracle, Azure, then AWS and Google over IPv6. The other clouds use link-local addresses.
const METADATA = ["100.100.100.200/32", "192.0.0.192/32", "168.63.129.16/32", "fd00:ec2::/32", "fd20:ce::254/128"];
const METADATA_NAMES = new Set(["metadata", "metadata.google.internal", "metadata.goog", "instance-data"]);
const FORBIDDEN = listOf([...LINK_LOCAL, ...METADATA]);
const PRIVATE = listOf([
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "::/127",
  "fc00::/7",
]);
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|internal|home\.arpa)$/;

export function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}

/** Takes an address or a name. A name is judged by its spelling alone. */
export function reachOf(host: string): AddressKind {
  if (!isIP(host)) return METADATA_NAMES.has(host) ? "forbidden" : PRIVATE_NAME.test(host) ? "private" : "public";
  const [address = host] = host.split("%");
  if (FORBIDDEN.check(address, ipVersionOf(address))) return "forbidden";
  return PRIVATE.check(address, ipVersionOf(address)) ? "private" : "public";
}

/** A name is as restricted as the most restricted of its addresses. */
export function narrowestReach(hosts: readonly string[]): AddressKind {
  const reaches = hosts.map(reachOf);
  return (["forbidden", "private"] as const).find((reach) => reaches.includes(reach)) ?? "public";
}
