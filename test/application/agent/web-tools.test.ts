import { once } from "node:events";
import { createServer } from "node:http";
import { MASK } from "../../../src/domain/secrets/redactor";
import { call, memoryAgent } from "../../support/memory-agent";

const SECRET = "madeUp9f8e7d6c5b4a3210";
const MORE = /\n\[\d+ more characters\. Use offset=(\d+)\.\]$/;

test.each([
  ["Korean and emoji", `${"한🌱".repeat(9000)}끝`],
  ["more short lines than a result may have", `${"a\n".repeat(9000)}end`],
  ["a secret across a page's end", `${"x ".repeat(4995)}${SECRET} end`],
])("web_fetch pages through %s, from one download", async (_, page) => {
  let downloads = 0;
  const site = createServer((_request, response) => {
    downloads++;
    response.writeHead(200, { "content-type": "text/plain; charset=utf-8" }).end(page);
  }).listen(0, "127.0.0.1");
  await once(site, "listening");
  const url = `http://127.0.0.1:${(site.address() as { port: number }).port}/`;
  const readOn = ({ last }) =>
    MORE.test(last) ? call("web_fetch", { url, offset: Number(MORE.exec(last)[1]) }) : "Done.";
  const run = await memoryAgent([call("web_fetch", { url })], { otherwise: readOn, env: { A_TOKEN: SECRET } });
  await run.ask();
  site.close();
  const pages = run.model.requests.slice(1).map(({ last }) => last.replace(MORE, ""));
  expect(pages.join("")).toBe(page.replace(SECRET, MASK));
  expect(downloads).toBe(1);
});
