import { Failure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";

const TEXT_TYPE = /^text\/|[/+](json|xml|yaml|toml)$|\/(x-)?(javascript|ecmascript|typescript|ndjson|yaml|sh|sql)$/;
const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/;
const UNSTATED_TYPE = /^(application\/octet-stream)?$/;
const HTML_START = /^\s*<(!doctype html|html)/i;
const BYTE_ORDER_MARKS: Record<string, string> = {
  "utf-8": "\xef\xbb\xbf",
  "utf-16le": "\xff\xfe",
  "utf-16be": "\xfe\xff",
};
/** Browsers read 1,024 bytes, but many pages state their charset later than that. */
const SNIFFED_BYTES = 8192;

/** Counts bytes as they arrive, already decompressed, so a small archive of a huge page is stopped too. */
export async function readLimited(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > LIMITS.pageBytes) {
      throw new Failure("web-too-large", `The page is larger than the limit of ${formatBytes(LIMITS.pageBytes)}.`, {
        next: "Look for a smaller page that holds what you need.",
      });
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function notText(type: string): Failure {
  return new Failure("web-not-text", `The address holds ${type || "binary data"}, and only text can be fetched.`, {
    next: "Look for an HTML or plain-text version.",
  });
}

/** Undefined for a label that names no encoding, which is then passed over as a browser does. */
function decoderFor(label: string | undefined): InstanceType<typeof TextDecoder> | undefined {
  try {
    return label ? new TextDecoder(label.replace(/^(cp|ms)949$/i, "euc-kr")) : undefined;
  } catch {
    return undefined;
  }
}

function decode(bytes: Buffer, contentType: string, isMarkup: boolean): string {
  const start = bytes.toString("latin1", 0, SNIFFED_BYTES);
  const labels = [
    Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => start.startsWith(mark))?.[0],
    /charset\s*=\s*["']?([\w-]+)/i.exec(contentType)?.[1],
    isMarkup ? /<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?(?!utf-16)([\w-]+)/i.exec(start)?.[1] : undefined,
  ];
  return (labels.map(decoderFor).find(Boolean) ?? new TextDecoder()).decode(bytes);
}

export async function readText(response: Response): Promise<{ text: string; isHtml: boolean }> {
  const contentType = response.headers.get("content-type") ?? "";
  const type = contentType
    .replace(/[;,].*/, "")
    .trim()
    .toLowerCase();
  if (!TEXT_TYPE.test(type) && !UNSTATED_TYPE.test(type)) throw notText(type);
  const bytes = await readLimited(response);
  const isHtml = HTML_TYPE.test(type) || (UNSTATED_TYPE.test(type) && HTML_START.test(bytes.toString("utf8", 0, 256)));
  const text = decode(bytes, contentType, isHtml || type.endsWith("xml"));
  if (text.includes("\0") && !isHtml) throw notText("");
  return { text, isHtml };
}
