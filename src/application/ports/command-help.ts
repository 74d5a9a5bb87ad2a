export interface CommandHelp {
  /** This program's commands, such as `workflow plan`, each with its usage text. */
  usages(): Promise<Map<string, string>>;
}
