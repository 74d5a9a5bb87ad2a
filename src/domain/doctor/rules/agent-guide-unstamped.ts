import { GUIDE_FILE } from "../../akan/conventions";
import { isVersion } from "../../akan/framework-version";
import { findStamp } from "../../akan/guide";
import { type DoctorRule, GUIDE_REPAIR } from "../rule";

export const agentGuideUnstamped: DoctorRule = {
  code: "agent-guide-unstamped",
  level: "warning",
  summary: "The root guide says which release it was written for.",
  *checkWorkspace(project) {
    const text = project.text(GUIDE_FILE);
    if (text === undefined) return;
    const stamp = findStamp(text);
    if (stamp && isVersion(stamp.version)) return;
    const message = `${GUIDE_FILE} has no version stamp, so its age is unknown.`;
    yield { path: GUIDE_FILE, message, range: stamp, repair: GUIDE_REPAIR };
  },
};
