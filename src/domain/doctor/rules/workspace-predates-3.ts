import { predatesRelease3 } from "../../akan/framework-version";
import type { DoctorRule } from "../rule";

export const workspacePredates3: DoctorRule = {
  code: "workspace-predates-3",
  level: "warning",
  summary: "The workspace is on Akan 3.0 or later.",
  *checkWorkspace(project) {
    if (!predatesRelease3(project)) return;
    yield {
      path: "package.json",
      message:
        "This workspace predates Akan 3.0. Its files can be read and edited, but new source files and generated " +
        "files must come from the framework's own CLI.",
    };
  },
};
