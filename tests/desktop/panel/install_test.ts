import { assertEquals } from "@std/assert";
import { filesUnder, writeProgram } from "../../support/files.ts";
import { becomes, ROOT, Sandbox } from "../../support/sandbox.ts";

Deno.test("install --panel writes entries that start the panel, and uninstall removes only those", async () => {
  await using sandbox = new Sandbox();
  const { HOME } = sandbox.env;
  const [autostart, menu] = [".config/autostart", ".local/share/applications"].map((folder) =>
    `${HOME}/${folder}/ccdesk-panel.desktop`
  );
  // GLib reads the entries, and starts this in ccdesk's place.
  const launcher = writeProgram(sandbox, 'my "apps" $x\\y/ccdesk', `echo "$@" >${sandbox.dir}/started`);
  const flags = Deno.readTextFileSync(`${ROOT}/dist/lib/flags`).trim().split(" ");
  const install = [Deno.execPath(), "run", ...flags, `${ROOT}/dist/lib/main.js`, "install", "--panel"];
  await sandbox.ok(["install", "--panel", "--dry-run"]);
  assertEquals(filesUnder(HOME), []);
  await sandbox.witness(install, { env: { CCDESK_LAUNCHER: launcher } });
  assertEquals(filesUnder(HOME), [autostart, menu]);
  for (const [entry, words] of [[menu, "panel\n"], [autostart, "panel --tray\n"]]) {
    await sandbox.witness(["gio", "launch", entry]);
    await becomes(() => Deno.readTextFileSync(`${sandbox.dir}/started`), words);
  }

  Deno.writeTextFileSync(menu, "mine");
  await sandbox.ok(["install", "--panel"]);
  await sandbox.ok(["uninstall"]);
  assertEquals([filesUnder(HOME), Deno.readTextFileSync(menu)], [[menu], "mine"]);
});
