import type { AgentEvent, PromptSummary } from "../../../domain/agent/events";
import { inputTokens } from "../../../domain/agent/transcript";
import { clip } from "../../../domain/text/clip";
import { count } from "../../../domain/text/words";
import type { Terminal } from "../terminal";
import { diffLines } from "./reports";

const SHOWN_DIFF_LINES = 60;

function closingLines({ changedFiles, usage, newErrors, unchecked }: PromptSummary): string[] {
  const cached = usage.cacheRead > 0 ? ` (${usage.cacheRead} cached)` : "";
  return [
    ...(changedFiles.length > 0
      ? [`Changed ${count(changedFiles.length, "file")}:`, ...changedFiles.map((path) => `  ${path}`)]
      : ["No file was changed."]),
    `Tokens: ${inputTokens(usage)} in${cached}, ${usage.output} out.`,
    ...(newErrors > 0 ? [`The run ends with ${count(newErrors, "new error")}.`] : []),
    ...(unchecked ? ["The changes are not checked yet."] : []),
  ];
}

/** A one-shot run as plain text. Trouble goes to the standard error. */
export class PlainAgentView {
  private streaming?: "text_delta" | "thinking_delta";
  private endsLine = true;

  constructor(
    private readonly terminal: Terminal,
    private readonly showsThinking: boolean,
  ) {}

  show(event: AgentEvent): void {
    const { terminal } = this;
    const { paint } = terminal;
    switch (event.type) {
      case "thinking_delta":
      case "text_delta":
        if (event.type === "thinking_delta" && !this.showsThinking) break;
        if (this.streaming !== event.type) this.endStream();
        terminal.out(paint(event.text, event.type === "text_delta" ? undefined : "dim"));
        this.streaming = event.type;
        this.endsLine = event.text.endsWith("\n");
        break;
      case "tool_start":
        this.print([paint(`→ ${event.tool.title}`, "cyan")]);
        break;
      case "tool_end": {
        const diff = diffLines(event.diff, paint).slice(1);
        const rest =
          diff.length > SHOWN_DIFF_LINES ? [paint(`… ${diff.length - SHOWN_DIFF_LINES} more lines`, "dim")] : [];
        const reason =
          event.tool.op === "execute" ? (event.tail ?? event.output).split("\n").at(-1) : event.output.split("\n")[0];
        this.print(
          event.outcome === "ok"
            ? [...diff.slice(0, SHOWN_DIFF_LINES), ...rest]
            : [paint(`  ${event.outcome}: ${clip(reason ?? "", 200)}`, "yellow")],
        );
        break;
      }
      case "approval":
        this.print([
          paint(`Approval needed: ${event.request.summary}`, "bold"),
          ...diffLines(event.request.diff, paint).slice(1),
          ...(event.request.offersAlways ? ["Answer yes, no, or always to stop asking in this workspace."] : []),
        ]);
        break;
      case "question":
        this.print([
          paint(`Question: ${event.question.prompt}`, "bold"),
          ...(event.question.options ?? []).map(({ label }) => paint(`  - ${label}`)),
        ]);
        break;
      case "compaction":
        if (event.phase === "start") this.print([paint("Compacting the conversation…", "dim")]);
        break;
      case "retry":
        this.warn(`Retry ${event.attempt} of ${event.maxAttempts} in ${event.delayMs / 1000} s: ${event.message}`);
        break;
      case "notice":
        if (event.level === "info") this.print([paint(event.message, "dim")]);
        else this.warn(event.message);
        break;
      case "error":
        this.warn(event.message);
        break;
      case "idle":
        if (event.run) this.print(["", ...closingLines(event.run).map((line) => paint(line))]);
        break;
      case "message":
      case "turn_end":
        this.endStream();
        break;
    }
  }

  private endStream(): void {
    if (!this.endsLine) this.terminal.out("\n");
    this.streaming = undefined;
    this.endsLine = true;
  }

  private print(lines: string[]): void {
    this.endStream();
    if (lines.length > 0) this.terminal.out(`${lines.join("\n")}\n`);
  }

  private warn(message: string): void {
    this.endStream();
    this.terminal.err(message);
  }
}
