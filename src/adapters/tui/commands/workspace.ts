import { count } from "../../../domain/text/words";
import type { AgentLink } from "../agent-link";
import { diffBlock, readDiff } from "../blocks/diff";
import { findingsBlock } from "../blocks/messages";
import type { Transcript } from "../transcript";
import type { ChatCommand } from "./command";

/** The commands about the workspace's files. */
export function workspaceCommands(link: AgentLink, transcript: Transcript): ChatCommand[] {
  async function diff(): Promise<string | undefined> {
    const text = await link.agent.lookups.diff();
    if (!text) return "This conversation has changed nothing.";
    return void transcript.present((width) => diffBlock(readDiff(text), width));
  }

  async function doctor(): Promise<void> {
    const { diagnostics, status } = await link.agent.lookups.doctor();
    const level = diagnostics.length === 0 ? "success" : status === "failed" ? "error" : "warning";
    transcript.present(findingsBlock(level, `The doctor has ${count(diagnostics.length, "finding")}.`, diagnostics));
  }

  return [
    { name: "diff", summary: "Show what this conversation has changed", run: diff },
    { name: "undo", summary: "Take back the last prompt's changes", needsIdle: true, run: () => link.agent.undo() },
    { name: "doctor", summary: "Check the workspace's conventions", run: doctor },
  ];
}
