// Times a key's way through the built bin in a pseudo-terminal, from its write to the end of the frame that shows it,
// with 2,000 messages in the transcript. `keystrokeMs` is the 95th percentile.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { loadTypeScript } from "../scripts/load-typescript.mjs";

const MESSAGES = 2000;
const TYPED = "plant 모듈에 height 필드를 추가하고, 목록 화면에도 보여 줘. ".repeat(6);
const REPLY = `**키(height)**를 추가했습니다.

\`\`\`ts
height: field(Int, { default: 10 }),
\`\`\`

| 필드 | 타입 |
|---|---|
| height | 정수 |`;

const project = join(import.meta.dirname, "..");
const bin = join(project, "bin", "akan.cjs");
const { startModelServer, pseudoTerminal, commandLine } = await loadTypeScript(
  "test/support/model-server",
  "test/support/pseudo-terminal",
  "src/domain/text/words",
);

/** Repeats the one exchange of a stored conversation, and returns its id. */
function lengthen(folder) {
  const file = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".jsonl")),
  );
  const records = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const exchange = records.filter(({ type }) => type === "message");
  for (let at = exchange.length; at < MESSAGES; at++) {
    const { message, ...record } = exchange[at % exchange.length];
    const content = [{ type: "text", text: `${message.content[0].text}\n\nMessage ${at + 1}.` }];
    records.push({ ...record, id: `copy${at}`, parentId: records.at(-1).id, message: { ...message, content } });
  }
  writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  return records[0].id;
}

const home = mkdtempSync(join(tmpdir(), "akan-bench-"));
const cwd = join(home, "nursery");
cpSync(join(project, "examples", "nursery"), cwd, { recursive: true });
const model = await startModelServer([REPLY]);
const env = { HOME: home, PATH: "/usr/bin:/bin", ...model.env("deepseek") };
let terminal;
try {
  await promisify(execFile)(process.execPath, [bin, "code", "키 필드를 추가해 줘"], { cwd, env });
  const id = lengthen(join(cwd, ".akan/code/sessions"));
  terminal = pseudoTerminal(commandLine(process.execPath, bin, "code", "--resume", id), {
    cwd,
    env,
    columns: 120,
    rows: 40,
  });
  await terminal.sees(`Message ${MESSAGES}.`);
  const times = [];
  let arrivedAt;
  terminal.relayed.on("data", () => {
    arrivedAt = performance.now();
  });
  for (const [at, key] of [...TYPED].entries()) {
    const typed = TYPED.slice(0, at + 1).replaceAll(" ", "");
    const start = performance.now();
    terminal.type(key);
    await once(terminal.relayed, "data");
    await terminal.until(() => terminal.lines().join("").replaceAll(" ", "").includes(typed));
    // The emulator's own time to parse the frame is left out.
    times.push(arrivedAt - start);
  }
  times.sort((a, b) => a - b);
  const percentile = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(2));
  console.log(
    JSON.stringify({
      keystrokeMs: percentile(0.95),
      medianMs: percentile(0.5),
      worstMs: percentile(1),
      keys: times.length,
    }),
  );
} finally {
  await terminal?.close();
  await model.close();
  rmSync(home, { recursive: true, force: true });
}
