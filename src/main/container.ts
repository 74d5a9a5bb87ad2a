import type { LazyParts } from "../application/lazy";
import "reflect-metadata/lite";
import { Container } from "inversify";
import { bindAgent } from "./bind-agent";
import { bindPorts } from "./bind-ports";
import { bindUseCases } from "./bind-use-cases";
import type { Binder, Ports, Resolve, Services } from "./services";

interface Recipe {
  needs: string[];
  make: (...given: unknown[]) => unknown;
}

interface Parent {
  container: Container;
  bindWithNeeds(name: string): void;
}

/** An entry of `values` overrides any later `provide` of the same name. */
function createBinder<Bound>(values: Partial<Bound>, parent?: Parent): Binder<Bound> {
  // Each service is resolved once, so compiling its plan would only cost time.
  const container = new Container({ defaultScope: "Singleton", jitless: true, parent: parent?.container });
  for (const [name, value] of Object.entries(values))
    if (value !== undefined) container.bind(name).toConstantValue(value);
  // A run needs few of the services, so each is bound when it is first asked for.
  const unbound = new Map<string, Recipe>();
  function bindWithNeeds(name: string): void {
    const recipe = unbound.get(name);
    if (recipe) {
      unbound.delete(name);
      container.bind(name).toResolvedValue(recipe.make, recipe.needs);
      for (const need of recipe.needs) bindWithNeeds(need);
    } else parent?.bindWithNeeds(name);
  }
  const resolve: Binder<Bound>["resolve"] = async (name) => {
    bindWithNeeds(String(name));
    return container.getAsync(String(name));
  };
  return {
    resolve,
    lazy: (name) => () => resolve(name),
    lazyParts: <N extends keyof Bound>(...names: N[]) =>
      Object.fromEntries(names.map((name) => [name, () => resolve(name)])) as LazyParts<Pick<Bound, N>>,
    child: (own) => createBinder(own, { container, bindWithNeeds }),
    provide(name, needs, make) {
      if (values[name] === undefined)
        unbound.set(String(name), { needs: needs.map(String), make: make as unknown as Recipe["make"] });
    },
  };
}

const READING_PORTS = ["disk", "parser", "json", "ignore"] as const;

export function createServices(replaced: Partial<Ports> = {}): Resolve {
  // The second thread and the shared cache assume the default ports, so they are off where a reading port is replaced.
  // A replaced `fs` turns off only the thread, since the cache is then stored in that `fs`.
  const readsOtherwise = READING_PORTS.some((name) => replaced[name] !== undefined);
  const binder = createBinder<Services>({
    ...((readsOtherwise || replaced.fs) && {
      secondThread: { share: () => undefined, checkVersions: () => undefined },
    }),
    ...(readsOtherwise && { memoStore: { load: () => undefined, save: () => undefined, remove: () => undefined } }),
    ...replaced,
  });
  bindPorts(binder);
  bindUseCases(binder);
  bindAgent(binder);
  return binder.resolve;
}
