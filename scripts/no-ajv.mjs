export default function unavailable() {
  throw new Error("ajv is not bundled: pass a jsonSchemaValidator to the MCP SDK.");
}
