import type { Agent } from "../../application/agent/agent";
import type { PromptSummary, StopReason } from "../../domain/agent/events";
import type { Terminal } from "./terminal";
import { PlainAgentView } from "./views/agent-plain";

const EXIT_CODES: Record<StopReason, number> = {
  done: 0,
  error: 1,
  truncated: 1,
  maxTurns: 1,
  awaiting: 3,
  aborted: 130,
};
const YES = /^(y|yes|예|네|승인)[.!]?$/i;
const ALWAYS = /^(always|항상)[.!]?$/i;
const NO = /^(n|no|아니[오요]|거부)[.!]?$/i;

interface TypedPrompt {
  text: string;
  piped?: string;
}

/**
 * If a resumed conversation waits on a question, the prompt answers it.
 * If it waits on an approval, only a plain yes, no or always does.
 */
function send(agent: Agent, { text, piped }: TypedPrompt): void {
  const { pending } = agent.state();
  const word = text.trim().normalize();
  const isVerdict = YES.test(word) || NO.test(word);
  if (piped !== undefined) agent.prompt(text, { attachments: [{ name: "standard input", text: piped }] });
  else if (pending && "question" in pending) agent.answer(pending.question.questionId, { text });
  else if (pending && ALWAYS.test(word)) agent.approve(pending.approval.approvalId, true, true);
  else if (pending && isVerdict) agent.approve(pending.approval.approvalId, YES.test(word));
  else agent.prompt(text);
}

export async function runOnce(
  agent: Agent,
  prompt: TypedPrompt,
  terminal: Terminal,
  view: { json: boolean; thinking: boolean },
): Promise<number> {
  const plain = new PlainAgentView(terminal, view.thinking);
  let run: PromptSummary | undefined;
  agent.subscribe((event) => {
    if (event.type === "idle") run = event.run;
    if (view.json) terminal.json(event, 0);
    else plain.show(event);
  });
  // The first Ctrl+C ends the turn in good order, and a second ends the process.
  const forced = process.listeners("SIGINT");
  process.removeAllListeners("SIGINT").once("SIGINT", () => {
    for (const listener of forced) process.on("SIGINT", listener);
    agent.abort();
  });
  try {
    await agent.start();
    send(agent, prompt);
    await agent.idle();
  } finally {
    await agent.close();
  }
  const { stopReason = "done", newErrors = 0, unchecked } = run ?? {};
  const { sessionId, planMode } = agent.state().info;
  const line = `akan code --resume ${sessionId}`;
  if (stopReason === "done" && planMode && agent.isStored)
    terminal.err(`To carry out the plan:\n${line} --no-plan "Go ahead"`);
  if (stopReason !== "done" && agent.isStored) {
    terminal.err(
      stopReason === "awaiting"
        ? `To answer, open it, or add your answer as the prompt:\n${line}`
        : `To go on:\n${line}`,
    );
  }
  return stopReason === "done" && (newErrors > 0 || unchecked) ? 1 : EXIT_CODES[stopReason];
}
