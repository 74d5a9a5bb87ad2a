import type { Guard, GuardScope, SignalContext } from "akanjs/signal";

/** Admits callers whose account has the staff role. */
export class Staff implements Guard {
  static name = "Staff";
  static scope: GuardScope = "account";

  canPass(context: SignalContext): boolean {
    const caller = context.get<{ role?: string }>("account");
    return caller?.role === "staff";
  }
}
