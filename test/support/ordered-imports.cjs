// Jest can link a module twice over, and then fail with "is not in cache", when two `import()` calls that share it
// overlap. This transformer makes those calls take turns.
const { TsJestTransformer } = require("ts-jest");

const IN_TURN =
  "((load) => { const next = Promise.resolve(globalThis.lastImport).then(load, load); return (globalThis.lastImport = next); })";

function ordered({ code, ...rest }) {
  return { ...rest, code: code.replace(/\bimport\(("\.[^"]*")\)/g, `${IN_TURN}(() => import($1))`) };
}

module.exports = {
  createTransformer(options) {
    const inner = new TsJestTransformer(options);
    return {
      getCacheKey: (...args) => `${inner.getCacheKey(...args)}-ordered`,
      process: (...args) => ordered(inner.process(...args)),
    };
  },
};
