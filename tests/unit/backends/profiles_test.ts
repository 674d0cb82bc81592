import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { unpackSession } from "../../../backends/profiles/firefox_session.ts";
import { belongsToSites, isGuardedSite, parseSite } from "../../../backends/profiles/sites.ts";

Deno.test("a site is one host however it was written, and never a whole suffix", () => {
  for (const given of ["Example.ORG", "https://www.example.org:8443/a?b", " example.org. ", "*.example.org"]) {
    assertEquals(parseSite(given), "example.org");
  }
  for (const given of ["com", "co.uk", "", "a b.org", "*"]) assertThrows(() => parseSite(given), Error, "not one site");
});

Deno.test("a copy gets a site's own cookies and no neighbour's", () => {
  const goes = (host: string, attributes = "") => belongsToSites(host, attributes, ["app.example.org", "shop.test"]);
  for (const host of ["app.example.org", ".example.org", "x.app.example.org", ".shop.test", "www.shop.test"]) {
    assert(goes(host), host);
  }
  for (
    const host of [
      "example.org",
      "mail.example.org",
      "myshop.test",
      "shop.test.evil.org",
      "pay.shop.test",
      "login.shop.test",
    ]
  ) {
    assert(!goes(host), host);
  }
  assertEquals(["other.test", "shop.test"].map((top) => goes("shop.test", `^partitionKey=%28https%2C${top}%29`)), [
    false,
    true,
  ]);
});

Deno.test("banks, payments, governments and central sign-ins are guarded", () => {
  const guarded = [
    "isbank.com.tr",
    "paypal.com",
    "turkiye.gov.tr",
    "gov.uk",
    "irs.gov",
    "mail.google.com",
    "amazon.co.uk",
    "sso.corp.example",
  ];
  assertEquals(guarded.filter((host) => !isGuardedSite(host)), []);
  assertEquals(["example.org", "github.com", "governance.org", "otherwise.com", "localhost"].filter(isGuardedSite), []);
});

Deno.test("a session file unpacks, and a damaged one is passed over", () => {
  const file = (size: number, block: Iterable<number>) =>
    new Uint8Array([...new TextEncoder().encode("mozLz40\0"), size, 0, 0, 0, ...block]);
  assertEquals(new TextDecoder().decode(unpackSession(file(9, [0x22, 97, 98, 2, 0, 0x10, 99]))), "ababababc");
  fc.assert(
    fc.property(
      fc.nat(255),
      fc.uint8Array({ maxLength: 40 }),
      (size, block) => (unpackSession(file(size, block))?.length ?? size) === size,
    ),
    { seed: 11, numRuns: 2000 },
  );
});
