import { randomUUID } from "node:crypto";
import type {
  ElicitationSchema,
  PermissionOption,
  RequestPermissionRequest,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import type { McpServerState } from "../../application/agent/mcp/mcp-servers";
import type { ApprovalRequest, UserAnswer, UserQuestion } from "../../domain/agent/events";
import { isObject, stringAt } from "../../domain/json";
import type { HostLink } from "./host-link";
import { escaped, fenced } from "./markdown";
import type { ToolCalls } from "./tool-calls";

type Permission = PermissionOption["kind"];

function formOf({ options = [], multiSelect, freeText }: UserQuestion): ElicitationSchema {
  const choices = options.map(({ key, label, detail }) => ({ const: key, title: label, description: detail }));
  const properties: NonNullable<ElicitationSchema["properties"]> = {};
  if (choices.length > 0)
    properties.choice = multiSelect
      ? { type: "array", title: "Choices", items: { anyOf: choices } }
      : { type: "string", title: "Choice", oneOf: choices, default: options.find((one) => one.recommended)?.key };
  if (freeText || choices.length === 0)
    properties.text = { type: "string", title: choices.length > 0 ? "Or your own answer" : "Answer" };
  return { type: "object", properties };
}

/** Asks the person at the host. A request that fails or is cancelled counts as a no, or as a skipped question. */
export class HostQuestions {
  constructor(
    private readonly host: HostLink,
    private readonly calls: ToolCalls,
  ) {}

  get hasForms(): boolean {
    return Boolean(this.host.capabilities.elicitation?.form);
  }

  async approval(request: ApprovalRequest, signal: AbortSignal): Promise<{ approved: boolean; always: boolean }> {
    const always = request.offersAlways ? { allow_always: "Always in this workspace" } : {};
    const labels = { allow_once: "Approve", ...always, reject_once: "Deny" };
    const chosen = await this.permission(this.calls.proposal(request), labels, signal);
    const approved = chosen === "allow_once" || chosen === "allow_always";
    const resumed = approved && this.calls.resume(request.toolCallId);
    if (resumed) this.host.send(resumed);
    return { approved, always: chosen === "allow_always" };
  }

  async trust({ name, definition }: McpServerState, signal: AbortSignal): Promise<boolean> {
    const call = {
      title: `Trust the workspace's MCP server "${name}"? It runs with your rights.`,
      kind: "execute",
      content: [{ type: "content", content: { type: "text", text: fenced(definition) } }],
    } satisfies Partial<ToolCallUpdate>;
    return (await this.decision(call, { allow_always: "Trust", reject_once: "Not now" }, signal)) === "allow_always";
  }

  async plan(signal: AbortSignal): Promise<boolean> {
    const labels = { allow_once: "Accept and go on", reject_once: "Keep planning" };
    return (await this.decision({ title: "Accept the plan?", kind: "switch_mode" }, labels, signal)) === "allow_once";
  }

  async form(question: UserQuestion, cancellationSignal: AbortSignal): Promise<UserAnswer> {
    const { client, sessionId } = this.host;
    await this.host.flush();
    const reply = await client
      .request(
        "elicitation/create",
        { mode: "form", sessionId, message: question.prompt, requestedSchema: formOf(question) },
        { cancellationSignal, stopWaitingOnCancel: true },
      )
      .catch(() => undefined);
    if (reply?.action !== "accept" || !isObject(reply.content)) return {};
    const keys = [reply.content.choice].flat().filter((key) => typeof key === "string");
    return { keys, text: stringAt(reply.content, "text") };
  }

  /** For a host without forms, where the user's next message is the answer. */
  showAsMessage({ prompt, options = [] }: UserQuestion): void {
    const choices = options.map(
      ({ label, detail, recommended }) =>
        `- ${escaped([label + (recommended ? " (recommended)" : ""), detail].filter(Boolean).join(": "))}`,
    );
    this.host.say([escaped(prompt), choices.join("\n")].filter(Boolean).join("\n\n"));
  }

  /** Asks for a permission outside any tool call. The protocol ties each request to a call, so one is made up. */
  private async decision(
    call: Omit<ToolCallUpdate, "toolCallId"> & { title: string },
    labels: Partial<Record<Permission, string>>,
    signal: AbortSignal,
  ): Promise<Permission | undefined> {
    const toolCallId = randomUUID();
    this.host.send({ sessionUpdate: "tool_call", toolCallId, title: call.title, kind: call.kind ?? "other" });
    const chosen = await this.permission({ ...call, toolCallId }, labels, signal);
    const status = chosen ? "completed" : "failed";
    this.host.send({ sessionUpdate: "tool_call_update", toolCallId, status });
    return chosen;
  }

  private async permission(
    toolCall: ToolCallUpdate,
    labels: Partial<Record<Permission, string>>,
    cancellationSignal: AbortSignal,
  ): Promise<Permission | undefined> {
    const { client, sessionId } = this.host;
    const options = Object.entries(labels).map(([kind, name]) => ({ optionId: kind, kind: kind as Permission, name }));
    await this.host.flush();
    const request: RequestPermissionRequest = { sessionId, toolCall, options };
    const reply = await client
      .request("session/request_permission", request, { cancellationSignal, stopWaitingOnCancel: true })
      .catch(() => undefined);
    const outcome = reply?.outcome;
    return options.find(({ optionId }) => outcome?.outcome === "selected" && optionId === outcome.optionId)?.kind;
  }
}
