export interface ModuleChoice {
  app?: string;
  module?: string;
}

/** Reports and suggestions call a module `nursery:plant`, so people paste that back as its name. */
export function moduleChoice({ app, module }: ModuleChoice): ModuleChoice {
  const [, scope, name] = /^([^:]+):(.+)$/.exec(module ?? "") ?? [];
  return scope !== undefined && (app ?? scope) === scope ? { app: scope, module: name } : { app, module };
}
