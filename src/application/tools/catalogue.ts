import type { ChangingUseCases } from "./changing-tools";
import { CHANGING_TOOLS } from "./changing-tools";
import type { ReadingUseCases } from "./reading-tools";
import { readingTools } from "./reading-tools";
import type { RunnableTool } from "./tool";
import { type AkanTool, allowsMode, MODES, type Mode } from "./tool";

export type ToolUseCases = ReadingUseCases & ChangingUseCases;

export function toolsIn(mode: Mode): AkanTool[] {
  return CATALOGUE.filter((tool) => allowsMode(mode, tool.mode));
}

function namesByMode(): Record<string, string[]> {
  return Object.fromEntries(MODES.map((mode) => [mode, toolsIn(mode).map(({ name }) => name)]));
}

/** Every Akan tool. `akan mcp`, `akan mcp-call` and `akan code` all read this. */
export const CATALOGUE: readonly RunnableTool<ToolUseCases>[] = [...readingTools(namesByMode), ...CHANGING_TOOLS];
