import { proxyFor } from "../../../src/adapters/http/proxy-choice";

test.each([
  ["https://a.test", { HTTPS_PROXY: "http://s.test", HTTP_PROXY: "http://p.test" }, "http://s.test/"],
  ["https://a.test", { HTTP_PROXY: "http://p.test" }, undefined],
  ["http://a.test", { http_proxy: "low.test:3128", HTTP_PROXY: "http://up.test" }, "http://low.test:3128/"],
  ["https://a.test", { https_proxy: "", ALL_PROXY: "socks5h://all.test:1080" }, "socks5h://all.test:1080"],
])("%s with %j goes through %s", (url, env, proxy) => {
  expect(proxyFor(new URL(url), env)?.href).toBe(proxy);
});

test.each([
  ["*", "https://a.test", true],
  ["x.test, A.test", "https://api.a.test", true],
  [".a.test", "https://a.test", true],
  ["*.a.test", "https://api.a.test", true],
  ["a.test", "https://data.test", false],
  ["a.test:443", "https://a.test", true],
  ["a.test:8443", "https://a.test", false],
  ["::1", "http://[::1]:8080", true],
  ["[::1]:8080", "http://[::1]:8080", true],
  ["10.0.0.0/8", "http://10.2.3.4", true],
  ["10.0.0.0/8,10.0.0.0/99,", "http://11.2.3.4", false],
])("NO_PROXY=%s exempts %s: %s", (list, url, exempt) => {
  expect(proxyFor(new URL(url), { ALL_PROXY: "p.test", NO_PROXY: list }) === undefined).toBe(exempt);
});
