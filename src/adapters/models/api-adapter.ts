import type { ModelRequest } from "../../application/ports/model-client";
import type { ReplyDraft } from "./reply-draft";

/** Speaks one API: sends the request, and writes what streams back into the draft. */
export interface ApiAdapter {
  stream(request: ModelRequest, draft: ReplyDraft): Promise<void>;
}
