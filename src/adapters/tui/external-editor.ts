import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../application/ports/processes";
import { Failure } from "../../domain/failure";
import { withoutBom } from "../../domain/text/lines";
import { shellWord } from "../../domain/text/words";

/** Lets the user edit the text in `$VISUAL` or `$EDITOR`, which may hold arguments. */
export async function editOutside(text: string, env: Environment): Promise<string> {
  const isWindows = process.platform === "win32";
  const editor = env.VISUAL || env.EDITOR || (isWindows ? "notepad" : "vi");
  const folder = mkdtempSync(join(tmpdir(), "akan-message-"));
  const file = join(folder, "message.md");
  try {
    writeFileSync(file, text);
    const command = `${editor} ${isWindows ? `"${file}"` : shellWord(file)}`;
    const [exitCode] = await once(spawn(command, { shell: true, stdio: "inherit", env }), "exit");
    if (exitCode !== 0)
      throw new Failure("editor-failed", `${editor} failed, so the message is as it was.`, {
        next: "Set EDITOR to choose another editor.",
      });
    return withoutBom(readFileSync(file, "utf8")).trimEnd();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
