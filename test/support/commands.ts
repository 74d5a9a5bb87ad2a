import { COMMANDS, loadCommands } from "../../src/adapters/cli/commands";

/** Loads them one by one first: Jest cannot link a package that two dynamic imports ask for at once. */
export async function allCommands() {
  for (const load of COMMANDS.values()) await load();
  return loadCommands();
}
