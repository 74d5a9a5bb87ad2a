// Runs the built bin in a pseudo-terminal against a scripted model, and draws its screen as docs/screen.svg.
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadTypeScript } from "./load-typescript.mjs";

const [COLUMNS, ROWS] = [110, 43];
const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [8.4, 18, 16];
const [BACKGROUND, FOREGROUND] = ["#16181d", "#d8dce3"];
const PALETTE = ["#16181d", "#f07178", "#8fd18a", "#e6c07b", "#74a8f5", "#c79bf0", "#66c7d4", "#d8dce3"];
const FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'Noto Sans Mono CJK KR', monospace";
const PLAN = ".akan/workflows/plans/add-field-nursery-plant-height.json";
const INPUTS = { app: "nursery", module: "plant", field: "height", type: "Int", default: "10", label: { ko: "키" } };
const REPLY = `\`plant\`에 **키(height)**를 추가했습니다.

| 필드 | 타입 | 기본값 | 라벨 |
|---|---|---|---|
| height | Int | 10 | 키 |`;
const STEPS = [
  { calls: [{ name: "read", args: { path: "apps/nursery/lib/plant/plant.constant.ts" } }] },
  { calls: [{ name: "plan_workflow", args: { workflow: "add-field", inputs: INPUTS } }] },
  { calls: [{ name: "apply_workflow", args: { planPath: PLAN } }] },
  REPLY,
];

function attributesOf(cell) {
  const colour = cell.isFgPalette() ? ` fill="${PALETTE[cell.getFgColor() % PALETTE.length]}"` : "";
  return `${colour}${cell.isBold() ? ' font-weight="bold"' : ""}${cell.isDim() ? ' opacity=".6"' : ""}`;
}

/** Fonts differ, so each word is stretched over its cells, and each other character is placed alone. */
function rowElements(line, row) {
  const runs = [];
  for (let column = 0; column < COLUMNS; column++) {
    const cell = line.getCell(column);
    const [text, attributes, last] = [cell.getChars(), attributesOf(cell), runs.at(-1)];
    if (text.trim() === "") continue;
    const kind = /^[!-~]$/.test(text) ? "word" : text === "─" ? "rule" : undefined;
    if (kind && last?.kind === kind && last.attributes === attributes && last.column + last.cells === column)
      Object.assign(last, { text: last.text + text, cells: last.cells + 1 });
    else runs.push({ kind, text, attributes, column, cells: cell.getWidth() });
  }
  return runs.map(({ text, attributes, column, cells }) => {
    const escaped = text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    const [x, length] = [column * CELL_WIDTH, cells * CELL_WIDTH].map((size) => size.toFixed(1));
    return `<text x="${x}" y="${row * CELL_HEIGHT + 14}" textLength="${length}"${attributes}>${escaped}</text>`;
  });
}

function svgOf({ active: buffer }) {
  const [width, height] = [Math.round(COLUMNS * CELL_WIDTH) + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN];
  const caret = `x="${(buffer.cursorX * CELL_WIDTH).toFixed(1)}" y="${buffer.cursorY * CELL_HEIGHT}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<title>akan code adds a field to a module</title>
<rect width="100%" height="100%" rx="8" fill="${BACKGROUND}"/>
<g transform="translate(${MARGIN} ${MARGIN})" font-family="${FONTS}" font-size="14" fill="${FOREGROUND}">
${Array.from({ length: ROWS }, (_, row) => rowElements(buffer.getLine(row), row).join("")).join("\n")}
<rect ${caret} width="2" height="${CELL_HEIGHT}"/>
</g>
</svg>
`;
}

const project = join(import.meta.dirname, "..");
const { startModelServer, pseudoTerminal, commandLine } = await loadTypeScript(
  "test/support/model-server",
  "test/support/pseudo-terminal",
  "src/domain/text/words",
);
const home = realpathSync(mkdtempSync(join(tmpdir(), "akan-")));
const cwd = join(home, "nursery");
cpSync(join(project, "examples", "nursery"), cwd, { recursive: true });
const model = await startModelServer(STEPS);
const terminal = pseudoTerminal(commandLine(process.execPath, join(project, "bin", "akan.cjs"), "code"), {
  cwd,
  env: { HOME: home, PATH: "/usr/bin:/bin", ...model.env("deepseek") },
  columns: COLUMNS,
  rows: ROWS,
});
try {
  await terminal.sees("% context");
  terminal.type("plant에 키(height) 필드를 추가해 줘\r");
  await terminal.sees("/undo");
  await terminal.loses("Esc stops");
  terminal.type("목록에도 보여 줘");
  await terminal.sees("보여 줘");
  if (model.rejections.length > 0) throw new Error(`The run left its script: ${model.rejections.join(" ")}`);
  writeFileSync(join(project, "docs", "screen.svg"), svgOf(terminal.emulator.buffer));
} finally {
  await terminal.close();
  await model.close();
  rmSync(home, { recursive: true, force: true });
}
