import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { exists } from "../../../backends/os/files.ts";
import { authorisationText } from "../../../backends/setup/kde.ts";
import { CCDESK, Sandbox } from "../../support/sandbox.ts";

const FILE = "home/.local/share/applications/ccdesk-kwin-input.desktop";

Deno.test("install --kde authorises a compiled ccdesk, and never deno", async () => {
  await using sandbox = new Sandbox();
  const isLauncher = new TextDecoder().decode(Deno.readFileSync(CCDESK).subarray(0, 2)) === "#!";
  if (isLauncher) assertStringIncludes((await sandbox.fails(9, ["install", "--kde"])).message, "every Deno script");
  else await sandbox.ok(["install", "--kde"]);
  assertEquals(exists(`${sandbox.dir}/${FILE}`), !isLauncher);
  await sandbox.fails(1, ["install", "--kde", "--headless"]);
});

Deno.test("the authorisation names one executable, or is refused", () => {
  assertStringIncludes(authorisationText("/opt/my tools/ccdesk"), '\nExec="/opt/my tools/ccdesk"\n');
  for (const path of ['/bin/sh" "/ccdesk', "/a\nExec=/bin/sh", "/a\\sb", "/100%f"]) {
    assertThrows(() => authorisationText(path), Error, "cannot safely name");
  }
});

Deno.test("uninstall removes the authorisation, unless it is asked for something else", async () => {
  await using sandbox = new Sandbox();
  for (const args of [["--kde"], []]) {
    const path = sandbox.write(FILE, authorisationText("/opt/ccdesk"));
    for (const other of [["--client", "codex"], ["--gnome-extension"], ["--dry-run"]]) {
      await sandbox.ok(["uninstall", ...other]);
    }
    assert(exists(path));
    assertStringIncludes(await sandbox.ok(["uninstall", ...args]), "Removed the authorisation for KWin");
    assert(!exists(path));
  }
});
