import { withinLimit } from "../../../domain/agent/output-limits";
import { attempt, Failure } from "../../../domain/failure";
import { baseName } from "../../../domain/project/paths";
import { deniedFailure, isDenied } from "../../../domain/secrets/denied-paths";
import type { InspectContext } from "../../context/inspect-context";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { Secrets } from "../../secrets/secrets";
import type { AgentPaths } from "../gate/path-access";
import type { ToolReply } from "../tools/agent-tool";
import type { ReadableFiles } from "../tools/readable-files";

const MODULE_NAME = /^(?:([^:/]+):)?([\w-]+)$/;
const NO_SUCH_MODULE = ["module-not-found", "scope-not-found"];

/** The names after each `@` in a text. */
export function mentionsIn(text: string): string[] {
  return [...text.matchAll(/(?<!\S)@(?:"([^"\n]+)"|(\S+))/g)].map(
    ([, quoted, bare = ""]) => quoted ?? bare.replace(/[.,;:!?)]+$/, ""),
  );
}

/** Reads what a mention stands for: a file's text, or a module's context. */
export class Mentions {
  constructor(
    private readonly files: FileReader,
    private readonly paths: AgentPaths,
    private readonly readable: ReadableFiles,
    private readonly secrets: Secrets,
    private readonly inspect: Lazy<InspectContext>,
  ) {}

  /** Undefined where the name is no file, module or folder. Throws a `Failure` where the model may not see it. */
  async read(name: string): Promise<ToolReply | undefined> {
    // Korean puts a particle straight after a name, as in "@plant에".
    for (const form of new Set([name, name.normalize().replace(/(?<=[\w.-])[가-힣]+$/, "")])) {
      const kind = this.files.kindOf(this.paths.resolve(form, "read"));
      if (kind === "file") return this.readable.read({ path: form });
      const context = await this.moduleContext(form);
      if (context) return { text: `get_module_context gives:\n${withinLimit(context)}` };
      if (kind === "folder") return { text: "This is a folder. ls and find show what it holds." };
    }
    return undefined;
  }

  refuseSecretFile(path: string): void {
    const real = attempt(() => this.files.realPath(path));
    if (isDenied(typeof real === "string" ? real : path) || isDenied(baseName(path))) throw deniedFailure(path);
  }

  private async moduleContext(name: string): Promise<string | undefined> {
    const [, app, module] = MODULE_NAME.exec(name) ?? [];
    if (!module) return undefined;
    try {
      return JSON.stringify(this.secrets.known.value(await (await this.inspect()).moduleContext({ module, app })));
    } catch (error) {
      if (error instanceof Failure && NO_SUCH_MODULE.includes(error.code)) return undefined;
      throw error;
    }
  }
}
