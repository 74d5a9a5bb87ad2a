const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("domain-is-pure", { path: "^src/domain/" }, { pathNot: "^src/domain/" }),
    forbid(
      "application-uses-domain-only",
      { path: "^src/application/" },
      { pathNot: "^src/(application|domain)/|node_modules/typanion/" },
    ),
    forbid(
      "adapters-are-independent",
      { path: "^src/adapters/([^/]+)/" },
      { path: "^src/(adapters|main)/", pathNot: "^src/adapters/$1/" },
    ),
    forbid("use-cases-name-their-needs", { path: "^src/application/" }, { path: "^src/application/use-cases\\.ts$" }),
    forbid("no-cycles", {}, { circular: true }),
    forbid("no-unresolved-imports", {}, { couldNotResolve: true }),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
