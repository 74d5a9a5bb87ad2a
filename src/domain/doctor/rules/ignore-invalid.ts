import { mentions } from "../../project/source-files";
import { nearMatches } from "../../text/near-matches";
import type { DoctorRule } from "../rule";
import { IGNORE_MARK, readIgnore } from "../suppression";

/** `codes` are those of the rules that a comment can silence. */
export function ignoreInvalid(codes: readonly string[]): DoctorRule {
  return {
    code: "ignore-invalid",
    level: "warning",
    summary: "Every akan-ignore comment names a rule and gives a reason.",
    *checkFile({ path }, project) {
      if (!mentions(project, path, IGNORE_MARK)) return;
      const text = project.text(path) ?? "";
      for (const range of project.details(path, "comments") ?? []) {
        const ignore = readIgnore(text.slice(range.start, range.end));
        if (!ignore) continue;
        const unknown = ignore.codes.find((code) => !codes.includes(code));
        const [nearest] = unknown === undefined ? [] : nearMatches(unknown, codes);
        if (!ignore.hasReason || ignore.codes.length === 0)
          yield { path, range, message: `This comment silences nothing. Write ${IGNORE_MARK} <code>: <reason>.` };
        else if (unknown !== undefined)
          yield {
            path,
            range,
            message: `No rule has the code "${unknown}".${nearest ? ` Did you mean "${nearest}"?` : ""}`,
          };
      }
    },
  };
}
