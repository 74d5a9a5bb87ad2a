// Makes docs/graph.png from the example. It needs a build, and `chromium` on the PATH.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";

const root = join(import.meta.dirname, "..");
const graph = [join(root, "bin/akan.cjs"), "graph", "--format", "html"];
const html = execFileSync(process.execPath, graph, { cwd: join(root, "examples/nursery"), encoding: "utf8" });
const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1400, height: 720 }, locale: "ko-KR", colorScheme: "light" });
await page.setContent(html);
await page.locator('[data-id="model:apps/nursery:plant"]').click();
await page.mouse.move(5, 100);
await page.mouse.move(0, 0);
await page.screenshot({ path: join(root, "docs/graph.png"), animations: "disabled" });
await browser.close();
