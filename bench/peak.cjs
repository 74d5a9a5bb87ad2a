// Preloaded into a measured process, to report its peak memory in MiB.
process.on("exit", () => require("node:fs").writeSync(2, `\npeak=${process.resourceUsage().maxRSS / 1024}\n`));
