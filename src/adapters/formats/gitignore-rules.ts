import ignore, { type Ignore } from "ignore";
import type { IgnoreRules } from "../../domain/project/ignore-rules";

export class GitignoreRules implements IgnoreRules {
  private readonly compiled = new Map<string, Ignore>();

  decide(rules: string, path: string): "ignored" | "kept" | undefined {
    const matcher =
      this.compiled.get(rules) ?? ignore({ ignorecase: false, allowRelativePaths: true }).add(rules.normalize());
    this.compiled.set(rules, matcher);
    const { ignored, unignored } = matcher.test(path.normalize());
    return ignored ? "ignored" : unignored ? "kept" : undefined;
  }
}
