import "reflect-metadata/lite";
import { Container } from "inversify";
import { bindAgent } from "./bind-agent";
import { bindPorts } from "./bind-ports";
import { bindUseCases } from "./bind-use-cases";
import type { Binder, Ports, Resolve } from "./services";

export function createServices(replaced: Partial<Ports> = {}): Resolve {
  // Each service is resolved once, so compiling its plan would only cost time.
  const container = new Container({ defaultScope: "Singleton", jitless: true });
  const resolve: Resolve = (name) => container.getAsync(name);
  const binder: Binder = {
    resolve,
    lazy: (name) => () => resolve(name),
    provide(name, needs, make) {
      const replacement = replaced[name as keyof Ports];
      if (replacement !== undefined) container.bind(name).toConstantValue(replacement);
      else container.bind(name).toResolvedValue(make as unknown as (...given: unknown[]) => unknown, [...needs]);
    },
  };
  bindPorts(binder);
  bindUseCases(binder);
  bindAgent(binder);
  return resolve;
}
