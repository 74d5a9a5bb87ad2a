import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { LIMITS } from "../../domain/limits";
import { UNREADABLE } from "../../domain/project/file-tree";
import { isWithin } from "../../domain/project/paths";
import { isDenied } from "../../domain/secrets/denied-paths";
import type { Mark } from "../../domain/symbols/graph/graph";
import type { RunDoctor } from "../doctor/run-doctor";
import type { FileReader } from "../ports/files";
import type { Differ } from "../ports/formats";
import type { Projects } from "../project/projects";
import type { ForkPoints } from "./fork-points";
import type { ApiChanges, ReadApi } from "./read-api";

export interface ReviewedFile {
  path: string;
  change: Mark;
  /** Why this file is left out of the diff. */
  notShown?: string;
}

export interface ReviewedChanges {
  since: string;
  files: ReviewedFile[];
  findings: Diagnostic[];
  api: Omit<ApiChanges, "schemaVersion" | "since">;
  diff: string;
}

/** Everything that a reviewer needs of the working tree's change. */
export class ReviewChanges {
  constructor(
    private readonly projects: Projects,
    private readonly files: FileReader,
    private readonly forkPoints: ForkPoints,
    private readonly doctor: RunDoctor,
    private readonly api: ReadApi,
    private readonly differ: Differ,
  ) {}

  async execute(ref = "HEAD"): Promise<ReviewedChanges> {
    const forkPoint = await this.forkPoints.find(ref);
    const { diagnostics: findings } = await this.doctor.execute({ strict: true, earlier: forkPoint.earlier });
    const { schemaVersion: _, since, ...api } = await this.api.changesSince(forkPoint);
    const project = await this.projects.open();
    const [files, diffs]: [ReviewedFile[], string[]] = [[], []];
    for (const [path, change] of this.forkPoints.pastOf(project, forkPoint).changed) {
      const real = this.files.realPath(path);
      if (isDenied(path) || isDenied(real) || isWithin(".akan", path)) continue;
      project.dropIfLarge();
      const [before, after] = [forkPoint.earlier.get(path), change === "removed" ? undefined : project.text(path)];
      const isReadable =
        before !== UNREADABLE && (after !== undefined || change === "removed") && !isWithin("..", real);
      const diff = isReadable ? this.differ.unified(path, before, after) : "";
      const isShown = isReadable && diff.length <= LIMITS.reviewedDiffCharacters;
      const reason = isReadable ? "Its diff is too long." : "It is not text, is too large, or lies behind a link.";
      files.push({ path, change, notShown: isShown ? undefined : reason });
      if (isShown && before !== after) diffs.push(diff);
    }
    return { since, files, findings, api, diff: diffs.join("") };
  }
}
