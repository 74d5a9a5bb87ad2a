import { devLogPath, errorLinesIn, recurringPart } from "../../../domain/agent/dev-log";
import type { Diagnostic } from "../../../domain/doctor/diagnostic";
import { attempt, Failure } from "../../../domain/failure";
import { isWithin } from "../../../domain/project/paths";
import { isDenied } from "../../../domain/secrets/denied-paths";
import type { FileReader } from "../../ports/files";
import type { Host } from "../../ports/host";
import type { Projects } from "../../project/projects";
import type { Secrets } from "../../secrets/secrets";

/** How long a dev server gets to rebuild and complain after the last change. */
const SETTLE_MS = 1500;
const READ_BYTES = 256 * 1024;
const MOST_LINES = 30;
const LINE_LENGTH = 400;

/** Finds the errors that running apps have logged since a prompt began. */
export class DevLogs {
  private readonly positions = new Map<string, number>();
  /** Errors that were logged before the prompt, or have been reported once. */
  private readonly known = new Set<string>();

  constructor(
    private readonly projects: Projects,
    private readonly files: FileReader,
    private readonly secrets: Secrets,
    private readonly host: Pick<Host, "now" | "sleep">,
  ) {}

  /** Passes over what the logs hold so far. */
  start(): void {
    for (const path of this.paths()) for (const line of this.readOn(path)) this.known.add(recurringPart(line));
  }

  /** They are warnings, since a log cannot show that an error has been mended. */
  async newErrors(changedAt: number, signal: AbortSignal): Promise<Diagnostic[]> {
    const paths = this.paths();
    if (paths.length === 0) return [];
    await this.host.sleep(Math.max(0, changedAt + SETTLE_MS - this.host.now().getTime()), signal);
    const redactor = await this.secrets.redactor();
    const isNew = (line: string): boolean =>
      !this.known.has(recurringPart(line)) && !!this.known.add(recurringPart(line));
    return paths.flatMap((path) =>
      this.readOn(path)
        .filter(isNew)
        .slice(-MOST_LINES)
        .map((line): Diagnostic => {
          const message = `The running app logged: ${redactor.clipped(line, LINE_LENGTH)}`;
          return { severity: "warning", code: "dev-log-error", message, path };
        }),
    );
  }

  private paths(): string[] {
    if (!this.files.kindOf("local/apps")) return [];
    const isLog = (path: string): boolean => {
      const real = this.files.kindOf(path) === "file" ? attempt(() => this.files.realPath(path)) : undefined;
      return typeof real === "string" && !isDenied(real) && !isWithin("..", real);
    };
    return this.projects
      .layout()
      .scopes.flatMap(({ type, name }) => (type === "app" ? devLogPath(name) : []))
      .filter(isLog);
  }

  private readOn(path: string): string[] {
    const read = attempt(() => this.files.readLinesSince(path, this.positions.get(path) ?? 0, READ_BYTES));
    if (!read || read instanceof Failure) return [];
    this.positions.set(path, read.end);
    return errorLinesIn(read.text);
  }
}
