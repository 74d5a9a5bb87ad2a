// Runs an agent against the scripted model.
import assert from "node:assert";
import type { ModelServer, SeenRequest } from "../test/support/model-server";
import { type Launch, run, serve } from "./programs";

export const REPLY = "Finished.";

/** A tool call, and what its result must hold. */
export interface Call {
  name: string;
  args: object;
  expected: RegExp;
}

/** It changes nothing, and shows that it ran in a sandbox, whose first process is not the machine's. */
const COMMAND = "cat /proc/1/comm";
export const BASH: Call = { name: "bash", args: { command: COMMAND }, expected: /bwrap/ };
export const CODEX_BASH: Call = { name: "exec_command", args: { cmd: COMMAND, login: false }, expected: /bwrap|codex/ };

/** Scripts the calls, then a reply. A step lasts from the server's answer to the arrival of the next request. */
function script(model: ModelServer, calls: Call[]) {
  const seen = { firstAt: 0, bytes: 0, steps: [] as number[] };
  let answeredAt = 0;
  const answer = (at: number) => (request: SeenRequest) => {
    const { receivedAt, last, raw } = request;
    if (at === 0) Object.assign(seen, { firstAt: receivedAt, bytes: Buffer.byteLength(raw) });
    else {
      assert(calls[at - 1].expected.test(last), `${calls[at - 1].name} gave: ${last.slice(0, 500)}`);
      seen.steps.push(receivedAt - answeredAt);
    }
    model.requests.length = 0;
    answeredAt = performance.now();
    return at < calls.length ? { calls: [calls[at]] } : REPLY;
  };
  model.script(...Array.from({ length: calls.length + 1 }, (_, at) => answer(at)));
  return { seen, answeredAt: () => answeredAt };
}

/** One prompt in a new process. */
export async function converse(model: ModelServer, launch: Launch, calls: Call[] = []) {
  const { seen } = script(model, calls);
  const { ms, startedAt, peak, stdout } = await run(launch, /Finished\./);
  return { ...seen, first: seen.firstAt - startedAt, whole: ms, peak, stdout };
}

/** `akan code --rpc`, which stays warm between prompts. */
export function keepAgent(model: ModelServer, launch: Launch) {
  const host = serve({ ...launch, args: [...launch.args, "code", "--rpc"], env: model.env("deepseek") });
  return {
    close: host.close,
    /** `check` lasts from the model's last reply until the agent is idle. */
    async prompt(calls: Call[], changedFiles: number) {
      const { seen, answeredAt } = script(model, calls);
      const startedAt = performance.now();
      const notices: string[] = [];
      host.send({ id: "prompt", command: { type: "prompt", message: "Go." } });
      const { event } = await host.until(({ event }) => {
        if (event?.type === "notice") notices.push(event.message);
        return event?.type === "idle";
      });
      const endedAt = performance.now();
      const outcome = [event.run.stopReason, event.run.changedFiles.length];
      assert.deepEqual(outcome, ["done", changedFiles], [...notices, ...model.rejections].join("\n"));
      return { steps: seen.steps, whole: endedAt - startedAt, check: endedAt - answeredAt(), notices };
    },
  };
}
