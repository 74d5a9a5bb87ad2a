import { decodeBuffer } from "encoding-sniffer";
import { Failure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";

const TEXT_TYPE = /^text\/|[/+](json|xml|yaml|toml)$|\/(x-)?(javascript|ecmascript|typescript|ndjson|yaml|sh|sql)$/;
const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/;
const UNSTATED_TYPE = /^(application\/octet-stream)?$/;
const HTML_START = /^\s*<(!doctype html|html)/i;
const BOM_BYTES = 3;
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

export async function readText(response: Response): Promise<{ text: string; isHtml: boolean }> {
  const contentType = response.headers.get("content-type") ?? "";
  const type = contentType
    .replace(/[;,].*/, "")
    .trim()
    .toLowerCase();
  if (!TEXT_TYPE.test(type) && !UNSTATED_TYPE.test(type)) throw notText(type);
  const bytes = await readLimited(response);
  const isHtml = HTML_TYPE.test(type) || (UNSTATED_TYPE.test(type) && HTML_START.test(bytes.toString("utf8", 0, 256)));
  const text = decodeBuffer(bytes, {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w-]+)/i.exec(contentType)?.[1],
    // A meta tag in plain text is only an example of one.
    maxBytes: isHtml || type.endsWith("xml") ? SNIFFED_BYTES : BOM_BYTES,
    defaultEncoding: "utf-8",
  });
  if (text.includes("\0") && !isHtml) throw notText("");
  return { text, isHtml };
}
