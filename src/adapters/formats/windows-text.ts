import { decodeBuffer } from "encoding-sniffer";
import type { WindowsText } from "../../application/ports/formats";

const BOM_BYTES = 3;

/** Node's own `euc-kr` decoder lacks the syllables that CP949 adds, such as 똠. */
export const windowsText: WindowsText = {
  decode: (base64) => decodeBuffer(Buffer.from(base64, "base64"), { maxBytes: BOM_BYTES, defaultEncoding: "euc-kr" }),
};
