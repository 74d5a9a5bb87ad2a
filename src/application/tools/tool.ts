import type { InputSchema } from "../../domain/input-schema";

export const MODES = ["readonly", "plan", "apply"] as const;
export type Mode = (typeof MODES)[number];

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(message: string): void;
  /** The folder that a tool may write in; the whole workspace where absent. */
  boundary?: string;
}

/** A result in the shape that scripts expect, with a note for whoever reads it. */
export class Noted {
  constructor(
    readonly value: unknown,
    readonly note: string,
  ) {}
}

export interface ToolOutput {
  /** JSON data, or text. */
  value: unknown;
  /** What is left and how to get it, or why the result is empty. */
  more?: string;
}

export function outputText({ value }: ToolOutput): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

export interface AkanTool {
  name: string;
  /** The narrowest mode that has it. */
  mode: Mode;
  description: string;
  inputSchema: InputSchema;
  changes: "nothing" | "reports" | "source";
}

export interface RunnableTool<UseCases> extends AkanTool {
  run(useCases: UseCases, input: never, options: CallOptions): Promise<unknown>;
}

/** It needs no description, since each page says how to get the next. */
export const CURSOR: InputSchema = { type: "string" };

export function allowsMode(mode: Mode, needed: Mode): boolean {
  return MODES.indexOf(mode) >= MODES.indexOf(needed);
}
