import type { AgentLink } from "../agent-link";
import { listBlock } from "../blocks/messages";
import type { Transcript } from "../transcript";
import type { Command } from "./command";

function firstSentence(text: string): string {
  return text.trim().split(/(?<=\.)\s|\n/)[0] ?? "";
}

/** The commands about what the model can use: tools, skills and background jobs. */
export function toolCommands(link: AgentLink, transcript: Transcript): Command[] {
  function tools(): void {
    const rows = link.agent.lookups.tools().map(({ name, description }) => [name, firstSentence(description)] as const);
    transcript.present(listBlock("Tools", rows));
  }

  function skills(): void {
    const rows = link.agent.lookups.skills().map(({ name, description }) => [`/skill:${name}`, description] as const);
    transcript.present(listBlock("Skills", rows));
  }

  return [
    { name: "tools", summary: "List the model's tools", run: tools },
    { name: "skills", summary: "List the skills; /skill:<name> uses one", run: skills },
  ];
}
