import type { Redactor } from "../domain/secrets/redactor";
import type { Resolve } from "./services";

/** The best redactor that can be had, since an error may be that there is no workspace, or that it cannot be read. */
export async function bestRedactor(use: Resolve): Promise<Redactor> {
  const secrets = await use("secrets").catch(() => undefined);
  if (secrets) return secrets.redactor().catch(() => secrets.known);
  const [{ Redactor }, { credentialsInEnvironment }, { env }] = await Promise.all([
    import("../domain/secrets/redactor"),
    import("../domain/secrets/credentials"),
    use("host"),
  ]);
  return new Redactor(credentialsInEnvironment(env));
}

/** The same object, whose methods throw and reject with secrets masked. */
export async function withMaskedErrors<T extends object>(target: T, use: Resolve): Promise<T> {
  const secrets = await use("secrets");
  const rejectMasked = async (error: unknown): Promise<never> => {
    throw (await bestRedactor(use)).error(error);
  };
  return new Proxy(target, {
    get(_, key): unknown {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      return (...given: unknown[]): unknown => {
        try {
          const result: unknown = member.apply(target, given);
          return typeof (result as Promise<unknown> | undefined)?.then === "function"
            ? (result as Promise<unknown>).catch(rejectMasked)
            : result;
        } catch (error) {
          throw secrets.known.error(error);
        }
      };
    },
  });
}
