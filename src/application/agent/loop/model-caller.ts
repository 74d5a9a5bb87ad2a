import { ModelFailure } from "../../../domain/agent/model";
import { type AssistantMessage, textOf, toolCallsOf } from "../../../domain/agent/transcript";
import type { Host } from "../../ports/host";
import type { ModelClient, ModelRequest } from "../../ports/model-client";
import type { Secrets } from "../../secrets/secrets";
import type { Emit } from "../event-stream";

const RETRIES = 3;
const FIRST_DELAY_MS = 1000;
/** A provider that asks for a longer wait is out of quota, and the user should hear of it now. */
const LONGEST_WAIT_MS = 60_000;

type Request = Omit<ModelRequest, "onDelta">;

/** A reply that hit the output limit counts as truncated, and not as empty. */
function isEmpty(reply: AssistantMessage): boolean {
  return reply.stopReason !== "length" && textOf(reply).trim() === "" && toolCallsOf(reply).length === 0;
}

/** Gets one reply from a model. It tries again after a retryable failure, and once after an empty reply. */
export class ModelCaller {
  constructor(
    private readonly models: ModelClient,
    private readonly secrets: Secrets,
    private readonly host: Host,
  ) {}

  /** With a `turnId`, the reply's text is emitted as it streams. */
  async call(request: Request, emit: Emit, turnId?: string): Promise<AssistantMessage> {
    let wasEmpty = false;
    for (let attempt = 1; ; attempt++) {
      try {
        const reply = await this.stream(request, emit, turnId);
        if (!isEmpty(reply)) return reply;
        const kind = wasEmpty ? "permanent" : "retryable";
        wasEmpty = true;
        throw new ModelFailure(kind, `${request.model.name} answered with no text and no tool call.`);
      } catch (error) {
        if (!(error instanceof ModelFailure) || error.kind !== "retryable" || attempt > RETRIES) throw error;
        const delayMs = error.retryAfterMs ?? FIRST_DELAY_MS * 2 ** (attempt - 1);
        if (delayMs > LONGEST_WAIT_MS)
          throw new ModelFailure(
            "permanent",
            `${error.message} The provider asks to wait ${Math.ceil(delayMs / 60_000)} minutes.`,
          );
        emit({ type: "retry", attempt, maxAttempts: RETRIES, delayMs, message: error.message });
        await this.host.sleep(delayMs, request.signal);
        request.signal.throwIfAborted();
      }
    }
  }

  /** Masks across chunks, since a secret may be split between two. */
  private async stream(request: Request, emit: Emit, turnId?: string): Promise<AssistantMessage> {
    const masks = { text: this.secrets.known.stream(), thinking: this.secrets.known.stream() };
    const show: ModelRequest["onDelta"] = (kind, text) => {
      if (turnId && text !== "") emit({ type: `${kind}_delta`, turnId, text });
    };
    const reply = await this.models
      .complete({
        ...request,
        onDelta(kind, text) {
          if (kind === "text") show("thinking", masks.thinking.end());
          show(kind, masks[kind].push(text));
        },
      })
      .catch((error: unknown) => Promise.reject(this.secrets.known.shortened(error)));
    for (const kind of ["thinking", "text"] as const) show(kind, masks[kind].end());
    return reply;
  }
}
