import { namedIn } from "./variables";

/** What the system says when the sandbox stops a program, on Linux and on macOS. */
const STOPPED =
  /read-only file system|permission denied|operation not permitted|resource busy|\b(EROFS|EACCES|EPERM|EBUSY)\b/i;
/** What a program prints when it finds no login, key or daemon. */
const LACKING =
  /docker\.sock|docker daemon|authentication agent|could not read username|host key verification|\(publickey|gpg failed to sign|not logged in|auth login|unable to locate credentials/i;

/** A program that ends processes, also after `xargs` or `sudo`. */
const KILLS = /(^|[;&|(\n]|\b(xargs|sudo|do|then|npx|bunx)\b[^;&|\n]*?)\s*\b(kill|pkill|killall|fuser|kill-port)(\s|$)/;

const OUTSIDE = "If it must run, call it again with outside: true, which asks the user.";

export interface CommandOutcome {
  command: string;
  output: string;
  hasFailed: boolean;
  /** What may be written, in words. */
  writable: string;
  home: string;
  /** The variables that the shell does not inherit. */
  withheld: readonly string[];
  /** Whether an earlier command has left something running. */
  hasJobs: boolean;
}

/** A note for a confined command that seems to have run into the sandbox, which the system's messages never name. */
export function sandboxNote(outcome: CommandOutcome): string | undefined {
  const { command, output, hasFailed, writable, home, withheld, hasJobs } = outcome;
  // `kill … || true` succeeds, so where a job is running the note is given even without a failure.
  if ((hasFailed || hasJobs) && KILLS.test(command))
    return "[Sandbox: a command sees only its own processes, so an earlier one still runs. Stop it with the job tool.]";
  const missed = namedIn(hasFailed ? `${command} ${output}` : command, withheld);
  if (missed.length > 0)
    return `[Sandbox: credentials in the environment are kept from the shell: ${missed.join(", ")}. ${OUTSIDE}]`;
  const missesHome = output.split("\n").some((line) => line.includes(`${home}/`) && /no such file|ENOENT/i.test(line));
  if (LACKING.test(output) || missesHome)
    return `[Sandbox: the home folder, its credentials and the host's sockets are hidden. ${OUTSIDE}]`;
  // Bun prints this at each install, and the install still succeeds.
  if (!hasFailed && /^(\w+ error loading|error: could not load) \.env/m.test(output))
    return "[Sandbox: only `akan <command>` can load .env. That is no fault.]";
  // A command that passes may just be printing these words, as a search through source does.
  const isStopped = hasFailed
    ? STOPPED.test(output)
    : /^(bash|rm|mv|cp|mkdir|touch|tee|sed|cat|grep|error|warning|fatal): .*(Read-only|denied|not permitted|busy)/m.test(
        output,
      );
  if (!isStopped) return undefined;
  return `[Sandbox: only ${writable} and /tmp can be written. Secret files are closed to all but \`akan <command>\`, and only git changes .git, never its hooks or config. ${OUTSIDE}]`;
}
