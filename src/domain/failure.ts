export interface FailureDetails {
  /** The workspace path that the failure concerns. */
  path?: string;
  /** What the user can do about it. */
  next?: string;
}

/** An expected failure: a stable code, a message for people, and no need for a stack trace. */
export class Failure extends Error {
  readonly path?: string;
  readonly next?: string;

  constructor(
    readonly code: string,
    message: string,
    details: FailureDetails = {},
  ) {
    super(message);
    this.path = details.path;
    this.next = details.next;
  }
}

/** The caller asked wrongly; the command line exits with 2. */
export class UsageFailure extends Failure {
  constructor(message: string, next?: string) {
    super("usage", message, { next });
  }
}

/** One or two lines for a person or a model. */
export function describeError(error: unknown): string {
  if (error instanceof Failure) return error.next ? `${error.message}\n${error.next}` : error.message;
  return typeof error === "object" && error !== null && "message" in error ? String(error.message) : String(error);
}

/** Turns an expected failure into a value, and lets anything else through. */
export function attempt<T>(work: () => T): T | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
