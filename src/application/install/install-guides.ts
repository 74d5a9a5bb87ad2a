import { GUIDE_FILE } from "../../domain/akan/conventions";
import { frameworkVersion } from "../../domain/akan/framework-version";
import { agentGuideStale } from "../../domain/doctor/rules/agent-guide-stale";
import { agentGuideUnstamped } from "../../domain/doctor/rules/agent-guide-unstamped";
import { recipeIndexStale } from "../../domain/doctor/rules/recipe-index-stale";
import { runRules } from "../../domain/doctor/run-rules";
import type { Draft } from "../../domain/editing/draft";
import { Failure } from "../../domain/failure";
import { findBlock, withBlock, withParagraph } from "../../domain/install/guide-block";
import {
  CLAUDE_POINTER,
  CURSOR_POINTER,
  isFrameworkBlock,
  rootBlock,
  scopeBlock,
} from "../../domain/install/guide-text";
import type { PlanStep } from "../../domain/operations/operation";
import type { RepairReport } from "../../domain/operations/reports";
import { childPath } from "../../domain/project/paths";
import { proseLines } from "../../domain/text/prose";
import { commandLine } from "../../domain/text/words";
import type { FrameworkCli } from "../framework/framework-cli";
import type { FileReader } from "../ports/files";
import type { Projects } from "../project/projects";
import type { RepairRunner } from "../repair/repair-runner";

export const GUIDE_TARGETS = ["cursor", "agents-md", "claude", "all"] as const;
export type GuideTarget = (typeof GUIDE_TARGETS)[number];

/** The release whose conventions the root block describes, for a workspace that names no version. */
const DESCRIBED_RELEASE = "3.0.0";
const FRAMEWORK_COMMAND = ["agent", "install", "agents-md"];

function isFromFramework(path: string, text = ""): boolean {
  const block = findBlock(path, text);
  return block !== undefined && isFrameworkBlock(text.slice(block.start, block.end));
}

export class InstallGuides {
  constructor(
    private readonly projects: Projects,
    private readonly files: FileReader,
    private readonly runner: RepairRunner,
    private readonly cli: FrameworkCli,
  ) {}

  async execute(target: GuideTarget, force: boolean): Promise<RepairReport> {
    // A shim has led back to this program.
    // The parent holds the write lock and waits for us, so going on would deadlock.
    if (this.cli.cameBack(FRAMEWORK_COMMAND)) throw this.cli.missing("The framework's guide");
    const wants = (part: GuideTarget): boolean => target === "all" || target === part;
    const delegates =
      wants("agents-md") &&
      isFromFramework(GUIDE_FILE, this.projects.layout().text(GUIDE_FILE)) &&
      this.cli.find() !== undefined;
    const install = (draft: Draft): void => {
      if (wants("cursor")) this.writePointer(draft, ".cursor/rules/akan.mdc", CURSOR_POINTER, force);
      if (wants("agents-md") && !delegates) this.writeGuides(draft, () => true);
      if (wants("claude")) this.writePointer(draft, "CLAUDE.md", CLAUDE_POINTER, force);
    };
    const framework = delegates ? { commands: [FRAMEWORK_COMMAND], folders: [] } : undefined;
    return this.runner.run(
      {
        kind: "agent-install",
        command: `akan agent install ${target}`,
        plan: [{ operation: { name: "install-guides", inputs: {}, build: install }, inputs: {} }],
        framework,
      },
      {},
    );
  }

  /** Rewrites just the guides that doctor has a finding about. */
  refreshStale(): PlanStep {
    const build = (draft: Draft): void => {
      const stale = this.staleGuides(draft);
      this.writeGuides(draft, (path) => stale.includes(path));
    };
    return { operation: { name: "refresh-guides", inputs: {}, build }, inputs: {} };
  }

  private staleGuides(draft: Draft): (string | undefined)[] {
    return runRules(draft.project, [agentGuideUnstamped, agentGuideStale, recipeIndexStale], false).map(
      ({ path }) => path,
    );
  }

  private writeGuides(draft: Draft, isWanted: (path: string) => boolean): void {
    const { project } = draft;
    // All texts are made before any is written, since each write would have every lib's cached facts checked again.
    const texts = new Map<string, string>();
    const stale = this.staleGuides(draft);
    const write = (folder: string, content: () => string, command: string[]): void => {
      const path = childPath(folder, GUIDE_FILE);
      if (!isWanted(path)) return;
      const text = draft.currentText(path);
      if (!isFromFramework(path, text)) texts.set(path, withBlock(path, text ?? "", content()));
      else if (stale.includes(path)) {
        const how = `Run its own \`${commandLine("akan", ...command)}\`${this.cli.find() ? "" : `, after \`${this.cli.installCommand}\``}.`;
        draft.warn(
          "agent-guide-framework-owned",
          `The framework wrote this block, so it is left as it is. ${how}`,
          path,
        );
      }
    };
    write("", () => rootBlock(project, frameworkVersion(project) ?? DESCRIBED_RELEASE), FRAMEWORK_COMMAND);
    for (const scope of project.scopes) {
      write(scope.path, () => scopeBlock(project, scope), ["sync", scope.name]);
      const pointer = `${scope.path}/CLAUDE.md`;
      if (isWanted(`${scope.path}/${GUIDE_FILE}`) && !project.entry(pointer)) texts.set(pointer, CLAUDE_POINTER);
    }
    for (const [path, text] of texts) draft.write(path, text);
    const stillStale = new Set(this.staleGuides(draft));
    for (const path of [...texts.keys()].filter((guide) => stillStale.has(guide))) {
      const message = "A version stamp or a recipe index outside the markers hides the new one. Remove it by hand.";
      draft.warn("agent-guide-shadowed", message, path);
    }
  }

  /** A pointer file may hold the user's own rules, so even `force` only adds to it. */
  private writePointer(draft: Draft, path: string, pointer: string, force: boolean): void {
    if (this.files.realPath(path) === this.files.realPath(GUIDE_FILE)) return;
    const text = draft.currentText(path);
    if (text === undefined || text.trim() === "") draft.write(path, pointer);
    else if (proseLines(text).some((line) => /(^|\s)@(\.\/)?AGENTS\.md(?![\w/-]|\.\w)/.test(line))) return;
    else if (force) draft.write(path, withParagraph(text, CLAUDE_POINTER));
    else
      throw new Failure("pointer-exists", `${path} exists and does not point to ${GUIDE_FILE}.`, {
        path,
        next: "With --force the pointer is added to it. Nothing was written.",
      });
  }
}
