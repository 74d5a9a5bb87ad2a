import { dirname } from "node:path";
import { memfs } from "memfs";
import { createServices } from "../../src/main/container";
import { systemHost } from "../../src/main/host";
import type { Ports } from "../../src/main/services";
import { exampleFiles, type Overrides } from "./example";

/** The example workspace on a memfs volume at /ws, with every use case wired to it. */
export function memoryWorkspace(
  overrides: Overrides = {},
  { env = {}, ...ports }: Partial<Ports> & { env?: Record<string, string> } = {},
) {
  const { fs, vol } = memfs();
  const { renameSync } = fs;
  // memfs counts a file that a rename replaced for ever, and then never finds its folder empty.
  fs.renameSync = (from, to) => {
    if (fs.existsSync(from) && fs.existsSync(to) && fs.statSync(to).isFile()) fs.unlinkSync(to);
    renameSync(from, to);
  };
  const write = (path: string, content: string | Buffer) => {
    const absolute = path.startsWith("/") ? path : `/ws/${path}`;
    fs.mkdirSync(dirname(absolute), { recursive: true });
    fs.writeFileSync(absolute, content);
  };
  for (const [path, content] of Object.entries(exampleFiles(overrides))) write(path, content);
  const host = { ...systemHost(), cwd: "/ws", homeFolder: "/home/user", env };
  /** What a new process would get. */
  const open = (replaced: Partial<Ports> = {}) => createServices({ fs, host, ...ports, ...replaced });
  return {
    fs,
    write,
    open,
    use: open(),
    read: (path: string) => String(fs.readFileSync(`/ws/${path}`, "utf8")),
    exists: (path: string) => fs.existsSync(`/ws/${path}`),
    /** Every file and empty folder outside .akan. */
    snapshot: () =>
      Object.fromEntries(Object.entries(vol.toJSON("/ws", {}, true)).filter(([path]) => !path.startsWith(".akan"))),
  };
}
