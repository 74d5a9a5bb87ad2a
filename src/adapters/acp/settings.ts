// The choices that a host shows beside a session, as the protocol's config options.
import type { SessionConfigOption, SessionModeState } from "@agentclientprotocol/sdk";
import type { Agent } from "../../application/agent/agent";
import { EFFORTS, type ModelName } from "../../domain/agent/model";
import { UsageFailure } from "../../domain/failure";
import { suggest } from "../../domain/text/near-matches";

/** The effort's value until one is chosen. The provider then decides. */
const DEFAULT_EFFORT = "default";

const MODES = [
  { id: "code", name: "Code", description: "Reads, edits and runs what the profile allows" },
  { id: "plan", name: "Plan", description: "Reads and plans, and changes nothing" },
];

export interface Settings {
  /** For older hosts, which know only modes. Newer hosts show the same choice from `configOptions`. */
  modes: SessionModeState;
  configOptions: SessionConfigOption[];
}

const nameOf = ({ provider, id }: ModelName): string => `${provider}/${id}`;

function select(
  id: string,
  name: string,
  category: string,
  current: string,
  values: readonly string[],
): SessionConfigOption {
  const options = [...new Set([...(values.includes(current) ? [] : [current]), ...values])];
  return {
    type: "select",
    ...{ id, name, category, currentValue: current },
    options: options.map((value) => ({ value, name: value })),
  };
}

export function settingsOf(agent: Agent): Settings {
  const { model, effort = DEFAULT_EFFORT, planMode } = agent.state().info;
  const currentModeId = planMode ? "plan" : "code";
  const modes = MODES.map(({ id, ...words }) => ({ value: id, ...words }));
  return {
    modes: { currentModeId, availableModes: MODES },
    configOptions: [
      { type: "select", id: "mode", name: "Mode", category: "mode", currentValue: currentModeId, options: modes },
      ...(model ? [select("model", "Model", "model", nameOf(model), agent.lookups.models().map(nameOf))] : []),
      select("effort", "Reasoning effort", "thought_level", effort, EFFORTS),
    ],
  };
}

function oneOf<T extends string>(what: string, value: string, allowed: readonly T[]): T {
  const known = allowed.find((name) => name === value);
  if (known === undefined) throw new UsageFailure(`There is no ${what} "${value}".`, suggest(value, allowed));
  return known;
}

export async function setConfigOption(agent: Agent, id: string, value: string): Promise<void> {
  const option = oneOf("option", id, ["mode", "model", "effort"]);
  if (option === "mode") await agent.setPlanMode(oneOf("mode", value, ["code", "plan"]) === "plan");
  else if (option === "model") agent.setModel(value);
  else if (value !== DEFAULT_EFFORT || agent.state().info.effort) agent.setEffort(oneOf("effort", value, EFFORTS));
}
