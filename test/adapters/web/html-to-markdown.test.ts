import { htmlToMarkdown } from "../../../src/adapters/web/html-to-markdown";

const convert = (html: string, signal = new AbortController().signal) =>
  htmlToMarkdown(html, "https://docs.example/a/b", signal);
const repeat = (item: (index: number) => string) => Array.from({ length: 3000 }, (_, index) => item(index)).join("");

test("structure stays, links become absolute, and what nobody reads goes", async () => {
  const markdown =
    await convert(`<!DOCTYPE html><html><head><title>Pots &amp; pans</title><style>p{}</style></head><body>
    <script>if (1 < 2) hidden()</script><svg><text>hidden</text></svg><h2>Sizes</h2><p>See <a href="../c?x=1&amp;y=2">clay</a>.</p>
    <table><tr><th>Pot</th><th>cm</th></tr><tr><td>S</td><td>9</td></tr></table>
    <pre><code class="language-ts">a &lt; b\n  c</code></pre></body></html>`);
  expect(markdown.split("\n\n")).toEqual([
    "# Pots & pans",
    "## Sizes",
    "See [clay](https://docs.example/c?x=1&y=2).",
    "| Pot | cm |\n| --- | -- |\n| S   | 9  |",
    "```ts\na < b\n  c\n```",
  ]);
});

test.each([
  ["paragraphs", `<div><main>${repeat((n) => `<p>item ${n}</p>`)}</main></div>`, /^item \d+$/gm],
  ["unclosed tags", `<html><head><title>T</title><body>${repeat((n) => `<p>item ${n}`)}`, /^item \d+$/gm],
  ["a list", `<ul>${repeat((n) => `<li>item ${n}</li>`)}</ul>`, /^- item \d+$/gm],
  ["ever deeper tags", repeat((n) => `<div><b>item ${n} `), /item \d+/g],
  ["a table", `<table><tbody>${repeat((n) => `<tr><td>item ${n}</td></tr>`)}</tbody></table>`, /^\| item \d+ +\|$/gm],
  ["code", `<pre><code>${repeat((n) => `<span>item</span> <span>${n}</span>\n`)}</code></pre>`, /^item \d+$/gm],
])("a large page of %s loses nothing between its pieces", async (_, html, item) => {
  expect((await convert(html)).match(item)).toHaveLength(3000);
});

test("an abort ends the conversion", async () => {
  await expect(
    convert(
      repeat((n) => `<p>item ${n}</p>`),
      AbortSignal.abort("enough"),
    ),
  ).rejects.toBe("enough");
});
