import type { FileChange } from "../../domain/change/change-set";
import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { Draft } from "../../domain/editing/draft";
import { settleLayout } from "../../domain/editing/line-breaking";
import { attempt, Failure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import { failureDiagnostic } from "../../domain/operations/describe";
import { checkInputs } from "../../domain/operations/inputs";
import type { Workflow } from "../../domain/operations/workflow";
import { MASK } from "../../domain/secrets/redactor";
import type { Hasher } from "../ports/formats";
import type { Projects } from "../project/projects";
import type { Secrets } from "../secrets/secrets";
import type { ChangeWriter } from "./change-writer";
import type { Journal } from "./journal";

export interface Drafted {
  inputs: JsonObject;
  /** None where a diagnostic is an error. */
  changes: FileChange[];
  emptiedFolders: string[];
  diagnostics: Diagnostic[];
  editsDigest?: string;
}

/** Works out a workflow's changes for the files as they are now. Planning and applying share it. */
export class DraftWorkflow {
  constructor(
    private readonly projects: Projects,
    private readonly journal: Journal,
    private readonly writer: ChangeWriter,
    private readonly hasher: Hasher,
    private readonly secrets: Secrets,
  ) {}

  async execute(workflow: Workflow, given: JsonObject, boundary?: string): Promise<Drafted> {
    const { inputs, diagnostics } = checkInputs(workflow, given);
    const refused = (errors: Diagnostic[]): Drafted => ({
      inputs,
      changes: [],
      emptiedFolders: [],
      diagnostics: errors,
    });
    if (diagnostics.length > 0) return refused(diagnostics);
    // A stored plan is masked, and applying it would write the mask.
    if (JSON.stringify((await this.secrets.redactor()).value(inputs)).includes(MASK)) {
      return refused([
        {
          severity: "error",
          code: "workflow-input-invalid",
          message: "An input holds a secret or its mask, which must not go into source.",
        },
      ]);
    }
    const draft = new Draft(await this.projects.open());
    const changes = attempt(() => {
      workflow.build(draft, inputs as never, this.journal);
      settleLayout(draft);
      const { changes: drafted } = draft;
      for (const { path } of drafted) this.writer.confine(path, boundary);
      return drafted;
    });
    if (changes instanceof Failure) return refused([failureDiagnostic(changes)]);
    const editsDigest = this.hasher.digest(JSON.stringify(draft.essence)).slice(0, 16);
    return { inputs, changes, emptiedFolders: draft.emptiedFolders, diagnostics: draft.warnings, editsDigest };
  }
}
