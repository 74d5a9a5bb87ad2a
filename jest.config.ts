/** @jest-config-loader esbuild-register */
export default {
  roots: ["<rootDir>/test"],
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["<rootDir>/test/support/ordered-imports.cjs", { useESM: true }] },
  testTimeout: 120_000,
  maxWorkers: 2,
};
