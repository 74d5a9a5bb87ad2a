// These addresses are only ever judged, never contacted.
import { bareHost, narrowestReach, reachOf } from "../../../src/adapters/web/address-reach";

test.each([
  ["169.254.169.254", "forbidden"],
  ["2852039166", "forbidden"],
  ["0xa9.0xfe.1.1", "forbidden"],
  ["[::ffff:169.254.169.254]", "forbidden"],
  ["[64:ff9b::a9fe:a9fe]", "forbidden"],
  ["[fe80::1]", "forbidden"],
  ["[fd00:ec2::254]", "forbidden"],
  ["100.100.100.200", "forbidden"],
  ["Metadata.Google.Internal.", "forbidden"],
  ["localhost:8282", "private"],
  ["app.localhost", "private"],
  ["127.1", "private"],
  ["0", "private"],
  ["[::1]", "private"],
  ["[::ffff:10.0.0.1]", "private"],
  ["172.31.0.1", "private"],
  ["172.32.0.1", "public"],
  ["[2001:db8::1]", "public"],
  ["docs.example", "public"],
])("%s is %s", (host, reach) => {
  expect(reachOf(bareHost(new URL(`http://${host}/`)))).toBe(reach);
});

test("one address is enough to restrict a name", () => {
  expect(narrowestReach(["docs.example", "203.0.113.7", "10.0.0.1"])).toBe("private");
  expect(narrowestReach(["docs.example", "10.0.0.1", "fe80::1%eth0"])).toBe("forbidden");
});
