import { GUIDE_FILE } from "../../akan/conventions";
import { frameworkVersion, isOlderVersion, isVersion } from "../../akan/framework-version";
import { findStamp } from "../../akan/guide";
import { type DoctorRule, GUIDE_REPAIR } from "../rule";

export const agentGuideStale: DoctorRule = {
  code: "agent-guide-stale",
  level: "warning",
  summary: "The root guide is no older than the workspace's framework.",
  *checkWorkspace(project) {
    const stamp = findStamp(project.text(GUIDE_FILE) ?? "");
    if (!stamp || !isVersion(stamp.version)) return;
    const current = frameworkVersion(project);
    if (!current || !isOlderVersion(stamp.version, current)) return;
    const message = `${GUIDE_FILE} was written for akanjs ${stamp.version}, and the workspace uses ${current}.`;
    yield { path: GUIDE_FILE, message, range: stamp, repair: GUIDE_REPAIR };
  },
};
