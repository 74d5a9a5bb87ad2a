// Starts measured programs, each with a scratch home and an otherwise empty environment.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

export const AKAN = resolve("bin/akan.cjs");
export const FLOOR = resolve("bench/floor.cjs");
export const WITH_PEAK = ["--require", resolve("bench/peak.cjs")];
export const SCRATCH = join(tmpdir(), `akan-bench-${process.pid}`);
export const HOME = join(SCRATCH, "home");

export interface Launch {
  /** Node's arguments. */
  args: string[];
  cwd: string;
  env?: Record<string, string>;
}

export function environment(env: Launch["env"]): Record<string, string> {
  mkdirSync(HOME, { recursive: true });
  // Codex wants a temporary folder that is not above its home.
  mkdirSync(`${SCRATCH}/tmp`, { recursive: true });
  return {
    HOME,
    TMPDIR: `${SCRATCH}/tmp`,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    LANG: "C.UTF-8",
    ...env,
  };
}

/** Runs to the end. `expected` proves that the work was done. */
export async function run({ args, cwd, env }: Launch, expected: RegExp) {
  const options = { cwd, env: environment(env) };
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const ms = performance.now() - startedAt;
  assert(
    expected.test(stdout + stderr),
    `${args.join(" ")} did not print ${expected}:\n${stdout.slice(-500)}\n${stderr.slice(-500)}`,
  );
  return { ms, startedAt, stdout, peak: Number(/peak=([\d.]+)/.exec(stderr)?.[1]) };
}

/** A program that speaks JSON lines. */
export function serve({ args, cwd, env }: Launch) {
  const options = { cwd, env: environment(env) };
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, { ...options, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (frame: object): unknown => child.stdin.write(`${JSON.stringify(frame)}\n`);
  let lastId = 0;
  async function until(isWanted) {
    for (;;) {
      const { value, done } = await lines.next();
      assert(!done, `${args.join(" ")} has ended.`);
      const frame = JSON.parse(value);
      if (isWanted(frame)) return frame;
    }
  }
  async function request(method: string, params: object = {}) {
    const id = ++lastId;
    send({ jsonrpc: "2.0", id, method, params });
    const { result, error } = await until((frame) => frame.id === id);
    assert(result && !result.isError, JSON.stringify(error ?? result));
    return result;
  }
  return {
    elapsed: () => performance.now() - startedAt,
    send,
    until,
    request,
    async initialize() {
      await request("initialize", {
        protocolVersion: "2025-06-18",
        capabilities: {},
        clientInfo: { name: "bench", version: "1" },
      });
      send({ jsonrpc: "2.0", method: "notifications/initialized" });
    },
    async tool(name: string, input: object, expected: RegExp) {
      const before = performance.now();
      const [{ text: output }] = (await request("tools/call", { name, arguments: input })).content;
      const ms = performance.now() - before;
      assert(expected.test(output), `${name} did not give ${expected}: ${output.slice(0, 500)}`);
      return { ms, output };
    },
    async close() {
      child.stdin.end();
      await once(child, "close");
    },
  };
}

/** A file is read again until it is older than a tick of the coarsest file clock. */
export const settle = (): Promise<void> => setTimeout(2100);

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Takes the contenders in turn, after one round that warms caches, and gives the median of each figure. */
export async function interleave(rounds: number, contenders: Record<string, () => Promise<Record<string, number>>>) {
  const samples: Record<string, number[]> = {};
  for (let round = 0; round <= rounds; round++) {
    for (const [name, measure] of Object.entries(contenders)) {
      for (const [figure, value] of Object.entries(await measure())) {
        if (round > 0) samples[`${name} ${figure}`] = [...(samples[`${name} ${figure}`] ?? []), value];
      }
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]));
}

export const rounded = (value: number): string =>
  value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString("en");
