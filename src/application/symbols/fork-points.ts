import type { Project } from "../../domain/project/project";
import type { Mark } from "../../domain/symbols/graph/graph";
import type { Baselines } from "../doctor/baselines";
import type { EarlierTexts } from "../doctor/earlier-state";
import { rewound, underEveryName } from "../doctor/earlier-state";
import type { FileReader } from "../ports/files";
import type { Git } from "../ports/git";

export interface ForkPoint {
  /** The first 12 hex digits of the commit's hash. */
  commit: string;
  earlier: EarlierTexts;
}

export interface ProjectAtFork {
  project: Project;
  /** The files that differ from the working tree's, in order. */
  changed: Map<string, Mark>;
}

/** Finds where a branch began, and the project as it was there. */
export class ForkPoints {
  constructor(
    private readonly git: Git,
    private readonly baselines: Baselines,
    private readonly files: FileReader,
  ) {}

  async find(ref: string): Promise<ForkPoint> {
    const commit = await this.git.forkPoint(ref);
    return { commit: commit.slice(0, 12), earlier: await this.baselines.since(commit) };
  }

  pastOf(project: Project, { earlier }: ForkPoint): ProjectAtFork {
    const past = rewound(project, underEveryName(project, earlier, this.files));
    const changed = new Map<string, Mark>();
    for (const path of [...earlier.keys()].sort()) {
      const [was, is] = [earlier.get(path) !== undefined, project.entry(path)?.kind === "file"];
      if (was || is) changed.set(path, was && is ? "changed" : is ? "added" : "removed");
    }
    return { project: past, changed };
  }
}
