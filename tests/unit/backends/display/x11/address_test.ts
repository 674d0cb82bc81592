import { assertEquals, assertThrows } from "@std/assert";
import { parseDisplayName } from "../../../../../backends/display/x11/address.ts";
import { DeskError } from "../../../../../backends/errors.ts";

function places(display: string) {
  return parseDisplayName(display).endpoints.map((each) =>
    "path" in each ? each.path : `${each.hostname} ${each.port}`
  );
}

Deno.test("a local display is its socket, then its abstract socket", () => {
  for (const display of [":3", ":3.0", "unix:3", "unix/:3", "desk/unix:3", " :3\n"]) {
    assertEquals(places(display), ["/tmp/.X11-unix/X3", "\0/tmp/.X11-unix/X3"], display);
  }
  assertEquals(parseDisplayName(":3.1").screen, 1);
});

Deno.test("a forwarded display is a port on loopback", () => {
  assertEquals(places("localhost:10.0"), ["127.0.0.1 6010", "::1 6010"]);
  assertEquals(places("tcp/127.0.1.1:11"), ["127.0.1.1 6011"]);
  assertEquals(places("[::1]:12"), ["::1 6012"]);
});

Deno.test("what is missing, malformed or on another machine is unavailable", () => {
  for (
    const display of [
      undefined,
      "",
      "0",
      ":",
      ":x",
      "wayland-0",
      "example.test:0",
      "127.0.0.1.example.test:0",
      "127.0.0.999:0",
      "localhost:60000",
    ]
  ) {
    assertEquals(assertThrows(() => parseDisplayName(display), DeskError).code, 9, display);
  }
});
