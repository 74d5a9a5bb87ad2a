// Sends one prompt to `akan code --rpc`, and asks on the terminal before each write: node host.mjs "<prompt>"
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const agent = spawn("akan-kit", ["code", "--rpc", "--profile", "web"], { stdio: ["pipe", "pipe", "inherit"] });
const typed = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const ask = async (text) => {
  console.log(text);
  return (await typed.next()).value ?? "";
};
let lastId = 0;
const send = (command) => agent.stdin.write(`${JSON.stringify({ id: String(++lastId), command })}\n`);

send({ type: "prompt", message: process.argv[2] });
for await (const line of createInterface({ input: agent.stdout })) {
  const { event, error } = JSON.parse(line);
  if (error || event?.type === "error") console.error(error ?? event.message);
  if (event?.type === "text_delta") process.stdout.write(event.text);
  if (event?.type === "approval") {
    const approved = (await ask(`${event.request.diff}Apply? (y/n)`)) === "y";
    send({ type: "approve", approvalId: event.request.approvalId, approved });
  }
  if (event?.type === "question") {
    const { questionId, prompt } = event.question;
    send({ type: "answer", questionId, answer: { text: await ask(prompt) } });
  }
  // A turn that waits for an answer is followed by `idle` too.
  if (error || (event?.type === "idle" && event.run?.stopReason !== "awaiting")) agent.stdin.end();
}
process.exit();
