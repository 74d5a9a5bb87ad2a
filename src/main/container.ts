import type { LazyParts } from "../application/lazy";
import "reflect-metadata/lite";
import { Container } from "inversify";
import { bindAgent } from "./bind-agent";
import { bindPorts } from "./bind-ports";
import { bindUseCases } from "./bind-use-cases";
import type { Binder, Ports, Resolve, Services } from "./services";

/** A name in `values` stands for that value, whatever is provided for it later. */
function createBinder<Bound>(values: Partial<Bound>, parent?: Container): Binder<Bound> {
  // Each service is resolved once, so compiling its plan would only cost time.
  const container = new Container({ defaultScope: "Singleton", jitless: true, parent });
  for (const [name, value] of Object.entries(values))
    if (value !== undefined) container.bind(name).toConstantValue(value);
  const resolve: Binder<Bound>["resolve"] = (name) => container.getAsync(String(name));
  return {
    resolve,
    lazy: (name) => () => resolve(name),
    lazyParts: <N extends keyof Bound>(...names: N[]) =>
      Object.fromEntries(names.map((name) => [name, () => resolve(name)])) as LazyParts<Pick<Bound, N>>,
    child: (own) => createBinder(own, container),
    provide(name, needs, make) {
      if (values[name] === undefined)
        container
          .bind(String(name))
          .toResolvedValue(make as unknown as (...given: unknown[]) => unknown, needs.map(String));
    },
  };
}

const READING_PORTS = ["disk", "parser", "json", "ignore", "hasher"] as const;

export function createServices(replaced: Partial<Ports> = {}): Resolve {
  // Another thread, and the runs that share the cache, read with the default ports and so see another workspace.
  // A stand-in for `fs` holds a cache of its own.
  const readsOtherwise = READING_PORTS.some((name) => replaced[name] !== undefined);
  const binder = createBinder<Services>({
    ...((readsOtherwise || replaced.fs) && {
      secondThread: { share: () => undefined, checkVersions: () => undefined },
    }),
    ...(readsOtherwise && { memoStore: { load: () => undefined, save: () => undefined } }),
    ...replaced,
  });
  bindPorts(binder);
  bindUseCases(binder);
  bindAgent(binder);
  return binder.resolve;
}
