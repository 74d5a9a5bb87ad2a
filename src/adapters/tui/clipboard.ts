// A terminal pastes only text, so an image is read from the system's clipboard by the system's own program.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import type { Environment } from "../../application/ports/processes";
import { Failure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";

const PATIENCE_MS = 10_000;
const PNG_SIGNATURE = Buffer.from("89504e47", "hex");
const POWERSHELL_SCRIPT = [
  "Add-Type -AssemblyName System.Windows.Forms",
  "$bytes = New-Object IO.MemoryStream",
  "[Windows.Forms.Clipboard]::GetImage().Save($bytes, [Drawing.Imaging.ImageFormat]::Png)",
  "[Convert]::ToBase64String($bytes.ToArray())",
].join("; ");

interface Reader {
  program: string;
  args: string[];
  /** Turns the program's output into the image's bytes, where it prints them as text. */
  decode?(output: string): Buffer;
}

function readerFor(env: Environment): Reader {
  if (process.platform === "darwin")
    return {
      program: "osascript",
      args: ["-e", "the clipboard as «class PNGf»"],
      decode: (output) => Buffer.from(output.split("PNGf")[1] ?? "", "hex"),
    };
  if (process.platform === "win32" || env.WSL_DISTRO_NAME)
    return {
      program: "powershell.exe",
      args: ["-NoProfile", "-STA", "-Command", POWERSHELL_SCRIPT],
      decode: (output) => Buffer.from(output, "base64"),
    };
  return env.WAYLAND_DISPLAY
    ? { program: "wl-paste", args: ["--type", "image/png"] }
    : { program: "xclip", args: ["-selection", "clipboard", "-target", "image/png", "-out"] };
}

/** The clipboard's image, as a PNG file's bytes. */
export async function readClipboardImage(env: Environment): Promise<Buffer> {
  const { program, args, decode } = readerFor(env);
  // Windows looks for a program in the working folder first, so that must not be the workspace.
  const cwd = dirname(process.execPath);
  // Hex takes two characters for a byte.
  const options = { cwd, env, encoding: "buffer", timeout: PATIENCE_MS, maxBuffer: 3 * LIMITS.imageBytes } as const;
  const { code, output } = await new Promise<{ code: unknown; output: Buffer }>((resolve) =>
    execFile(program, args, options, (error, stdout) => resolve({ code: error?.code, output: stdout })),
  );
  const next = "You can also drag an image file here, or type its path.";
  if (code === "ENOENT") throw new Failure("clipboard-unavailable", `Pasting an image needs ${program}.`, { next });
  const image = decode ? decode(output.toString()) : output;
  if (image.length > LIMITS.imageBytes)
    throw new Failure("file-too-large", `The image is past the limit of ${formatBytes(LIMITS.imageBytes)}.`);
  if (code !== undefined || !image.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE))
    throw new Failure("clipboard-empty", "The clipboard holds no image.", { next });
  return image;
}
