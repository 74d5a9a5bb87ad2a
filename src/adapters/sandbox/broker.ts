// One sandbox has one view of the files, and git or the framework need another than the shell that calls them.
// So the shell finds stand-ins for them, which ask this server to run the real program in a sandbox of its own.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { constants } from "node:os";
import type { Environment } from "../../application/ports/processes";
import { type Delegation, delegationOf, readsInput } from "../../domain/agent/sandbox/roles";
import { describeError } from "../../domain/failure";

export interface Call extends Delegation {
  cwd: string;
  env: Environment;
  /** The caller's stdout and stderr go to one place, as with `2>&1`, so their order must be kept. */
  mergesErrors: boolean;
}

export interface PipedProgram {
  child: ChildProcessWithoutNullStreams;
  kill(): void;
}

/** Starts a call's program, or throws the reason that it may not run. */
export type CallStarter = (call: Call) => Promise<PipedProgram>;

/** More than any system allows for a program's arguments and variables together. */
const MESSAGE_BYTES = 8 * 1024 * 1024;
const REFUSED = 126;

/** Reads a number and then that many fields, each ended by a NUL. What follows them stays in the socket. */
function readMessage(socket: Socket, handle: (fields: string[]) => void): void {
  let bytes = Buffer.alloc(0);
  let start = 0;
  const fields: string[] = [];
  socket.on("data", function take(chunk: Buffer) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MESSAGE_BYTES) return void socket.destroy();
    for (let end = bytes.indexOf(0, start); end !== -1; end = bytes.indexOf(0, start)) {
      fields.push(bytes.toString("utf8", start, end));
      start = end + 1;
      if (fields.length <= Number(fields[0])) continue;
      socket.off("data", take).pause();
      if (start < bytes.length) socket.unshift(bytes.subarray(start));
      return handle(fields.slice(1));
    }
  });
}

function variablesOf(assignments: readonly string[]): Environment {
  return Object.fromEntries(assignments.flatMap((text) => (text.includes("=") ? [text.split(/=(.*)/s, 2)] : [])));
}

export class Broker {
  private readonly launchers = new Map<string, CallStarter>();
  /** Takes the connection for one stream of a call, by the call's id and the stream's name. */
  private readonly expected = new Map<string, (socket: Socket) => void>();
  private readonly server = createServer({ noDelay: true }, (socket) => this.accept(socket));

  async listen(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1").unref(), "listening");
  }

  /** Serves one command's calls until `close`. Its programs find the broker by `address`. */
  open(launch: CallStarter): { address: string; close(): void } {
    const key = randomUUID();
    this.launchers.set(key, launch);
    return {
      address: `${(this.server.address() as AddressInfo).port} ${key}`,
      close: () => this.launchers.delete(key),
    };
  }

  private accept(socket: Socket): void {
    socket.on("error", () => socket.destroy()).unref();
    readMessage(socket, ([key = "", ...fields]) => {
      const launch = this.launchers.get(key);
      const takeStream = this.expected.get(`${key} ${fields[0]}`);
      if (launch) void this.serve(socket, launch, fields);
      else if (takeStream) takeStream(socket);
      else socket.destroy();
    });
  }

  private async serve(
    control: Socket,
    launch: CallStarter,
    [errors, cwd = "", count, ...rest]: string[],
  ): Promise<void> {
    const delegation = delegationOf(rest.slice(0, Number(count)));
    // Only a socket that is read learns that its other end has closed.
    control.resume();
    if (!delegation) return void control.end("here\n");
    const id = randomUUID();
    const stream = (name: string): Promise<Socket> => {
      control.on("close", () => this.expected.delete(`${id} ${name}`));
      return new Promise((resolve) => this.expected.set(`${id} ${name}`, resolve));
    };
    const input = readsInput(delegation) ? stream("in") : undefined;
    const outputs = Promise.all([stream("out"), stream("err")]);
    control.write(`${id} ${input ? "input" : "none"}\n`);
    const [out, apart] = await outputs;
    const mergesErrors = errors === "merged";
    const err = mergesErrors ? out : apart;
    try {
      const env = variablesOf(rest.slice(Number(count)));
      const program = await launch({ ...delegation, cwd, env, mergesErrors });
      control.write(`${await relay(program, { control, input, out, err })}\n`);
    } catch (error) {
      err.write(`${describeError(error)}\n`);
      control.write(`${REFUSED}\n`);
    }
    for (const socket of [out, apart, control]) socket.end().resume();
  }
}

/** Joins a program to its stand-in's connections, and gives its exit code once all its output is sent. */
async function relay(
  { child, kill }: PipedProgram,
  { control, input, out, err }: { control: Socket; input?: Promise<Socket>; out: Socket; err: Socket },
): Promise<number> {
  // A stand-in that is killed takes the real program with it.
  if (control.closed) kill();
  control.on("close", kill);
  child.stdin.on("error", () => undefined);
  if (input) void input.then((socket) => socket.pipe(child.stdin));
  else child.stdin.end();
  for (const [from, to] of [
    [child.stdout, out],
    [child.stderr, err],
  ] as const) {
    from.pipe(to, { end: false });
    // The reader has gone, as after `| head`.
    to.resume().on("close", () => from.destroy());
  }
  // What the program left running would hold its output open.
  child.on("exit", kill);
  const [code, signal] = (await once(child, "close")) as [number | null, NodeJS.Signals];
  return code ?? 128 + constants.signals[signal];
}
