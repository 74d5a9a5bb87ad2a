import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { GraphPage } from "../../application/ports/graph-page";
import type { PageData } from "../../domain/symbols/graph/page-format";

/** Escapes `<`, which could end the script element, and controls that could affect a terminal that shows the file. */
function asScriptData(data: PageData): string {
  return JSON.stringify(data).replace(
    /[<\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Puts the data between the script and the styles that the build makes of `browser/`. */
export class HtmlPage implements GraphPage {
  constructor(private readonly packageRoot: string) {}

  render(data: PageData): string {
    const [script = "", styles = ""] = ["js", "css"].map((extension) =>
      readFileSync(`${this.packageRoot}/dist/page/main.${extension}`, "utf8"),
    );
    const allowed = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
    return [
      "<!doctype html>",
      '<html lang="en">',
      '<meta charset="utf-8">',
      '<meta name="viewport" content="width=device-width, initial-scale=1">',
      `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(styles)}">`,
      "<title>akan graph</title>",
      `<style>${styles}</style>`,
      "<body>",
      "<noscript>This page needs JavaScript.</noscript>",
      `<script type="application/json" id="data">${asScriptData(data)}</script>`,
      `<script>${script}</script>`,
      "",
    ].join("\n");
  }
}
