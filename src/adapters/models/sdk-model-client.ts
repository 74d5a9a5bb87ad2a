import { withOwnSignal } from "../../application/own-signal";
import type { ModelClient, ModelRequest } from "../../application/ports/model-client";
import type { ModelApi } from "../../domain/agent/model";
import type { AssistantMessage } from "../../domain/agent/transcript";
import type { ApiAdapter } from "./api-adapter";
import { classifyFailure } from "./classify-failure";
import { OutputLimitFailure, PlanLimits, withOutputTokens } from "./plan-limits";
import { ReplyDraft } from "./reply-draft";

const ADAPTERS: Record<ModelApi, () => Promise<new (fetch: typeof globalThis.fetch) => ApiAdapter>> = {
  "openai-completions": async () => (await import("./chat/chat-adapter")).ChatAdapter,
  "openai-responses": async () => (await import("./responses/responses-adapter")).ResponsesAdapter,
  "anthropic-messages": async () => (await import("./messages/messages-adapter")).MessagesAdapter,
};

/** Long enough for a model that thinks in silence, or a local one that reads a long prompt. */
const STALL_MS = 300_000;

export class SdkModelClient implements ModelClient {
  private readonly adapters = new Map<ModelApi, Promise<ApiAdapter>>();
  private readonly planLimits = new PlanLimits();
  private readonly fetch: typeof globalThis.fetch;

  constructor(fetch: typeof globalThis.fetch, stallMs = STALL_MS) {
    // Only `fetch` can tell silence: the SDKs swallow the pings by which a busy provider shows that it is still there.
    this.fetch = (input, init) => fetch(input, { ...init, timeout: stallMs } as RequestInit);
  }

  /** An abort rejects with the signal's reason. Messages are cached by identity: change one by copying it. */
  async complete(request: ModelRequest): Promise<AssistantMessage> {
    try {
      return await this.send(this.planLimits.fit(request));
    } catch (error) {
      if (!(error instanceof OutputLimitFailure)) throw error;
      this.planLimits.learn(request, error);
      return this.send(withOutputTokens(request, error.allowedTokens));
    }
  }

  private async send(request: ModelRequest): Promise<AssistantMessage> {
    const adapter = await this.adapterFor(request.model.api);
    const draft = new ReplyDraft(request);
    try {
      await withOwnSignal(request.signal, (signal) => adapter.stream({ ...request, signal }, draft));
    } catch (error) {
      request.signal.throwIfAborted();
      // An error after the reply has ended costs only its token count, so the reply is kept.
      if (!draft.ending) throw classifyFailure(error, request.model);
    }
    request.signal.throwIfAborted();
    return draft.finish();
  }

  private adapterFor(api: ModelApi): Promise<ApiAdapter> {
    const adapter = this.adapters.get(api) ?? ADAPTERS[api]().then((Adapter) => new Adapter(this.fetch));
    this.adapters.set(api, adapter);
    return adapter;
  }
}
