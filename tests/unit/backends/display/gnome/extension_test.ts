import { assert, assertEquals } from "@std/assert";
import { extensionFiles, NEWEST_SHELL } from "../../../../../backends/display/gnome/extension/source.ts";

Deno.test("each GNOME from 43 on, also one newer than is known, gets an extension that names it", () => {
  for (let version = 43; version <= NEWEST_SHELL + 2; version++) {
    const files = extensionFiles(version)!;
    assert(JSON.parse(files["metadata.json"])["shell-version"].includes(String(version)));
    // GNOME 49 dropped it.
    assert(!files["extension.js"].includes("get_maximized("));
  }
  assertEquals(extensionFiles(42), undefined);
});
