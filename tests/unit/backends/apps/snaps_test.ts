import { assertThrows } from "@std/assert";
import { refuseSnapBrowser } from "../../../../backends/apps/snaps.ts";
import { Sandbox } from "../../../support/sandbox.ts";

Deno.test("a Snap browser is refused however it is called, and nothing else is", async () => {
  await using box = new Sandbox();
  const wrapper = box.write(
    "firefox",
    '#!/bin/sh\nif ! [ -x /snap/bin/firefox ]; then exit 1; fi\nexec /snap/bin/firefox "$@"\n',
  );
  const refused = [["/snap/bin/chromium"], ["/usr/bin/snap", "run", "firefox"], [
    "/usr/bin/env",
    "A=b",
    "/snap/bin/brave",
  ], [wrapper]];
  for (const argv of refused) assertThrows(() => refuseSnapBrowser(argv[0], argv), Error, "real home");
  const native = box.write("chromium", '#!/bin/sh\nexec /usr/lib/chromium/chromium "$@"\n');
  for (const argv of [["/snap/bin/code"], [native], ["/usr/bin/snap", "list", "firefox"]]) {
    refuseSnapBrowser(argv[0], argv);
  }
});
