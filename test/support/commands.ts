export { loadCommands as allCommands } from "../../src/adapters/cli/commands";
