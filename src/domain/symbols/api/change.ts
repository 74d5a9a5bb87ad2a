import type { At } from "../location";

/** The classes that `--fail-on` can name, gravest first. */
export const RISKS = ["breaking", "access", "migration"] as const;
export type Risk = (typeof RISKS)[number];
export type ChangeClass = Risk | "safe";

export interface Change {
  class: ChangeClass;
  code: string;
  /** Such as `plant.price` or `plant.ripen`. */
  subject: string;
  /** What happened to the subject, as a sentence. */
  message: string;
  /** Where it is now, or the module's file for something that is gone. */
  at: At | null;
}

/** Notes a change of one subject. */
export type Report = (changeClass: ChangeClass, code: string, message: string) => void;

export function reportTo(changes: Change[], subject: string, at: At | null): Report {
  return (changeClass, code, message) => changes.push({ class: changeClass, code, subject, message, at });
}
