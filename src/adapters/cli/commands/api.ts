import { UsageFailure } from "../../../domain/failure";
import type { Risk } from "../../../domain/symbols/api/change";
import { RISKS } from "../../../domain/symbols/api/change";
import { AkanCommand, choice, injected, oneOf, repeatable, single } from "../command";
import { accessMarkdown, accessView, changeAnnotations, changesMarkdown, changesView } from "../views/api";
import { asSummary } from "../views/github";

class ApiCommand extends AkanCommand {
  static override paths = [["api"]];
  static override usage = AkanCommand.Usage({
    category: "Reading",
    description: "List who may call each endpoint, or class what a branch does to the API",
    details: "It exits with 0 whatever it finds, unless `--fail-on` is given.",
    examples: [
      ["See every endpoint with its guards", "$0 api"],
      ["See what this branch changes", "$0 api --since origin/main"],
      [
        "In CI, fail on a risky change",
        "$0 api --since origin/main --fail-on breaking,access,migration --format github",
      ],
    ],
  });

  private readonly api = injected("api");
  private readonly baselines = injected("baselines");

  app = single("-a,--app", "Only this app or lib, with the libs that it uses");
  format = choice("-o,--format", ["text", "json", "markdown", "github"], "Output format");
  since = single("--since", "Class the changes since the fork point with this git ref");
  failOn = repeatable("--fail-on", `Exit with 1 on a change of these classes (${RISKS.join(", ")})`, (values) =>
    values.flatMap((value) => value.split(",")).map((name) => oneOf("--fail-on", name.trim(), RISKS)),
  );

  async execute(): Promise<number> {
    if (this.since !== undefined) return this.compare(this.since, this.failOn);
    if (this.failOn) throw new UsageFailure("--fail-on needs --since.", "For example: --since origin/main");
    const table = await this.masked(await (await this.api()).table({ app: this.app }));
    this.print(this.format, table, this.format === "markdown" ? accessMarkdown : accessView);
    if (this.format === "github") this.terminal.addToStepSummary(asSummary(accessMarkdown(table)));
    return 0;
  }

  private async compare(since: string, failOn: Risk[] | undefined): Promise<number> {
    const result = await this.masked(await (await this.api()).changes({ app: this.app, since }));
    if (this.format === "github") {
      const prefix = await (await this.baselines()).pathInRepository();
      this.terminal.out(`${changeAnnotations(result, prefix, failOn ?? [])}\n`);
      this.terminal.addToStepSummary(asSummary(changesMarkdown(result)));
    } else this.print(this.format, result, this.format === "markdown" ? changesMarkdown : changesView);
    // A module that could not be compared may hold any change.
    return failOn && (!result.isComplete || failOn.some((risk) => result.summary[risk] > 0)) ? 1 : 0;
  }
}

export const commands = [ApiCommand];
