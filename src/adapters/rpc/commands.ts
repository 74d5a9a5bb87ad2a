import type { Agent, PickOptions, PromptOptions } from "../../application/agent/agent";
import type { Attachment } from "../../application/agent/context/prompt-composer";
import type { PromptImage } from "../../application/agent/context/user-images";
import type { UserAnswer } from "../../domain/agent/events";
import { EFFORTS, type Effort } from "../../domain/agent/model";
import { Failure } from "../../domain/failure";
import { type InputSchema, inputProblems, schema, withoutNulls } from "../../domain/input-schema";
import { isObject, stringAt } from "../../domain/json";
import { suggest } from "../../domain/text/near-matches";

const { string, boolean, array, object, oneOf, count } = schema;

interface WireCommand {
  fields: InputSchema;
  run(agent: Agent, command: never): unknown;
}

function imageOf({ path, data, mime }: Record<string, string | undefined>): PromptImage {
  if (path !== undefined) return { path };
  if (data !== undefined && mime !== undefined) return { data, mime };
  throw new Failure("command-invalid", 'An image needs "path", or "data" and "mime".');
}

function attachmentOf({ path, name, text }: Record<string, string | undefined>): Attachment {
  if (text !== undefined) return { name: name ?? path ?? "text", text, path };
  if (path !== undefined) return { path };
  throw new Failure("command-invalid", 'An attachment needs "path" or "text".');
}

interface PromptFields extends Pick<PromptOptions, "deliverAs"> {
  message: string;
  images?: Record<string, string>[];
  attachments?: Record<string, string>[];
}

const COMMANDS: Record<string, WireCommand> = {
  prompt: {
    fields: object(
      {
        message: string(),
        images: array(object({ path: string(), data: string(), mime: string() })),
        attachments: array(object({ path: string(), name: string(), text: string() })),
        deliverAs: oneOf(["steer", "followUp"]),
      },
      "message",
    ),
    run(agent, { message, images, attachments, deliverAs }: PromptFields) {
      agent.prompt(message, { images: images?.map(imageOf), attachments: attachments?.map(attachmentOf), deliverAs });
      return { accepted: true };
    },
  },
  steer: {
    fields: object({ message: string() }, "message"),
    run(agent, { message }: { message: string }) {
      agent.prompt(message, { deliverAs: "steer" });
      return { accepted: true };
    },
  },
  answer: {
    fields: object({ questionId: string(), answer: object({ keys: array(string()), text: string() }) }, "questionId"),
    run: (agent, { questionId, answer = {} }: { questionId: string; answer?: UserAnswer }) => ({
      handled: agent.answer(questionId, answer),
    }),
  },
  approve: {
    fields: object({ approvalId: string(), approved: boolean(), always: boolean() }, "approvalId", "approved"),
    run: (agent, { approvalId, approved, always }: { approvalId: string; approved: boolean; always?: boolean }) => ({
      handled: agent.approve(approvalId, approved, always),
    }),
  },
  abort: { fields: object({}), run: (agent) => ({ aborted: true, takenBack: agent.abort() }) },
  compact: {
    fields: object({ instructions: string() }),
    run: (agent, { instructions }: { instructions?: string }) =>
      agent.compact(instructions).then(() => ({ compacted: true })),
  },
  set_model: {
    fields: object({ provider: string(), modelId: string(), remember: boolean() }, "provider", "modelId"),
    run(agent, { provider, modelId, remember }: { provider: string; modelId: string } & PickOptions) {
      agent.setModel(`${provider}/${modelId}`, { remember });
      return agent.state();
    },
  },
  set_effort: {
    fields: object({ effort: oneOf(EFFORTS), remember: boolean() }, "effort"),
    run(agent, { effort, remember }: { effort: Effort } & PickOptions) {
      agent.setEffort(effort, { remember });
      return agent.state();
    },
  },
  set_plan_mode: {
    fields: object({ enabled: boolean() }, "enabled"),
    run: (agent, { enabled }: { enabled: boolean }) => agent.setPlanMode(enabled).then(() => agent.state()),
  },
  accept_plan: {
    fields: object({ message: string() }),
    run(agent, { message }: { message?: string }) {
      agent.acceptPlan(message);
      return { accepted: true };
    },
  },
  list_providers: { fields: object({}), run: (agent) => ({ providers: agent.login.providers() }) },
  login: {
    fields: object({ provider: string(), key: string() }, "provider", "key"),
    run(agent, { provider, key }: { provider: string; key: string }) {
      agent.login.store(provider, key);
      return agent.state();
    },
  },
  set_auto_compact: {
    fields: object({ percent: count(undefined, 10) }),
    run(agent, { percent }: { percent?: number }) {
      agent.setAutoCompact(percent);
      return agent.state();
    },
  },
  get_state: {
    fields: object({ sinceSeq: count(undefined, -1) }),
    run: (agent, { sinceSeq }: { sinceSeq?: number }) => agent.state(sinceSeq),
  },
  fork: {
    fields: object({ entryId: string() }),
    run: (agent, { entryId }: { entryId?: string }) => agent.fork(entryId).then(() => agent.state()),
  },
  new_session: { fields: object({}), run: (agent) => agent.newSession().then(() => agent.state()) },
  undo: { fields: object({}), run: (agent) => agent.undo() },
  mcp_list: { fields: object({}), run: (agent) => ({ servers: agent.mcp.states }) },
  mcp_login: {
    fields: object({ name: string(), openBrowser: boolean() }, "name"),
    run: async (agent, { name, openBrowser = false }: { name: string; openBrowser?: boolean }) => ({
      url: (await agent.mcp.login(name, { opensBrowser: openBrowser })).url,
    }),
  },
  mcp_logout: {
    fields: object({ name: string() }, "name"),
    run: async (agent, { name }: { name: string }) => ({ loggedOut: await agent.mcp.logout(name) }),
  },
  list_rewind_points: { fields: object({}), run: (agent) => ({ points: agent.lookups.rewindPoints() }) },
  rewind: {
    fields: object({ entryId: string() }, "entryId"),
    run: (agent, { entryId }: { entryId: string }) => agent.rewind(entryId),
  },
  list_jobs: { fields: object({}), run: (agent) => ({ jobs: agent.jobs.list() }) },
  stop_job: {
    fields: object({ jobId: count(undefined, 1) }, "jobId"),
    run: (agent, { jobId }: { jobId: number }) => agent.jobs.stop(jobId).then(() => ({ jobs: agent.jobs.list() })),
  },
  shutdown: { fields: object({}), run: () => ({ shutdown: true }) },
};

/** Fields that a later release added are passed over. */
function knownFields(value: unknown, shape: InputSchema): unknown {
  const { items, properties } = shape;
  if (Array.isArray(value) && items) return value.map((item) => knownFields(item, items));
  if (!isObject(value) || !properties) return value;
  return Object.fromEntries(Object.entries(properties).map(([key, inner]) => [key, knownFields(value[key], inner)]));
}

export function runCommand(agent: Agent, command: unknown): unknown {
  const type = stringAt(command, "type") ?? "";
  const known = Object.hasOwn(COMMANDS, type) ? COMMANDS[type] : undefined;
  if (!known)
    throw new Failure("command-unknown", `There is no command "${type}".`, {
      next: suggest(type, Object.keys(COMMANDS)),
    });
  const fields = withoutNulls(knownFields(command, known.fields), known.fields);
  const problems = inputProblems(fields, known.fields);
  if (problems.length > 0) throw new Failure("command-invalid", `${type}: ${problems.join(" ")}`);
  return known.run(agent, fields as never);
}
