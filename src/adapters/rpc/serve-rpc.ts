import type { Readable } from "node:stream";
import type { Agent } from "../../application/agent/agent";
import { describeError } from "../../domain/failure";
import { isObject, parseJson, stringAt } from "../../domain/json";
import { formatBytes, LIMITS } from "../../domain/limits";
import { runCommand } from "./commands";
import { LineSplitter } from "./line-splitter";

export interface RpcStreams {
  input: Readable;
  /** Writes one frame as one line. */
  send(frame: object): void;
  /** Masks the secrets in a reply. */
  mask<T>(value: T): T;
}

/** Serves until `shutdown` or the end of the input. The agent orders its own work, so every command is read at once. */
export async function serveRpc(agent: Agent, { input, send, mask }: RpcStreams): Promise<number> {
  const complain = (message: string): void =>
    send({ type: "event", event: { type: "error", message, fatal: false, seq: -1 } });
  const replies = new Set<Promise<void>>();
  agent.subscribe((event) => send({ type: "event", event }));
  await agent.start();
  await new Promise<void>((stop) => {
    let isStopping = false;
    const reply = async (id: unknown, command: unknown): Promise<void> => {
      try {
        const result = runCommand(agent, command);
        // A ready answer goes out now, so that it keeps its place among the events.
        send({ type: "reply", id, ok: true, data: mask(result instanceof Promise ? await result : result) });
      } catch (error) {
        send({ type: "reply", id, ok: false, error: mask(describeError(error)) });
      }
    };
    const onLine = (line: string): void => {
      if (isStopping) return;
      const frame = parseJson(line);
      if (!isObject(frame) || (typeof frame.id !== "string" && typeof frame.id !== "number")) {
        complain(frame === undefined ? "The line is not JSON." : 'A request is {"id": "…", "command": {"type": "…"}}.');
        return;
      }
      const replying = reply(frame.id, frame.command).finally(() => replies.delete(replying));
      replies.add(replying);
      isStopping = stringAt(frame.command, "type") === "shutdown";
      if (isStopping) stop();
    };
    const lines = new LineSplitter(LIMITS.frameBytes, onLine, () =>
      complain(`A frame is past the limit of ${formatBytes(LIMITS.frameBytes)}, and was dropped.`),
    );
    input.on("data", (chunk: Buffer) => lines.push(chunk));
    input.on("error", () => stop());
    input.on("end", () => {
      lines.flush();
      stop();
    });
  });
  await agent.close();
  await Promise.all(replies);
  return 0;
}
