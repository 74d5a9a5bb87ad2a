import { ModelFailure } from "../../../domain/agent/model";
import type { AssistantMessage } from "../../../domain/agent/transcript";
import type { ModelRequest } from "../../ports/model-client";
import type { Emit } from "../event-stream";
import type { AgentServices } from "../services";

const RETRIES = 3;
const FIRST_DELAY_MS = 1000;
/** A provider that asks for a longer wait is out of quota, and the user should hear of it now. */
const LONGEST_WAIT_MS = 60_000;

type Delta = ModelRequest["onDelta"];

/** One reply, with retryable failures retried and its text masked as it streams. */
export async function callModel(
  { models, secrets, host }: AgentServices,
  request: ModelRequest,
  emit: Emit,
): Promise<AssistantMessage> {
  for (let attempt = 1; ; attempt++) {
    const streams = { text: secrets.known.stream(), thinking: secrets.known.stream() };
    const pass: Delta = (kind, text) => text !== "" && request.onDelta(kind, text);
    const onDelta: Delta = (kind, text) => {
      if (kind === "text") pass("thinking", streams.thinking.end());
      pass(kind, streams[kind].push(text));
    };
    try {
      const reply = await models.complete({ ...request, onDelta });
      for (const kind of ["thinking", "text"] as const) pass(kind, streams[kind].end());
      return reply;
    } catch (error) {
      if (!(error instanceof ModelFailure) || error.kind !== "retryable" || attempt > RETRIES) throw error;
      const delayMs = error.retryAfterMs ?? FIRST_DELAY_MS * 2 ** (attempt - 1);
      if (delayMs > LONGEST_WAIT_MS)
        throw new ModelFailure(
          "permanent",
          `${error.message} The provider asks to wait ${Math.ceil(delayMs / 60_000)} minutes.`,
        );
      emit({ type: "retry", attempt, maxAttempts: RETRIES, delayMs, message: error.message });
      await host.sleep(delayMs, request.signal);
      request.signal.throwIfAborted();
    }
  }
}
