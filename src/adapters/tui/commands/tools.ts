import { standingOf } from "../../../application/agent/shell/jobs";
import { jobToStop } from "../../../domain/agent/job-command";
import type { AgentLink } from "../agent-link";
import { listBlock } from "../blocks/messages";
import { age } from "../text";
import type { Transcript } from "../transcript";
import type { ChatCommand } from "./command";

function firstSentence(text: string): string {
  return text.trim().split(/(?<=\.)\s|\n/)[0] ?? "";
}

/** The commands about what the model can use: tools, skills and background jobs. */
export function toolCommands(link: AgentLink, transcript: Transcript, now: () => number): ChatCommand[] {
  function tools(): void {
    const rows = link.agent.lookups.tools().map(({ name, description }) => [name, firstSentence(description)] as const);
    transcript.present(listBlock("Tools", rows));
  }

  function skills(): void {
    const rows = link.agent.lookups.skills().map(({ name, description }) => [`/skill:${name}`, description] as const);
    transcript.present(listBlock("Skills", rows));
  }

  async function jobs(argument: string): Promise<string | undefined> {
    const id = jobToStop(argument);
    if (id !== undefined) await link.agent.jobs.stop(id);
    const rows = link.agent.jobs.list().map((job) => {
      const started = `started ${age(now() - Date.parse(job.startedAt))}`;
      return [
        `Job ${job.id}`,
        `${standingOf(job).replace(/^(is|was|has) /, "")} · ${started}\n${job.command}`,
      ] as const;
    });
    return rows.length === 0 ? "No job has been started." : void transcript.present(listBlock("Background jobs", rows));
  }

  return [
    { name: "tools", summary: "List the model's tools", run: tools },
    { name: "skills", summary: "List the skills; /skill:<name> uses one", run: skills },
    { name: "jobs", argument: "[stop <id>]", summary: "List the background jobs, or stop one", run: jobs },
  ];
}
