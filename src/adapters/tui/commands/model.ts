import { EFFORTS } from "../../../domain/agent/model";
import { Failure } from "../../../domain/failure";
import { suggest } from "../../../domain/text/near-matches";
import type { AgentLink } from "../agent-link";
import type { DialogStack } from "../dialog-stack";
import type { ChatCommand } from "./command";
import { logIn } from "./login";

const nameOf = (model?: { provider: string; id: string }): string => `${model?.provider}/${model?.id}`;

/** The commands that choose the model and how it works. `send` sends a message. */
export function modelCommands(link: AgentLink, dialogs: DialogStack, send: (text: string) => void): ChatCommand[] {
  async function pickName(title: string, names: readonly string[], current?: string): Promise<string | undefined> {
    const choices = names.map((label) => ({ label, detail: label === current ? "current" : undefined }));
    return (await dialogs.pick(title, choices, names.indexOf(current ?? "")))?.label;
  }

  async function model(given: string): Promise<string | undefined> {
    const names = link.agent.lookups.models().map(nameOf);
    if (!given && names.length === 0) return "No model has a key. /login stores one; or name a local model.";
    const name = given || (await pickName("Model", names, nameOf(link.info?.model)));
    if (!name) return undefined;
    link.agent.setModel(name, { remember: true });
    return `The model is ${nameOf(link.info?.model)}.`;
  }

  async function effort(given: string): Promise<string | undefined> {
    const name = given || (await pickName("Reasoning effort", EFFORTS, link.info?.effort));
    if (!name) return undefined;
    const level = EFFORTS.find((known) => known === name);
    if (!level) throw new Failure("effort-unknown", `There is no effort "${name}".`, { next: suggest(name, EFFORTS) });
    link.agent.setEffort(level, { remember: true });
    return `The effort is ${level}.`;
  }

  async function plan(task: string): Promise<string | undefined> {
    const isOn = task !== "" || !link.info?.planMode;
    const switched = link.agent.setPlanMode(isOn);
    if (task !== "") send(task);
    await switched;
    if (task !== "") return undefined;
    return isOn ? "Plan mode is on. The model reads and plans, and changes nothing." : "Plan mode is off.";
  }

  return [
    { name: "plan", argument: "[task]", summary: "Switch plan mode, or plan a task", run: plan },
    { name: "model", argument: "[provider/id]", summary: "Choose the model", run: model },
    { name: "effort", argument: "[level]", summary: "Choose how hard the model reasons", run: effort },
    {
      name: "login",
      argument: "[provider]",
      summary: "Store a provider's key",
      run: (given) => logIn(link, dialogs, given),
    },
  ];
}
