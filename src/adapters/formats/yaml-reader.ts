import { parse } from "yaml";
import type { YamlReader } from "../../application/ports/formats";
import { describeError, Failure } from "../../domain/failure";

export const yamlReader: YamlReader = {
  parse(text) {
    try {
      return parse(text, { logLevel: "error" });
    } catch (error) {
      throw new Failure("yaml-invalid", `Its frontmatter is not valid YAML: ${describeError(error).split("\n")[0]}`);
    }
  },
};
